"""The end

The winner has rank 0 and the loser rank 1. An outcome's reason is the id of the clause that
decided it: `end.pigs`, `end.straw`, `end.draw` or `end.forfeit`.
"""

from cardrules_spec.asking import Play, finish
from cardrules_spec.at_work import takes_effect
from cardrules_spec.babakobuta import headings
from cardrules_spec.babakobuta.run_ups import (
    BRICK_AND_WOOD,
    IDLE_DAY,
    ROUTED,
    SEVENTH_DAY,
    START,
    TRADE,
    set_up,
)
from cardrules_spec.babakobuta.setup import ATTACK
from cardrules_spec.babakobuta.tabletop import Tabletop, names
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, ends, example, row, sees, told


@clause(
    "end.when",
    "When the game ends",
    "The game ends in the wolf phase, if all three brothers are face up or a player has no pig "
    "left. That is on day 7 at the latest.",
    Ruling(
        gap="Does the last brother still attack?",
        choice="Yes. The end is checked after his attack, and before clean-up.",
        others="The game could end the moment that he is turned up.",
        reason="The rulebook gives the end after the whole wolf phase, and counts straw with two "
        "cards still on the table.",
    ),
    example(
        "Seat 0 has no pigs, so the set cards stay on the table.",
        ROUTED,
        asked("over", None),
        sees(ONLOOKER, "placed", [row("straw brick"), row("wood wood")]),
    ),
    example(
        "The third brother comes on day 3, with pigs still standing on both sides.",
        set_up("eldest middle youngest rest rest rest typhoon", arrows="0 0 0 0 0 0 0")
        + BRICK_AND_WOOD
        + "0 draw 0; 1 draw 0; 1 set 2 3; 0 set 2 3"
        + "0 draw 0; 1 draw 0; 1 set 1 2; 0 set 1 2",
        sees(ONLOOKER, "pigs", [3, 2]),
        ends([0, 1], [0], "end.pigs"),
    ),
    example(
        "The last brother lies at the far end, so the game lasts the whole week.",
        SEVENTH_DAY,
        sees(ONLOOKER, "day", 7),
        asked("over", None),
    ),
    heading=headings.WINNING,
)
def end_if_due(table: Tabletop) -> Play[None]:
    all_brothers = all(wolf.face_up for wolf in table.wolves if wolf.name in ATTACK)
    if all_brothers or any(player.pigs == 0 for player in table.players):
        takes_effect()
        yield from count_pigs(table)


@clause(
    "end.pigs",
    "More pigs wins",
    "The player with more pigs wins.",
    example("Two pigs beat none.", ROUTED, ends([1, 0], [1], "end.pigs")),
    heading=headings.WINNING,
)
def count_pigs(table: Tabletop) -> Play[None]:
    one, other = (player.pigs for player in table.players)
    if one == other:
        yield from count_straw(table)
    else:
        yield from finish(table, [0, 1] if one > other else [1, 0], "end.pigs")


@clause(
    "end.straw",
    "Straw breaks a tie on pigs",
    "If the pigs are equal, even at none each, the player with more straw among the four cards "
    "in its hand wins. Inward and outward cards both count, and set cards do not.",
    example(
        "Both lose every pig. Seat 0 set one of its two straws, so seat 1 wins by two to one.",
        START + f"{TRADE}; 1 set wood 1; 0 set straw brick",
        told(ONLOOKER, "straw-counted", straw=[1, 2]),
        ends([1, 0], [1], "end.straw"),
    ),
    heading=headings.WINNING,
)
def count_straw(table: Tabletop) -> Play[None]:
    one, other = (names(player.hand).count("straw") for player in table.players)
    table.tell("straw-counted", straw=[one, other])
    if one == other:
        yield from draw(table)
    else:
        yield from finish(table, [0, 1] if one > other else [1, 0], "end.straw")


@clause(
    "end.draw",
    "A drawn game",
    "If the straw is equal too, the game is a draw. Both seats have rank 0, and nobody wins.",
    Ruling(
        gap="Who wins when pigs and straw are both equal?",
        choice="Nobody.",
        others="Wood and then brick could be compared, or the game could be replayed.",
        reason="The rulebook stops at straw, and any further tie-break would be our invention.",
    ),
    example(
        "Neither has a pig, and each holds one straw.",
        START + IDLE_DAY,
        ends([0, 0], [], "end.draw"),
    ),
    heading=headings.WINNING,
    ours=True,
)
def draw(table: Tabletop) -> Play[None]:
    yield from finish(table, [0, 0], "end.draw")
