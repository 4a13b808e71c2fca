"""The cards and seats as they stand, whatever the phase."""

from functools import cache
from typing import NamedTuple, TypeVar

from cardrules.bakabakashika._cards import Card, Hand, Word
from cardrules.bakabakashika._options import Options

T = TypeVar("T")

Seats = tuple[int, ...]
Hands = tuple[Hand, ...]
Field = tuple[Card | None, ...]  # by slot, up to the last that is full


class Board(NamedTuple):
    """What outlasts a phase. Most steps share it with the state before."""

    options: Options
    caller: int | None
    call: Word | None  # the latest
    hands: Hands
    field: Field
    out: Seats  # the best rank first
    owing: Seats  # a deer shuffle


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
