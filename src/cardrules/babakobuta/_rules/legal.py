"""The legal actions of each phase. Each list is built once, since playouts ask at every step."""

from functools import cache
from itertools import combinations

from cardrules.babakobuta._cards import Card, Cards
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta.actions import Draw, NoPeek, NoSwap, NoSwitch, Peek, Set, Swap, Switch

_SWAPS = [(Swap(seat), NoSwap(seat)) for seat in (0, 1)]
_SWITCHES = [(Switch(seat), NoSwitch(seat)) for seat in (0, 1)]
_set = cache(Set)


def draws(state: states.Drawing, seat: int) -> tuple[Draw, ...]:
    inward, outward = state.hands[1 - seat]
    return _draws(seat, len(outward), bool(inward))


@cache
def _draws(seat: int, positions: int, blind: bool) -> tuple[Draw, ...]:
    by_position = tuple(Draw(seat, position) for position in range(positions))
    return (*by_position, Draw(seat, "blind")) if blind else by_position


def sets(state: states.SecondSetting | states.FirstSetting, seat: int) -> tuple[Set, ...]:
    inward, outward = state.hands[seat]
    return _sets(seat, inward, len(outward))


@cache
def _sets(seat: int, inward: Cards, positions: int) -> tuple[Set, ...]:
    picks: list[Card | int] = [*inward, *range(positions)]
    # Equal inward cards give the same two more than once, and the dict drops the repeats.
    return tuple(_set(seat, *two) for two in dict.fromkeys(combinations(picks, 2)))


def swaps(state: states.Swapping, seat: int) -> tuple[Swap | NoSwap, ...]:
    return _SWAPS[seat]


def peeks(state: states.Peeking, seat: int) -> tuple[Peek | NoPeek, ...]:
    return _peeks(seat, state.board.face_up)


@cache
def _peeks(seat: int, face_up: int) -> tuple[Peek | NoPeek, ...]:
    return (*(Peek(seat, *two) for two in combinations(range(face_up, DAYS), 2)), NoPeek(seat))


def switches(state: states.Switching, seat: int) -> tuple[Switch | NoSwitch, ...]:
    return _SWITCHES[seat]
