"""What a simulation needs of each game: what its rounds are, and when an option can do nothing."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, cast

from cardrules._core.actions import PlayerAction
from cardrules._core.language import Message
from cardrules._core.values import Options

if TYPE_CHECKING:  # a simulation loads only the game that it plays
    from cardrules import bakabakashika


class Rounds(NamedTuple):
    """What a game's length is counted in."""

    unit: str
    verb: str  # of the steps that begin one
    steps: int  # how many of those it has

    def count_in(self, moves: Iterable[PlayerAction]) -> int:
        """Count the rounds in which some moves were played."""
        return ceil([move.verb for move in moves].count(self.verb) / self.steps)


ROUNDS = {
    "babakobuta": Rounds("days", "draw", 2),
    "bakabakashika": Rounds("calls", "call", 1),
}


def idle_options(options: Options, from_a_position: bool) -> Iterator[Message]:
    """Say why any of these options can do nothing in one game."""
    if options.game != "bakabakashika":
        return
    options = cast("bakabakashika.Options", options)
    if options.players == 2 and (options.bomb or options.one_winner_per_call):
        yield Message(
            "{option} can do nothing with two players, since the first seat out ends the game.",
            option="bomb" if options.bomb else "one_winner_per_call",
        )
    if options.bomb and options.fool is None:
        yield Message("bomb can do nothing in a first game. Give genius and fool too.")
    if from_a_position and options.fool is not None and not options.bomb:
        yield Message("After a position, genius and fool can do nothing without bomb.")
