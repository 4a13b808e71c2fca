"""The scramble

Nobody takes turns in a `shikashi`. Once the discards are down, everyone points, takes and declares
at once, so a quick hand can refill before anyone points at it. We call this the *scramble*.
"""

from cardrules_spec.asking import Action, Play, Question, Refused
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.calls import draw_and_shuffle, lay_discards, needs_card, take_card
from cardrules_spec.bakabakashika.going_out import (
    declare,
    is_late,
    needs_pattern,
    needs_target,
    point,
)
from cardrules_spec.bakabakashika.run_ups import (
    LATER_SCRAMBLING,
    NO_DEER,
    SCRAMBLING,
    catches,
    declaring,
)
from cardrules_spec.bakabakashika.tabletop import Pointing, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, example, legal, refused, sees, told

# Seats 0 and 2 have the pattern again, since each has taken back its discard. Seat 0 is the caller.
REFILLED = (
    declaring(first=0)
    + "0 no-declare; 1 no-declare; 2 no-declare"
    + "0 call shikashi; 0 discard 4; 1 discard 0; 2 discard 4; 0 take 2; 2 take 4"
)


@clause(
    "scramble.free-for-all",
    "Everyone at once, in any order",
    "After the discards, players point, take and declare in whatever order they get to it.",
    Ruling(
        gap="How is a scramble written as steps?",
        choice="As one turn, whose `kind` and `asks` are both `scramble`. Every seat that is in "
        "acts as often as it has something to do, until it has finished. There is no `no-point`.",
        others="Each step could carry the time at which it was made.",
        reason="Only the order of the steps decides anything.",
    ),
    example(
        "Seat 0 may take any of the five field cards, or point at either of the others.",
        SCRAMBLING,
        asked("scramble", "scramble", 0, 1, 2),
        legal(0, "point 1", "point 2", "take 0", "take 1", "take 2", "take 3", "take 4"),
        refused("0 no-point", "turn.wrong-step"),
    ),
    example(
        "Seat 0 points wrongly. Nobody may take while seat 2 thinks of a retort.",
        SCRAMBLING + "0 point 2",
        sees(ONLOOKER, "waiting", [0, 1, 2]),
        refused("1 take 0", "turn.interrupted"),
    ),
    heading=headings.SHIKASHI,
)
def free_for_all(table: Tabletop) -> Play[None]:
    def check(action: Action) -> None:
        {"take": may_take, "point": may_point}.get(action.verb, may_finish)(table, action)

    verbs = ("take", "point", "declare", "no-declare")
    table.race = question = Question("scramble", "scramble", table.seats_in(), check, verbs=verbs)
    while question.seats:
        action = yield question
        assert action.seat is not None
        if action.verb == "take":
            take_card(table, action)
        elif action.verb == "point":
            yield from point(table, action.seat, action)
        else:
            question.seats.remove(action.seat)
            yield from declare(table, action.seat, action)
    table.race = None


@clause(
    "scramble.take",
    "Taking in a scramble",
    "A seat with four cards may take a fifth at any moment, as in `shikashi.take`. Its hand can "
    "then no longer be pointed at.",
    example(
        "Seat 1 shows the pattern, but refills before anyone points. It cannot take twice.",
        SCRAMBLING + "1 take 0",
        sees(ONLOOKER, "late", [1]),
        legal(1, "point 0", "point 2", "no-declare"),
        refused("1 take 1", "scramble.take"),
        refused("0 take 0", "shikashi.take"),
    ),
    heading=headings.SHIKASHI,
)
def may_take(table: Tabletop, action: Action) -> None:
    assert action.seat is not None
    if len(table.hands[action.seat]) != 4:
        raise Refused("scramble.take")
    needs_card(table, action)


