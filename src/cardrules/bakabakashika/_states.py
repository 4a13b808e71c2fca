"""A game's phases, in the order in which they come."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from attrs import frozen

from cardrules._core import phase, values
from cardrules._core.values import Outcome, TurnKind
from cardrules.bakabakashika._cards import Card, Hand, Word
from cardrules.bakabakashika._options import Options

T = TypeVar("T")

Seats = tuple[int, ...]
Hands = tuple[Hand, ...]
Field = tuple[Card | None, ...]  # by slot, up to the last that is full


class State(values.State):
    """A moment of a game of Bakabakashika, secrets and all. Only `options` is public."""

    __slots__ = ()

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        assert isinstance(self, Phase)
        return self.board.options


class Board(NamedTuple):
    """What outlasts a phase. Most steps share it with the state before."""

    options: Options
    caller: int | None
    call: Word | None  # the latest
    hands: Hands
    field: Field
    out: Seats  # the best rank first
    owing: Seats  # a deer shuffle


class Phase(State, phase.Phase):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def board(self) -> Board: ...


@frozen
class Settled(Phase):
    """Any phase that interrupts no other."""

    board: Board


@frozen
class Dealing(Settled):
    asks = "deal"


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
    seats: Seats
    targets: Seats  # those who discarded
    fresh: Seats  # the targets at which a point is not yet late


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


@frozen
class Interrupting(Phase):
    """Any phase that has stopped a race."""

    race: Pointing | Declaring

    @property
    def board(self) -> Board:
        return self.race.board


@frozen
class Retorting(Interrupting):
    kind, asks = TurnKind.SINGLE, "retort"
    race: Pointing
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


def on_board(race: Pointing | Declaring, board: Board) -> Pointing | Declaring:
    if isinstance(race, Pointing):
        return Pointing(board, race.seats, race.targets, race.fresh)
    return Declaring(board, race.seats)


def with_cards(board: Board, hands: Hands, field: Field) -> Board:
    return Board(board.options, board.caller, board.call, hands, field, board.out, board.owing)


def with_standing(board: Board, out: Seats, owing: Seats) -> Board:
    return Board(board.options, board.caller, board.call, board.hands, board.field, out, owing)


def with_call(board: Board, caller: int, call: Word | None) -> Board:
    return Board(board.options, caller, call, board.hands, board.field, board.out, board.owing)


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[at] = item
    return tuple(changed)


@cache
def without(seats: Seats, seat: int) -> Seats:
    return tuple(other for other in seats if other != seat)


@cache
def including(seats: Seats, seat: int) -> Seats:
    return tuple(sorted({*seats, seat}))


def seats_in(board: Board) -> Seats:
    return _seats_in(len(board.hands), frozenset(board.out))


@cache
def _seats_in(players: int, out: frozenset[int]) -> Seats:
    return tuple(seat for seat in range(players) if seat not in out)
