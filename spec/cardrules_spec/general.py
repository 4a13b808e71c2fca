"""Taking turns

These five clauses hold in every game. They are tried in this order, before the game's own, and a
refusal names the first that the step breaks.
"""

from cardrules_spec.asking import Action, Question, Refused
from cardrules_spec.babakobuta import run_ups as pigs
from cardrules_spec.bakabakashika import run_ups as deer
from cardrules_spec.clauses import clause
from cardrules_spec.examples import example, refused


@clause(
    "turn.over",
    "No step after the end",
    "Once the game has an outcome, no further step is played.",
    example(
        "The eldest wolf has eaten all of seat 0's pigs, so there is no second day.",
        pigs.ROUTED,
        refused("1 draw 0", "turn.over"),
        refused("* first 0", "turn.over"),
    ),
    example(
        "Seat 0 has gone out of a game of two, so seat 1 is too late to point.",
        deer.TWO_FINISHED,
        refused("1 point 0", "turn.over"),
    ),
    ours=True,
    sometimes=True,
)
def not_over(question: Question) -> None:
    if question.kind == "over":
        raise Refused("turn.over")


@clause(
    "turn.interrupted",
    "A race that has stopped",
    "In Bakabakashika, a race or a scramble can stop for a retort, a recall or chance. If a seat "
    "that has yet "
    "to answer the race sends its answer meanwhile, it is refused for now, and may send it again "
    "when the race goes on. Any other step is judged by the clauses below.",
    example(
        "Seat 0 has pointed wrongly in a scramble. The others must wait for seat 2's retort.",
        deer.SCRAMBLING + "0 point 2",
        refused("1 take 0", "turn.interrupted"),
        refused("1 flip 0", "turn.not-yours"),
    ),
    example(
        "With `scramble` off, seats 1 and 2 have yet to answer the race while seat 2 decides on a "
        "retort. Seat 0 has answered.",
        deer.POINTING + "0 point 2",
        refused("1 no-point", "turn.interrupted"),
        refused("2 point 1", "turn.interrupted"),
        refused("0 no-point", "turn.not-yours"),
        refused("1 take 0", "turn.not-yours"),
    ),
    ours=True,
    sometimes=True,
)
def not_interrupted(question: Question, race: Question | None, action: Action) -> None:
    if race and race is not question and action.seat in race.seats and race.is_answered_by(action):
        raise Refused("turn.interrupted")


@clause(
    "turn.not-yours",
    "Acting out of turn",
    "Only a seat that is being asked may act, and chance acts only on a chance turn.",
    example(
        "Seat 0 draws first. Neither seat 1 nor chance may act.",
        pigs.START,
        refused("1 draw 0", "turn.not-yours"),
        refused("* blind straw", "turn.not-yours"),
    ),
    example(
        "Seat 0 has sealed its choice, and cannot choose again.",
        deer.THREE + "0 call umashi; 0 flip 0",
        refused("0 flip 1", "turn.not-yours"),
    ),
    ours=True,
    sometimes=True,
)
def yours(question: Question, action: Action) -> None:
    may_act = question.kind == "chance" if action.seat is None else action.seat in question.seats
    if not may_act:
        raise Refused("turn.not-yours")


@clause(
    "turn.wrong-step",
    "Answering the wrong question",
    "A step must answer the question that is being asked. A chance step that names a hand, as "
    "only some of Bakabakashika's do, must name the hand whose turn it is.",
    example(
        "Seat 0 is asked to draw, not to set.",
        pigs.START,
        refused("0 set 0 1", "turn.wrong-step"),
    ),
    example(
        "It is seat 0's cards that must be scattered, not seat 1's.",
        deer.SCRAMBLING + "0 point 1",
        refused("* scatter 1 deer blue deer blue", "turn.wrong-step"),
        refused("* first 0", "turn.wrong-step"),
    ),
    ours=True,
    sometimes=True,
)
def right_step(question: Question, action: Action) -> None:
    if not question.is_answered_by(action):
        raise Refused("turn.wrong-step")
    if question.whose is not None and action.words[0] != question.whose:
        raise Refused("turn.wrong-step")


@clause(
    "chance.possible",
    "What chance can draw",
    "Chance draws a set number of items from a bag, one after another, each item in the bag as "
    "likely as any other. Only arrows are put back. A draw that the bag cannot give is refused. "
    "A chance step is written even if it can only go one way.",
    example(
        "Seat 1 holds straw and wood inward, so a blind draw cannot get a brick.",
        pigs.START + "0 draw blind",
        refused("* blind brick", "chance.possible"),
    ),
    example(
        "Seat 0 holds one red horse, so its scattered cards cannot include two.",
        deer.SCRAMBLING + "0 point 1",
        refused("* scatter 0 red red deer deer", "chance.possible"),
        refused("* scatter 0 red blue deer deer deer", "chance.possible"),
    ),
    ours=True,
    sometimes=True,
)
def possible(question: Question, action: Action) -> None:
    items, bag = question.items(action), list(question.bag)
    if len(items) != question.count:
        raise Refused("chance.possible")
    for item in items:
        if item not in bag:
            raise Refused("chance.possible")
        if not question.replace:
            bag.remove(item)
