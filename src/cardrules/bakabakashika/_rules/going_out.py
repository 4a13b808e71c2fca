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
from cardrules.bakabakashika._rules.states import State

HORSE, NO_HORSE = True, False
BAKABAKASHIKA = (HORSE, NO_HORSE, HORSE, NO_HORSE, NO_HORSE)
BAKA = (HORSE, NO_HORSE, HORSE, NO_HORSE)


@cache
def reads_bakabakashika(inward: Cards) -> bool:
    """declare.pattern"""
    return horses(inward) == BAKABAKASHIKA


def no_declare(state: states.Declaring, action: actions.NoDeclare) -> State:
    """declare.window"""
    return resume(states.Declaring(state.board, without(state.seats, action.seat)))


def declare(state: states.Declaring, action: actions.Declare) -> State:
    """declare.pattern, declare.needs-pattern, declare.not-the-caller"""
    board, seat, waiting = state.board, action.seat, without(state.seats, action.seat)
    if not reads_bakabakashika(board.hands[seat].inward):
        raise IllegalAction(
            "declare.needs-pattern",
            "To declare, your own side must read horse, deer, horse, deer, deer.",
        )
    if seat == board.caller:
        return states.CallerShuffling(
            states.Declaring(with_standing(board, board.out, (seat,)), waiting)
        )
    board = with_standing(board, (*board.out, seat), ())
    return states.Scattering(states.Declaring(board, waiting), seat, None)


def caller_shuffles(state: states.CallerShuffling, action: actions.Shuffle) -> State:
    """declare.not-the-caller"""
    return resume(states.on_board(state.race, deer_shuffle(state.board, action)))


def no_point(state: states.Pointing, action: actions.NoPoint | actions.Point) -> State:
    """point.window"""
    return resume(states.Pointing(state.board, without(state.seats, action.seat), state.points))


def point(state: states.Pointing, action: actions.Point) -> State:
    """point.window, point.right, point.wrong"""
    board, points, seat, target = state.board, state.points, action.seat, action.target
    if target == seat or target not in points.targets:
        raise IllegalAction("point.window", "Point only at another seat that has just discarded.")
    if is_late(state, target):
        return no_point(state, action)
    waiting, right = without(state.seats, seat), reads_baka(board.hands[target].outward)
    points = states.Points(
        points.targets, including(points.pointed_at, target), points.someone_was_right or right
    )
    if right:
        return states.Scattering(
            states.Pointing(_go_out(board, seat, target), waiting, points), seat, target
        )
    return states.Retorting(states.Pointing(board, waiting, points), (target,), seat)


def is_late(race: states.Pointing, target: int) -> bool:
    """point.late"""
    board, points = race.board, race.points
    return (
        target in points.pointed_at
        or target in board.owing
        or target in board.out
        or board.hands[target] == NO_HAND  # it went out, and a bomb has brought it back
        or (board.options.one_winner_per_call and points.someone_was_right)
    )


@cache
def reads_baka(outward: Cards) -> bool:
    """point.pattern"""
    return horses(outward[::-1]) == BAKA


def retort(state: states.Retorting, action: actions.Retort) -> State:
    """point.wrong, point.still-in"""
    race, seat = state.race, action.seat
    board = _go_out(race.board, seat, loser=state.pointer)
    return states.Scattering(
        states.Pointing(board, without(race.seats, seat), race.points), seat, None
    )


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
    race = states.on_board(
        state.race, with_cards(board, hands, lay_on_field(board.field, action.items))
    )
    if case := bomb_case(state):
        return set_off(case, race)
    return end_or_resume(race)
