"""The swap and the dream."""

from typing import TypeVar

from cardrules._core.errors import IllegalAction
from cardrules.babakobuta._cards import DREAM, SWAP
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import ONLY, Board, Hands, Placed, State, with_hand
from cardrules.babakobuta._rules.wolves import wolf_comes
from cardrules.babakobuta.actions import NoPeek, NoSwap, NoSwitch, Peek, Swap, Switch

T = TypeVar("T")

SWAP_PAIR, DREAM_PAIR = (SWAP, SWAP), (DREAM, DREAM)


def use_pairs(board: Board, hands: Hands, placed: Placed) -> State:
    """open.pair, swap.before-dream"""
    if SWAP_PAIR in placed:
        return states.Swapping(board, hands, placed, ONLY[placed.index(SWAP_PAIR)])
    return _offer_peek(board, hands, placed, placed)


def swap(state: states.Swapping, action: Swap) -> State:
    """swap.effect, swap.keeps, swap.before-dream"""
    swapped = (state.placed[1], state.placed[0])
    effects = swapped if state.board.options.swap_steals_dream else state.placed
    return _offer_peek(state.board, state.hands, swapped, effects)


def no_swap(state: states.Swapping, action: NoSwap) -> State:
    """swap.effect"""
    return _offer_peek(state.board, state.hands, state.placed, state.placed)


def _offer_peek(board: Board, hands: Hands, placed: Placed, effects: Placed) -> State:
    """dream.peek"""
    # `effects` has, by seat, the two cards whose effect it may use. After a swap they may differ
    # from `placed`, which now lie before it. A peek needs two face-down wolves.
    if DREAM_PAIR in effects and DAYS - board.face_up >= 2:
        return states.Peeking(board, hands, placed, ONLY[effects.index(DREAM_PAIR)])
    return wolf_comes(board, hands, placed)


def peek(state: states.Peeking, action: Peek) -> State:
    """dream.peek, dream.price"""
    if not state.board.face_up <= action.one < action.other < DAYS:
        raise IllegalAction("dream.peek", "A dreamer looks at two different face-down wolves.")
    hands = _paid_for(state)
    return states.Switching(
        state.board, hands, state.placed, state.seats, (action.one, action.other)
    )


def no_peek(state: states.Peeking, action: NoPeek) -> State:
    """dream.peek, dream.price"""
    hands = _paid_for(state) if state.board.options.dream_always_costs else state.hands
    return wolf_comes(state.board, hands, state.placed)


def _paid_for(state: states.Peeking) -> Hands:
    """dream.price"""
    [dreamer] = state.seats
    inward, outward = state.hands[dreamer]
    return with_hand(state.hands, dreamer, ((), outward + inward))


def switch(state: states.Switching, action: Switch) -> State:
    """dream.switch"""
    wolves = exchanged(state.board.wolves, *state.positions)
    arrows = exchanged(state.board.arrows, *state.positions)
    return wolf_comes(state.board._replace(wolves=wolves, arrows=arrows), state.hands, state.placed)


def no_switch(state: states.Switching, action: NoSwitch) -> State:
    """dream.switch"""
    return wolf_comes(state.board, state.hands, state.placed)


def exchanged(row: tuple[T, ...], one: int, other: int) -> tuple[T, ...]:
    items = list(row)
    items[one], items[other] = items[other], items[one]
    return tuple(items)
