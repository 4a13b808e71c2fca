"""The end."""

from cardrules._core.actions import Forfeit
from cardrules._core.refereeing import forfeited
from cardrules._core.values import Outcome
from cardrules.bakabakashika._rules.board import seats_in
from cardrules.bakabakashika._rules.calls import resume
from cardrules.bakabakashika._rules.states import Over, Race, State


def end_or_resume(race: Race) -> State:
    """end.last-seat, end.titles"""
    board = race.board
    if len(board.hands) - len(board.out) > 1:
        return resume(race)
    order = board.out + seats_in(board)
    ranks = tuple(map(order.index, range(len(order))))
    return Over(board, Outcome(ranks, order[:1], "end.last-seat"))


def forfeit(state: State, action: Forfeit) -> State:
    """end.forfeit"""
    return Over(state.board, forfeited(action, len(state.board.hands), state.board.out))
