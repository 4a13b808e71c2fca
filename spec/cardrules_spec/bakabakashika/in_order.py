"""A variant for play without a clock

A scramble is decided by who is quickest. Where nobody can be, as by post or between programs,
turn the option `scramble` off. A `shikashi` then runs in a fixed order, and this clause takes the
place of the five on the scramble. `umashi` is unchanged.
"""

from cardrules_spec.asking import Play
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.calls import draw_and_shuffle, lay_discards, take
from cardrules_spec.bakabakashika.going_out import declaring_race, pointing_race
from cardrules_spec.bakabakashika.run_ups import LATER_POINTING, POINTING, catches
from cardrules_spec.bakabakashika.tabletop import Pointing, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import asked, example, refused

CALLER_GONE = POINTING + "0 point 1; * scatter 0 red deer deer blue; 1 no-point; 2 no-point"


@clause(
    "shikashi.sequence",
    "The order of a shikashi without a clock",
    "With `scramble` off, a `shikashi` runs in this order: the discards, a race to point, a race "
    "to take, the draws of seats that a bomb brought back, the deer shuffles that are owed, and a "
    "race to declare. Each seat answers each race once. Draws and shuffles go in seat order.",
    Ruling(
        gap="How is a `shikashi` played where there is no clock?",
        choice="With `scramble` off, nobody takes a card until everyone has had the chance to "
        "point. A shuffle that falls due meanwhile is *owed*, and waits until the hands are full.",
        others="The scramble could be kept, with the next seat to act drawn by lot.",
        reason="This departs from the rulebook, in which a hand is open for only a moment. But a "
        "program can take a card the instant that it discards, and then nobody could ever point.",
        option="scramble",
    ),
    example(
        "The discards are down, and nobody may take yet.",
        POINTING,
        asked("race", "point", 0, 1, 2),
        refused("1 take 0", "turn.wrong-step"),
    ),
    example(
        "Seat 1 was pointed at, but takes its fifth card before it shuffles.",
        CALLER_GONE,
        asked("race", "take", 1, 2),
    ),
    example(
        "Declaring comes last.",
        CALLER_GONE + "1 take 0; 2 take 1; * shuffle 1 blue blue blue deer deer",
        asked("race", "declare", 1, 2),
    ),
    example(
        "The fool's bomb brought seat 1 back. It draws after the taking, and before any shuffle.",
        LATER_POINTING
        + f"{catches(1, 0)}; {catches(3, 2)}; 0 no-point; 2 no-point; 0 take 0; 2 take 1",
        asked("chance", "draw"),
    ),
    heading=headings.SHIKASHI,
    ours=True,
)
def shikashi(table: Tabletop) -> Play[None]:
    yield from lay_discards(table)
    yield from pointing_race(table)
    table.pointing = Pointing()
    takes_effect()
    yield from take(table)
    takes_effect()
    yield from draw_and_shuffle(table)
    yield from declaring_race(table)
