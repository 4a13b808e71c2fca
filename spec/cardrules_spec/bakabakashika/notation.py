"""How Bakabakashika's steps are written."""

from cardrules_spec.grammar import Grammar, Kind, Step

KINDS = {
    "CARD": Kind(("blue", "deer", "red")),
    "HELD": Kind(("blue", "deer", "red", "blue-in", "red-in")),
    "LYING": Kind(("blue", "deer", "red", "-")),
    "WORD": Kind(("umashi", "shikashi")),
    "POSITION": Kind(numbers_below=5),
    "SEAT": Kind(numbers_below=8),
    "SLOT": Kind(numbers_below=40),
}
PARTS = (
    *(f"[hand {seat} HELD…]" for seat in range(8)),
    "[field LYING…]",
    "[out SEAT…]",
    "caller SEAT",
    "[last WORD]",
)
STEPS = (
    Step(
        ("* deal CARD…",),
        "chance",
        "Each seat's cards from position 0, in seat order, then the field from slot 0. Reward "
        "cards lie at the left of their hand and are not written.",
    ),
    Step(("* first SEAT",), "chance", "The first caller, after the deal of a first game."),
    Step(("* shuffle SEAT CARD×5",), "chance", "That hand's new order."),
    Step(("* scatter SEAT CARD…",), "chance", "That hand, in the order in which it fills slots."),
    Step(("* draw SEAT SLOT×5",), "chance", "The field cards that a returning seat draws."),
    Step(("0 call WORD",), "single", "The caller's word."),
    Step(("0 flip POSITION",), "sealed", "The card to turn round."),
    Step(("0 discard POSITION",), "sealed", "The card to put on the field."),
    Step(("0 point SEAT",), "scramble", "Point at a hand."),
    Step(("0 no-point",), "race", "Decline to point. It is asked for only with `scramble` off."),
    Step(("0 retort", "0 no-retort"), "single", "Answer a wrong point, or let it go."),
    Step(
        ("0 recall SEAT SEAT",),
        "single",
        "The two that the fool brings back, the lower first.",
        any_order=True,
    ),
    Step(("0 take SLOT",), "scramble", "The field card to take."),
    Step(
        ("0 declare", "0 no-declare"),
        "race",
        "Declare the pattern, or decline. Either finishes a seat's part in a scramble.",
    ),
    Step(("* position PARTS",), "chance", "A referee's step, in place of the set-up."),
    Step(("* forfeit SEAT",), "chance", "A referee's step, at any moment."),
)
GRAMMAR = Grammar(KINDS, STEPS, PARTS)
