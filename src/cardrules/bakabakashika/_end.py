"""The end, and the game that follows."""

from attrs import evolve

from cardrules._core.values import Outcome
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._round import resume
from cardrules.bakabakashika._states import Declaring, Over, Phase, Pointing, seats_in


def end_or_resume(race: Pointing | Declaring) -> Phase:
    """end.last-seat, end.titles"""
    board = race.board
    if len(board.hands) - len(board.out) > 1:
        return resume(race)
    order = board.out + seats_in(board)
    ranks = tuple(map(order.index, range(len(order))))
    return Over(board, Outcome(ranks, order[:1], "end.last-seat"))


def next_game(state: Over) -> Options:
    """end.titles"""
    [fool] = seats_in(state.board)
    return evolve(state.options, genius=state.board.out[0], fool=fool)
