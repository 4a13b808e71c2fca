"""Going out: declaring, pointing and retorting."""

from functools import cache

from cardrules._core.chance import Chance
from cardrules._core.errors import IllegalAction
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import NO_HAND, Cards, horses
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import (
    Board,
    including,
    replaced,
    with_cards,
    with_standing,
    without,
)
from cardrules.bakabakashika._rules.bomb import bomb_case, set_off
from cardrules.bakabakashika._rules.calls import resume
from cardrules.bakabakashika._rules.end import end_or_resume
from cardrules.bakabakashika._rules.setup import bag_of, deer_shuffle, lay_on_field
from cardrules.bakabakashika._rules.states import State, done_with, on_board

HORSE, NO_HORSE = True, False
BAKABAKASHIKA = (HORSE, NO_HORSE, HORSE, NO_HORSE, NO_HORSE)
BAKA = (HORSE, NO_HORSE, HORSE, NO_HORSE)


@cache
def reads_bakabakashika(inward: Cards) -> bool:
    """declare.pattern"""
    return horses(inward) == BAKABAKASHIKA


def may_declare(board: Board, seat: int) -> bool:
    """declare.needs-pattern"""
    misdeclares = board.options.caller_may_misdeclare and seat == board.caller
    return misdeclares or reads_bakabakashika(board.hands[seat].inward)


def no_declare(state: states.Declaring, action: actions.NoDeclare) -> State:
    """declare.window"""
    return resume(states.Declaring(state.board, without(state.seats, action.seat)))


def declare(state: states.Declaring | states.Scrambling, action: actions.Declare) -> State:
    """declare.pattern, declare.needs-pattern, declare.not-the-caller"""
    board, seat, race = state.board, action.seat, done_with(state, action.seat)
    if not may_declare(board, seat):
        raise IllegalAction(
            "declare.needs-pattern",
            "To declare, your own side must read horse, deer, horse, deer, deer.",
        )
    if seat == board.caller:  # it cannot go out this way, and must deer-shuffle
        owing = including(board.owing, seat)
        return states.CallerShuffling(on_board(race, with_standing(board, board.out, owing)))
    board = with_standing(board, (*board.out, seat), board.owing)
    return states.Scattering(on_board(race, board), seat, None)


def caller_shuffles(state: states.CallerShuffling, action: actions.Shuffle) -> State:
    """declare.not-the-caller"""
    return resume(on_board(state.race, deer_shuffle(state.board, action)))


def no_point(state: states.Pointing, action: actions.NoPoint | actions.Point) -> State:
    """point.window"""
    return resume(states.Pointing(state.board, without(state.seats, action.seat), state.points))


def point(state: states.Pointing, action: actions.Point) -> State:
    """point.window, point.late"""
    check_target(state, action)
    if is_late(state, action.target):
        return no_point(state, action)
    return judge(
        states.Pointing(state.board, without(state.seats, action.seat), state.points), action
    )


def check_target(race: states.Pointing | states.Scrambling, action: actions.Point) -> None:
    """point.window"""
    if action.target == action.seat or action.target not in race.points.targets:
        raise IllegalAction("point.window", "Point only at another seat that has just discarded.")


def judge(race: states.Pointing | states.Scrambling, action: actions.Point) -> State:
    """point.right, point.wrong"""
    # After a wrong point, the target may retort. After a right one, the pointer goes out and the
    # target owes a shuffle. Either stops the race, which is kept with its new `points`.
    board, (targets, pointed_at, someone_was_right) = race.board, race.points
    seat, target = action.seat, action.target
    right = reads_baka(board.hands[target].outward)
    points = states.Points(targets, including(pointed_at, target), someone_was_right or right)
    if not right:
        return states.Retorting(type(race)(board, race.seats, points), (target,), seat)
    race = type(race)(_go_out(board, seat, loser=target), without(race.seats, seat), points)
    return states.Scattering(race, seat, target)


def is_late(race: states.Pointing | states.Scrambling, target: int) -> bool:
    """point.late"""
    board, points = race.board, race.points
    return (
        target in points.pointed_at
        or target in board.owing
        or target in board.out
        or len(board.hands[target].inward) != 4  # it has refilled, or a bomb has brought it back
        or (board.options.one_winner_per_call and points.someone_was_right)
    )


@cache
def reads_baka(outward: Cards) -> bool:
    """point.pattern"""
    return horses(outward[::-1]) == BAKA


def retort(state: states.Retorting, action: actions.Retort) -> State:
    """point.wrong, point.still-in"""
    board = _go_out(state.board, action.seat, loser=state.pointer)
    return states.Scattering(on_board(done_with(state.race, action.seat), board), action.seat, None)


def no_retort(state: states.Retorting, action: actions.NoRetort) -> State:
    """point.wrong"""
    return resume(state.race)


def _go_out(board: Board, seat: int, loser: int) -> Board:
    """end.titles, out.scatter"""
    return with_standing(board, (*board.out, seat), including(without(board.owing, seat), loser))


def scatter_bag(state: states.Scattering) -> Chance:
    bag = bag_of(state.board.hands[state.holder])
    return Chance(actions.Scatter, bag, len(bag), holder=state.holder)


def scatter(state: states.Scattering, action: actions.Scatter) -> State:
    """out.scatter"""
    board = state.board
    hands = replaced(board.hands, state.holder, NO_HAND)
    race = on_board(state.race, with_cards(board, hands, lay_on_field(board.field, action.items)))
    if case := bomb_case(state):
        return set_off(case, race)
    return end_or_resume(race)
