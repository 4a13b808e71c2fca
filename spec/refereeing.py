"""The referee's steps

These come from whoever runs the game. They are written like chance's, with `*`, but are never
drawn and are never among the legal actions. Of the clauses on taking turns, only `turn.over`
applies to them.
"""

from spec.asking import Refused, Room
from spec.babakobuta import run_ups as pigs
from spec.bakabakashika import run_ups as deer
from spec.clauses import clause
from spec.examples import example, refused


@clause(
    "position.first-step",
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
