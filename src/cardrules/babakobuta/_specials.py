"""The swap and the dream."""

from functools import cache
from itertools import combinations
from typing import TypeVar

from cardrules._core.errors import IllegalAction
from cardrules.babakobuta._cards import DREAM, SWAP
from cardrules.babakobuta._setup import DAYS
from cardrules.babakobuta._showdown import wolf_comes
from cardrules.babakobuta._states import (
    ONLY,
    Board,
    Hands,
    Peeking,
    Phase,
    Placed,
    Swapping,
    Switching,
    with_hand,
)
from cardrules.babakobuta.actions import NoPeek, NoSwap, NoSwitch, Peek, Swap, Switch

T = TypeVar("T")

SWAP_PAIR, DREAM_PAIR = (SWAP, SWAP), (DREAM, DREAM)
_SWAPS = [(Swap(seat), NoSwap(seat)) for seat in (0, 1)]
_SWITCHES = [(Switch(seat), NoSwitch(seat)) for seat in (0, 1)]


def use_pairs(board: Board, hands: Hands, placed: Placed) -> Phase:
    """open.pair, swap.before-dream"""
    if SWAP_PAIR in placed:
        return Swapping(board, hands, placed, ONLY[placed.index(SWAP_PAIR)])
    return _offer_peek(board, hands, placed, placed)


def swaps(state: Swapping, seat: int) -> tuple[Swap | NoSwap, ...]:
    return _SWAPS[seat]


def swap(state: Swapping, action: Swap) -> Phase:
    """swap.effect, swap.keeps, swap.before-dream"""
    swapped = (state.placed[1], state.placed[0])
    effects = swapped if state.board.options.swap_steals_dream else state.placed
    return _offer_peek(state.board, state.hands, swapped, effects)


def no_swap(state: Swapping, action: NoSwap) -> Phase:
    """swap.effect"""
    return _offer_peek(state.board, state.hands, state.placed, state.placed)


def _offer_peek(board: Board, hands: Hands, placed: Placed, effects: Placed) -> Phase:
    """dream.peek"""
    if DREAM_PAIR in effects and DAYS - board.face_up >= 2:
        return Peeking(board, hands, placed, ONLY[effects.index(DREAM_PAIR)])
    return wolf_comes(board, hands, placed)


def peeks(state: Peeking, seat: int) -> tuple[Peek | NoPeek, ...]:
    return _peeks(seat, state.board.face_up)


@cache
def _peeks(seat: int, face_up: int) -> tuple[Peek | NoPeek, ...]:
    return (*(Peek(seat, *two) for two in combinations(range(face_up, DAYS), 2)), NoPeek(seat))


def peek(state: Peeking, action: Peek) -> Phase:
    """dream.peek, dream.price"""
    if not state.board.face_up <= action.one < action.other < DAYS:
        raise IllegalAction("dream.peek", "A dreamer looks at two different face-down wolves.")
    inward, outward = state.hands[action.seat]
    hands = with_hand(state.hands, action.seat, ((), outward + inward))
    return Switching(state.board, hands, state.placed, state.seats, (action.one, action.other))


def no_peek(state: Peeking, action: NoPeek) -> Phase:
    """dream.peek, dream.price"""
    return wolf_comes(state.board, state.hands, state.placed)


def switches(state: Switching, seat: int) -> tuple[Switch | NoSwitch, ...]:
    return _SWITCHES[seat]


def switch(state: Switching, action: Switch) -> Phase:
    """dream.switch"""
    wolves = exchanged(state.board.wolves, *state.positions)
    arrows = exchanged(state.board.arrows, *state.positions)
    return wolf_comes(state.board._replace(wolves=wolves, arrows=arrows), state.hands, state.placed)


def no_switch(state: Switching, action: NoSwitch) -> Phase:
    """dream.switch"""
    return wolf_comes(state.board, state.hands, state.placed)


def exchanged(row: tuple[T, ...], one: int, other: int) -> tuple[T, ...]:
    items = list(row)
    items[one], items[other] = items[other], items[one]
    return tuple(items)
