"""The referee's steps

These come from whoever runs the game. They are written like chance's, with `*`, but are never
drawn and are never among the legal actions. Of the clauses on taking turns, only `turn.over`
applies to them.
"""

from cardrules_spec.asking import Play, Refused, Room, finish
from cardrules_spec.babakobuta import run_ups as pigs
from cardrules_spec.bakabakashika import run_ups as deer
from cardrules_spec.clauses import clause
from cardrules_spec.examples import ONLOOKER, ends, example, refused, row, sees, told


@clause(
    "position.first-step",
    "A position comes first",
    "A position stands in for the set-up, so it can only be a game's first step.",
    example(
        "The wolves have been laid, so it is too late for a position.",
        pigs.NEW + "* wolves eldest rest middle typhoon rest youngest rest",
        refused(f"* position {pigs.THIRD_DAY}", "position.first-step"),
    ),
    example(
        "One position cannot follow another.",
        deer.new(3) + f"* position {deer.ONE_OUT}",
        refused(f"* position {deer.ONE_OUT}", "position.first-step"),
    ),
    ours=True,
    sometimes=True,
)
def first_step(table: Room) -> None:
    if table.played:
        raise Refused("position.first-step")


@clause(
    "end.forfeit",
    "Giving up a game",
    "`* forfeit SEAT` ends the game at any moment, and the cards stay as they lie. That seat ranks "
    "last. The other seats that are out keep their order, and those still in tie behind them. The "
    "next game has titles only if one seat ranked first. A forfeit by a seat that the game does "
    "not "
    "have is refused under this clause.",
    example(
        "Seat 1 gives up while its outward card lies face down, and never learns what it was.",
        pigs.START + f"{pigs.TRADE}; 1 set wood 2; * forfeit 1",
        ends([0, 1], [0], "end.forfeit"),
        sees(1, "placed.1", row("wood ?")),
        refused("* forfeit 0", "turn.over"),
    ),
    example("There is no seat 2.", pigs.START, refused("* forfeit 2", "end.forfeit")),
    example(
        "Seat 1 is out when seat 0 forfeits. Seats 2 and 3 share the second place.",
        deer.LATER_SCRAMBLING + f"{deer.catches(1, 0)}; * forfeit 0",
        told(ONLOOKER, "forfeited", seat=0),
        ends([3, 0, 1, 1], [1], "end.forfeit"),
    ),
    example(
        "Seat 1 was out, but forfeits its place. The other three all rank first.",
        deer.LATER_SCRAMBLING + f"{deer.catches(1, 0)}; * forfeit 1",
        ends([0, 3, 0, 0], [0, 2, 3], "end.forfeit"),
    ),
    example("There is no seat 3.", deer.THREE, refused("* forfeit 3", "end.forfeit")),
    ours=True,
)
def forfeit(table: Room, seat: int) -> Play[None]:
    out = [other for other in table.out if other != seat]
    ranks = [out.index(other) if other in out else len(out) for other in table.seats]
    ranks[seat] = len(table.seats) - 1
    table.drop_choices()
    table.tell("forfeited", seat=seat)
    yield from finish(table, ranks, "end.forfeit")


def needs_seat(table: Room, seat: int) -> None:
    if seat not in table.seats:
        raise Refused("end.forfeit")
