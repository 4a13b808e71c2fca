"""The legal actions of each phase. Each list is built once, since playouts ask at every step."""

from functools import cache, lru_cache
from itertools import combinations

from cardrules._core.actions import PlayerAction
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, SHIKASHI, UMASHI, Cards
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Seats, without
from cardrules.bakabakashika._rules.going_out import is_late, may_declare
from cardrules.bakabakashika._rules.scramble import is_full
from cardrules.bakabakashika._rules.setup import full_slots

_FLIPS = [tuple(actions.Flip(seat, position) for position in range(HAND_SIZE)) for seat in range(8)]
_take, _recall = cache(actions.Take), cache(actions.Recall)


def calls(state: states.Calling, seat: int) -> tuple[actions.Call, ...]:
    return _calls(seat, state.board.call is UMASHI)


@cache
def _calls(seat: int, after_umashi: bool) -> tuple[actions.Call, ...]:
    return (
        (actions.Call(seat, SHIKASHI),)
        if after_umashi
        else (actions.Call(seat, UMASHI), actions.Call(seat, SHIKASHI))
    )


def flips(state: states.Flipping, seat: int) -> tuple[actions.Flip, ...]:
    return _FLIPS[seat]


def discards(state: states.Discarding, seat: int) -> tuple[actions.Discard, ...]:
    return _discards(seat, state.board.hands[seat].inward)


@cache
def _discards(seat: int, inward: Cards) -> tuple[actions.Discard, ...]:
    return tuple(
        actions.Discard(seat, position) for position, face in enumerate(inward) if face is DEER
    )


def takes(state: states.Taking | states.Scrambling, seat: int) -> tuple[actions.Take, ...]:
    return _takes(seat, full_slots(state.board.field))


@lru_cache(2**14)
def _takes(seat: int, slots: tuple[int, ...]) -> tuple[actions.Take, ...]:
    return tuple([_take(seat, slot) for slot in slots])


def declarations(
    state: states.Declaring, seat: int
) -> tuple[actions.Declare | actions.NoDeclare, ...]:
    return _declarations(seat, may_declare(state.board, seat))


@cache
def _declarations(seat: int, may: bool) -> tuple[actions.Declare | actions.NoDeclare, ...]:
    return (actions.Declare(seat), actions.NoDeclare(seat)) if may else (actions.NoDeclare(seat),)


def points(state: states.Pointing, seat: int) -> tuple[actions.Point | actions.NoPoint, ...]:
    return _points(seat, state.points.targets)


@cache
def _points(seat: int, targets: Seats) -> tuple[actions.Point | actions.NoPoint, ...]:
    return (
        *(actions.Point(seat, target) for target in without(targets, seat)),
        actions.NoPoint(seat),
    )


def retorts(state: states.Retorting, seat: int) -> tuple[actions.Retort | actions.NoRetort, ...]:
    return (actions.Retort(seat), actions.NoRetort(seat))


def recalls(state: states.Recalling, seat: int) -> tuple[actions.Recall, ...]:
    return tuple(_recall(seat, *two) for two in combinations(sorted(state.board.out[:-1]), 2))


def scrambles(state: states.Scrambling, seat: int) -> tuple[PlayerAction, ...]:
    # Any point that is not late, and then a take if the hand is short, or else a way to finish.
    board, targets = state.board, state.points.targets
    in_time = tuple([each for each in targets if not is_late(state, each)])
    pointing = _points(seat, in_time)[:-1]  # without `no-point`, which a scramble lacks
    if not is_full(board, seat):
        return pointing + takes(state, seat)
    return pointing + _declarations(seat, seat not in board.owing and may_declare(board, seat))
