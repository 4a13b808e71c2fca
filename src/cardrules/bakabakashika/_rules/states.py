"""A game's phases, in the order in which they come."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from attrs import evolve, frozen

from cardrules._core.actions import Action
from cardrules._core.language import Message
from cardrules._core.phase import Phase
from cardrules._core.values import Outcome, TurnKind
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.board import Board, Seats, without


class State(Phase):
    """A moment of a game of Bakabakashika, secrets and all. Only `options` is public."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def board(self) -> Board: ...

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        return self.board.options


class Points(NamedTuple):
    """What everyone has seen of this call's pointing."""

    targets: Seats  # those who discarded
    pointed_at: Seats = ()
    someone_was_right: bool = False


@frozen
class Settled(State):
    """Any phase that interrupts no other."""

    board: Board


@frozen
class Dealing(Settled):
    asks = "deal"


@frozen
class ShufflingRewards(Settled):
    asks = "shuffle"


@frozen
class ChoosingFirst(Settled):
    asks = "first"


@frozen
class Calling(Settled):
    kind, asks = TurnKind.SINGLE, "call"
    seats: tuple[int]


@frozen
class Sealing(Settled):
    kind = TurnKind.SEALED
    seats: Seats
    sealed: tuple[int | None, ...]  # each seat's position, once it has chosen


@frozen
class Flipping(Sealing):
    asks = "flip"


@frozen
class Discarding(Sealing):
    asks = "discard"


@frozen
class Pointing(Settled):
    kind, asks = TurnKind.RACE, "point"
    advice: ClassVar[Mapping[str, Message]] = {
        "take": Message(" With the option scramble off, all point or decline before anyone takes.")
    }
    seats: Seats
    points: Points


@frozen
class Scrambling(Settled):
    kind, asks = TurnKind.SCRAMBLE, "scramble"
    advice: ClassVar[Mapping[str, Message]] = {
        "no-point": Message(" In a scramble, just take a card. The option scramble turns it off.")
    }
    seats: Seats  # those that have not finished
    points: Points

    def is_answered_by(self, action: Action) -> bool:
        return action.verb in ("take", "point", "declare", "no-declare")


@frozen
class Taking(Settled):
    kind, asks = TurnKind.RACE, "take"
    seats: Seats


@frozen
class Returning(Settled):
    asks = "draw"
    holder: int


@frozen
class Shuffling(Settled):
    asks = "shuffle"


@frozen
class Declaring(Settled):
    kind, asks = TurnKind.RACE, "declare"
    seats: Seats


@frozen
class Over(Settled):
    kind = TurnKind.OVER
    outcome: Outcome


Race = Pointing | Scrambling | Declaring


@frozen
class Interrupting(State):
    """Any phase that has stopped a race."""

    race: Race

    @property
    def board(self) -> Board:
        return self.race.board


@frozen
class Retorting(Interrupting):
    kind, asks = TurnKind.SINGLE, "retort"
    race: Pointing | Scrambling
    seats: tuple[int]
    pointer: int


@frozen
class Scattering(Interrupting):
    asks = "scatter"
    holder: int
    caught: int | None  # its target, if it went out by a right point


@frozen
class Recalling(Interrupting):
    kind, asks = TurnKind.SINGLE, "recall"
    seats: tuple[int]


@frozen
class CallerShuffling(Interrupting):
    asks = "shuffle"


def on_board(race: Race, board: Board) -> Race:
    if isinstance(race, Declaring):
        return Declaring(board, race.seats)
    return type(race)(board, race.seats, race.points)


def with_board(state: State, board: Board) -> State:
    """The same phase on another board, even if it has stopped a race."""
    if isinstance(state, Interrupting):
        return evolve(state, race=on_board(state.race, board))
    assert isinstance(state, Settled)
    return evolve(state, board=board)


def done_with(race: Race, seat: int) -> Race:
    """The seat has no further part in the race."""
    if isinstance(race, Declaring):
        return Declaring(race.board, without(race.seats, seat))
    return type(race)(race.board, without(race.seats, seat), race.points)
