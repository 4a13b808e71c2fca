"""How Babakobuta's steps are written."""

from itertools import combinations, combinations_with_replacement

from spec.babakobuta.tabletop import CARD_ORDER
from spec.rulebook import StepForm

STEPS = (
    StepForm("* wolves WOLF×7", "chance", "The row of wolves, from position 0."),
    StepForm("* arrows SEAT×7", "chance", "The seat that each wolf's arrow points at."),
    StepForm(
        "* deal CARD×12",
        "chance",
        "Seat 0's four outward cards from position 0, its two inward cards in either order, then "
        "the same for seat 1. It comes again after a typhoon.",
    ),
    StepForm(
        "* first SEAT",
        "chance",
        "The first player of day 1, drawn from both seats. It ends the set-up.",
    ),
    StepForm("0 draw POSITION, 0 draw blind", "single", "Draw an outward card, or an inward one."),
    StepForm(
        "* blind CARD",
        "chance",
        "The card that a blind draw gets, drawn from the opponent's inward cards.",
    ),
    StepForm(
        "0 set A B",
        "single",
        "Two cards: inward ones by name, in card order, then outward ones by rising position, as "
        "in `0 set wood 2`.",
    ),
    StepForm("0 swap, 0 no-swap", "single", "Use the swap pair, or decline."),
    StepForm(
        "0 peek POSITION POSITION, 0 no-peek",
        "single",
        "Look at two wolves, the lower position first, or decline.",
    ),
    StepForm("0 switch, 0 no-switch", "single", "Exchange those two wolves, or leave them."),
    StepForm("* position PARTS", "chance", "A referee's step, in place of the set-up."),
    StepForm("* forfeit SEAT", "chance", "A referee's step, at any moment."),
)

_PICKS = [*CARD_ORDER, *map(str, range(7))]

ANSWERS = {
    "draw": [*(f"draw {position}" for position in range(7)), "draw blind"],
    "set": [f"set {a} {b}" for a, b in combinations_with_replacement(_PICKS, 2)],
    "swap": ["swap", "no-swap"],
    "peek": [*(f"peek {a} {b}" for a, b in combinations(range(8), 2)), "no-peek"],
    "switch": ["switch", "no-switch"],
}
