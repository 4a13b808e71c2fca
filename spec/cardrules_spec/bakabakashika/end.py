"""The end

Rank 0 is the best. An outcome's reason is `end.last-seat`, or else `end.forfeit`.
"""

from cardrules_spec.asking import Play, finish
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.run_ups import (
    LATER_SCRAMBLING,
    SCRAMBLING,
    TWO,
    TWO_FINISHED,
    catches,
    idle_shikashi,
)
from cardrules_spec.bakabakashika.tabletop import Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, ends, example, row, sees


@clause(
    "end.last-seat",
    "The last seat in ends the game",
    "The game ends when only one seat is still in.",
    Ruling(
        gap="Does the game end before the last seat to go out can set off a bomb?",
        choice="No. The end is checked after the scatter, and after any bomb that follows it.",
        others="The game could end the moment that the last but one goes out.",
        reason="If the game ended first, no bomb could ever bring anyone back in a game of three.",
    ),
    example("Seat 0 is out, so seat 1 is alone.", TWO_FINISHED, ends([0, 1], [0], "end.last-seat")),
    example(
        "The fool is the third of four to go out, but its bomb brings the genius back.",
        LATER_SCRAMBLING + f"{catches(1, 0)}; {catches(0, 3)}; {catches(3, 2)}",
        asked("scramble", "scramble", 2),
    ),
    heading=headings.ENDING,
)
def end_if_due(table: Tabletop) -> Play[None]:
    if len(table.seats_in()) == 1:
        yield from finish(table, ranks(table), "end.last-seat")


@clause(
    "end.titles",
    "The genius and the fool",
    "The first seat to go out is the *genius* (天才), unless a bomb takes its rank, and the one "
    "left in is the *fool* (お～ばか). The rest are just ordinary people.",
    Ruling(
        gap="How do the seats between the genius and the fool rank?",
        choice="In the order in which they went out.",
        others="They could all be equal, since the basic game gives them no title.",
        reason="The expansion moves players up and down just such an order.",
    ),
    example(
        "Seat 2 retorts and is the genius. Seat 1 follows by another retort, leaving seat 0.",
        SCRAMBLING
        + "1 point 2; 2 retort; * scatter 2 blue blue deer deer; 0 take 0; 1 take 1"
        + "0 no-declare; 1 no-declare; * shuffle 1 deer deer deer blue blue"
        + "1 call shikashi; 0 discard 0; 1 discard 0; 0 point 1; 1 retort"
        + "* scatter 1 deer deer blue blue",
        ends([2, 1, 0], [2], "end.last-seat"),
        sees(ONLOOKER, "out", [2, 1]),
    ),
    heading=headings.ENDING,
)
def ranks(table: Tabletop) -> list[int]:
    order = table.out + table.seats_in()
    return [order.index(seat) for seat in table.seats]


@clause(
    "end.no-limit",
    "No limit to a game's length",
    "Nothing forces a game to end, though an end can always be reached. A program may stop a long "
    "game, but that is no rule, and the stopped game has no outcome.",
    Ruling(
        gap="Is there a limit to the length of a game?",
        choice="There is no limit.",
        others="A game could be drawn after some number of calls, or when a position repeats.",
        reason="The rulebook's five minutes are what the game was designed to take. No rule "
        "stops it then.",
    ),
    example(
        "Both take back their own discards twice, and the game is where it began.",
        TWO + f"{idle_shikashi(2, 0)}; {idle_shikashi(2, 1)}",
        asked("single", "call", 0),
        sees(1, "hands.0.outward", row("blue deer red deer blue")),
        sees(0, "hands.1.outward", row("deer blue deer blue red")),
    ),
    heading=headings.ENDING,
    ours=True,
)
def may_go_on() -> bool:
    return True
