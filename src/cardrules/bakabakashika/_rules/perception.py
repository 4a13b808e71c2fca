"""What a seat perceives of a step: its events, read off the states on either side of it."""

from collections.abc import Iterator

from cardrules._core.actions import Action, question
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board, replaced
from cardrules.bakabakashika._rules.bomb import bomb_case
from cardrules.bakabakashika._rules.setup import full_slots
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.views import Seen, faces_seen


def perceive(before: State, action: Action, after: State, viewer: int | None) -> Iterator[Event]:
    board = after.board

    def faces(seat: int) -> Seen:
        return faces_seen(board.hands[seat], seat, viewer)

    match action:
        case actions.NoPoint(seat) | actions.NoDeclare(seat) | actions.NoRetort(seat):
            yield events.Declined(seat, question(action))
        case actions.Flip(seat, position) | actions.Discard(seat, position):
            assert isinstance(before, states.Sealing)
            yield events.Sealed(seat, position if viewer == seat else None)
            if not isinstance(after, states.Sealing):  # it was the last choice, so all are shown
                sealed = replaced(before.sealed, seat, position)
                chosen = [(holder, at) for holder, at in enumerate(sealed) if at is not None]
                if isinstance(action, actions.Flip):
                    yield from (events.Flipped(who, at, faces(who)[at]) for who, at in chosen)
                else:
                    slots = zip(chosen, _filled(before.board, board), strict=True)
                    yield from (events.Discarded(who, at, slot) for (who, at), slot in slots)
        case actions.Take(seat, slot):
            yield events.Took(seat, slot, faces(seat)[-1])
        case actions.Call(seat, word):
            yield events.Called(seat, word)
            for seat in board.owing:  # just after a call, only a seat with no deer owes
                yield from (events.NoDeer(seat), events.OwesShuffle(seat))
        case actions.Point(seat, target):
            yield from _pointed(seat, target, after)
        case actions.Retort(seat):
            assert isinstance(before, states.Retorting)
            yield events.Retorted(seat, before.pointer)
            yield from (events.WentOut(seat), events.OwesShuffle(before.pointer))
        case actions.Declare(seat):
            yield events.Declared(seat)
            yield events.WentOut(seat) if seat in board.out else events.OwesShuffle(seat)
        case actions.Scatter(holder=seat):
            assert isinstance(before, states.Scattering)
            yield events.Scattered(seat, _filled(before.board, board))
            # If the fool has seats to choose, the bomb is told with its recall instead.
            if (case := bomb_case(before)) and not isinstance(after, states.Recalling):
                yield _bombed(seat, case, before.board, board)
        case actions.Recall(seat):
            yield _bombed(seat, "bomb.two", before.board, board)
        case actions.Draw(items, seat):
            yield from (events.Drew(seat, items, faces(seat)), events.OwesShuffle(seat))
        case actions.Shuffle(holder=seat):
            yield events.Shuffled(seat, faces(seat))
        case actions.Forfeit(seat):
            yield events.Forfeited(seat)
        case actions.Position():
            yield _arranged(board, viewer)
        case actions.Deal():
            yield events.Dealt(tuple(map(faces, range(len(board.hands)))))
            yield from map(events.OwesShuffle, board.owing)
    if isinstance(after, states.Calling):
        yield events.NewCaller(*after.seats)


def _arranged(board: Board, viewer: int | None) -> Event:
    """position.sight"""
    faces = tuple(faces_seen(hand, seat, viewer) for seat, hand in enumerate(board.hands))
    return events.Arranged(faces, full_slots(board.field), board.out, board.call)


def _filled(before: Board, after: Board) -> tuple[int, ...]:
    # The slots that the step has filled.
    full = full_slots(before.field)
    return tuple(slot for slot in full_slots(after.field) if slot not in full)


def _pointed(seat: int, target: int, after: State) -> Iterator[Event]:
    # The verdict is read off the phase that the point led to.
    if isinstance(after, states.Scattering):
        yield events.Pointed(seat, target, "right")
        yield from (events.WentOut(seat), events.OwesShuffle(target))
    else:
        wrong = isinstance(after, states.Retorting)
        yield events.Pointed(seat, target, "wrong" if wrong else "late")


def _bombed(fool: int, case: str, before: Board, after: Board) -> Event:
    back = tuple(sorted(set(before.out) - set(after.out)))
    return events.Bombed(fool, case, back, after.out.index(fool))
