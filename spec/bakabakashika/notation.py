"""How Bakabakashika's steps are written."""

from itertools import combinations

from spec.rulebook import StepForm

STEPS = (
    StepForm(
        "* deal CARD…",
        "chance",
        "Each seat's cards from position 0, in seat order, then the field from slot 0. Reward "
        "cards lie at the left of their hand and are not written.",
    ),
    StepForm("* first SEAT", "chance", "The first caller, after the deal of a first game."),
    StepForm("* shuffle SEAT CARD×5", "chance", "That hand's new order."),
    StepForm("* scatter SEAT CARD…", "chance", "That hand, in the order in which it fills slots."),
    StepForm("* draw SEAT SLOT×5", "chance", "The field cards that a returning seat draws."),
    StepForm("0 call umashi, 0 call shikashi", "single", "The caller's word."),
    StepForm("0 flip POSITION", "sealed", "The card to turn round."),
    StepForm("0 discard POSITION", "sealed", "The card to put on the field."),
    StepForm("0 point SEAT", "scramble", "Point at a hand."),
    StepForm("0 no-point", "race", "Decline to point. It is asked for only with `scramble` off."),
    StepForm("0 retort, 0 no-retort", "single", "Answer a wrong point, or let it go."),
    StepForm("0 recall SEAT SEAT", "single", "The two that the fool brings back, the lower first."),
    StepForm("0 take SLOT", "scramble", "The field card to take."),
    StepForm(
        "0 declare, 0 no-declare",
        "race",
        "Declare the pattern, or decline. Either finishes a seat's part in a scramble.",
    ),
    StepForm("* position PARTS", "chance", "A referee's step, in place of the set-up."),
    StepForm("* forfeit SEAT", "chance", "A referee's step, at any moment."),
)

ANSWERS = {
    "call": ["call umashi", "call shikashi"],
    "flip": [f"flip {position}" for position in range(6)],
    "discard": [f"discard {position}" for position in range(6)],
    "point": [*(f"point {seat}" for seat in range(9)), "no-point"],
    "retort": ["retort", "no-retort"],
    "recall": [f"recall {a} {b}" for a, b in combinations(range(9), 2)],
    "take": [f"take {slot}" for slot in range(41)],
    "declare": ["declare", "no-declare"],
}
ANSWERS["scramble"] = ANSWERS["point"] + ANSWERS["take"] + ANSWERS["declare"]
