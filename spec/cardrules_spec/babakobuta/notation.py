"""How Babakobuta's steps are written."""

from cardrules_spec.babakobuta.tabletop import CARD_ORDER
from cardrules_spec.grammar import Grammar, Kind, Step

KINDS = {
    "CARD": Kind(tuple(CARD_ORDER)),
    "HELD": Kind((*CARD_ORDER, *(f"{card}-in" for card in CARD_ORDER))),
    "WOLF": Kind(("youngest", "middle", "eldest", "rest", "typhoon")),
    "PICK": Kind(tuple(CARD_ORDER), numbers_below=7),
    "POSITION": Kind(numbers_below=7),
    "SEAT": Kind(numbers_below=2),
    "COUNT": Kind(numbers_below=8),
}
PARTS = (
    "hand 0 HELD…",
    "hand 1 HELD…",
    "wolves WOLF×7",
    "arrows SEAT×7",
    "day COUNT",
    "pigs COUNT×2",
    "first SEAT",
)
STEPS = (
    Step(("* wolves WOLF×7",), "chance", "The row of wolves, from position 0."),
    Step(("* arrows SEAT×7",), "chance", "The seat that each wolf's arrow points at."),
    Step(
        ("* deal CARD×12",),
        "chance",
        "Seat 0's four outward cards from position 0, its two inward cards in either order, then "
        "the same for seat 1. It comes again after a typhoon.",
    ),
    Step(
        ("* first SEAT",),
        "chance",
        "The first player of day 1, drawn from both seats. It ends the set-up.",
    ),
    Step(("0 draw POSITION", "0 draw blind"), "single", "Draw an outward card, or an inward one."),
    Step(
        ("* blind CARD",),
        "chance",
        "The card that a blind draw gets, drawn from the opponent's inward cards.",
    ),
    Step(
        ("0 set PICK PICK",),
        "single",
        "Two cards: inward ones by name, in card order, then outward ones by rising position, as "
        "in `0 set wood 2`.",
        any_order=True,
    ),
    Step(("0 swap", "0 no-swap"), "single", "Use the swap pair, or decline."),
    Step(
        ("0 peek POSITION POSITION", "0 no-peek"),
        "single",
        "Look at two wolves, the lower position first, or decline.",
        any_order=True,
    ),
    Step(("0 switch", "0 no-switch"), "single", "Exchange those two wolves, or leave them."),
    Step(("* position PARTS",), "chance", "A referee's step, in place of the set-up."),
    Step(("* forfeit SEAT",), "chance", "A referee's step, at any moment."),
)
GRAMMAR = Grammar(KINDS, STEPS, PARTS)