@clause(
    "scramble.point",
    "Pointing in a scramble",
    "A point can win only for as long as its target has four cards. It is judged by "
    "`point.pattern`. A late one costs nothing.",
    Ruling(
        gap="What if a seat points in a scramble when its target has five cards again?",
        choice="The point is late. It is refused, and costs nothing.",
        others="It could count as a wrong point, and allow a retort.",
        reason="The rulebook's wrong points are all misreadings, and it forgives those who are "
        "merely slow.",
    ),
    Ruling(
        gap="When, and how often, may a seat point in a scramble?",
        choice="Until it has finished: before or after it takes, and again after a wrong point. "
        "A late point is refused under `point.late`.",
        others="A seat could have one point in each call, or lose the right to it by taking.",
        reason="The rulebook says that the pointer's own hand does not matter, and sets no limit.",
    ),
    example(
        "Seat 1 has refilled. Seat 0 is too late for it, and may still point at seat 2.",
        SCRAMBLING + "1 take 0; 0 take 1",
        refused("0 point 1", "point.late"),
        legal(0, "point 2", "no-declare"),
    ),
    example(
        "Seat 0 takes, points wrongly and is let off, and then catches seat 1.",
        SCRAMBLING + "0 take 0; 0 point 2; 2 no-retort; 0 point 1",
        told(ONLOOKER, "pointed", seat=0, target=1, verdict="right"),
        sees(ONLOOKER, "out", [0]),
    ),
    heading=headings.BAKA,
)
def may_point(table: Tabletop, action: Action) -> None:
    needs_target(table, action)
    if is_late(table, action.words[0]):
        raise Refused("point.late")


@clause(
    "scramble.finish",
    "Finishing your part of a scramble",
    "A seat with five cards finishes with `declare` or `no-declare`. One with four must take "
    "first, and one that owes a shuffle may not declare. A caller who declares shuffles at once. "
    "A seat that goes out has finished, and one that a bomb brings back takes no part.",
    Ruling(
        gap="How does anyone know that a scramble is over?",
        choice="Each seat says that it has finished, with or without the pattern.",
        others="The scramble could end with the last take, and a declaring race follow.",
        reason="The rulebook lets a player declare at any time, so a quick hand need not wait for "
        "a slow one. A hand that owes a shuffle would be shuffled already at a real table.",
    ),
    example(
        "Seat 2 declares while seat 1 is still short of a card, and so cannot finish.",
        REFILLED + "2 declare; * scatter 2 blue blue red deer deer",
        sees(ONLOOKER, "out", [2]),
        asked("scramble", "scramble", 0, 1),
        refused("1 no-declare", "scramble.finish"),
    ),
    example(
        "The caller declares, shuffles at once, and has finished.",
        REFILLED + "0 declare; * shuffle 0 red blue blue deer deer",
        asked("scramble", "scramble", 1, 2),
    ),
    example(
        "Seat 0 had no deer to discard and owes a shuffle, so it may not declare.",
        NO_DEER + "1 call shikashi; 1 discard 0",
        legal(0, "point 1", "no-declare"),
        refused("0 declare", "scramble.finish"),
    ),
    example(
        "Seat 1 refills and finishes, so it is asked no more.",
        SCRAMBLING + "1 take 0; 1 no-declare",
        refused("1 point 2", "turn.not-yours"),
    ),
    heading=headings.DECLARING,
    ours=True,
)
def may_finish(table: Tabletop, action: Action) -> None:
    assert action.seat is not None
    if len(table.hands[action.seat]) != 5 or (action.seat in table.owing and not action.declines):
        raise Refused("scramble.finish")
    if not action.declines:
        needs_pattern(table, action)


@clause(
    "scramble.end",
    "After a scramble",
    "When all have finished come the draws of seats that a bomb brought back, the deer shuffles "
    "that are owed, and the next call. Draws and shuffles go in seat order.",
    Ruling(
        gap="Does a declaring race follow a scramble?",
        choice="No. Declaring is part of the scramble.",
        others="Every call could end with one.",
        reason="Each seat has had its chance, and a hand that was just shuffled shows only deer.",
    ),
    example(
        "All three take and finish, and seat 1 calls.",
        SCRAMBLING + "0 take 0; 0 no-declare; 2 take 1; 1 take 2; 1 no-declare; 2 no-declare",
        asked("single", "call", 1),
    ),
    example(
        "The fool's bomb brought seat 1 back. It draws once the others have finished.",
        LATER_SCRAMBLING
        + f"{catches(1, 0)}; {catches(3, 2)}; 0 take 0; 2 take 1; 0 no-declare; 2 no-declare",
        asked("chance", "draw"),
    ),
    heading=headings.SHIKASHI,
    ours=True,
)
def shikashi(table: Tabletop) -> Play[None]:
    yield from lay_discards(table)
    yield from free_for_all(table)
    table.pointing = Pointing()
    takes_effect()
    yield from draw_and_shuffle(table)
