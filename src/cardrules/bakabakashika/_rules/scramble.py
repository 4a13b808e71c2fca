"""The scramble: pointing, taking and declaring, all at once."""

from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message, Seat
from cardrules.bakabakashika._cards import HAND_SIZE
from cardrules.bakabakashika._rules import going_out
from cardrules.bakabakashika._rules.board import Board
from cardrules.bakabakashika._rules.calls import resume, take_card
from cardrules.bakabakashika._rules.states import Scrambling, State, done_with
from cardrules.bakabakashika.actions import Declare, NoDeclare, Point, Take


def is_full(board: Board, seat: int) -> bool:
    return len(board.hands[seat].inward) == HAND_SIZE


def take(state: Scrambling, action: Take) -> State:
    """scramble.take"""
    if is_full(state.board, action.seat):
        raise IllegalAction("scramble.take", "This hand has five cards already.")
    return Scrambling(take_card(state.board, action), state.seats, state.points)


def point(state: Scrambling, action: Point) -> State:
    """scramble.point"""
    going_out.check_target(state, action)
    if going_out.is_late(state, action.target):
        raise IllegalAction(
            "point.late",
            Message("It is too late to point at {target}.", target=Seat(action.target)),
        )
    return going_out.judge(state, action)


def finish(state: Scrambling, action: Declare | NoDeclare) -> State:
    """scramble.finish"""
    if not is_full(state.board, action.seat):
        raise IllegalAction("scramble.finish", "Take a fifth card before you finish.")
    if isinstance(action, NoDeclare):
        return resume(done_with(state, action.seat))
    if action.seat in state.board.owing:
        raise IllegalAction("scramble.finish", "A seat that owes a deer shuffle may not declare.")
    return going_out.declare(state, action)
