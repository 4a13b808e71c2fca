"""Steps that the clock or a stand-in played for a person, and how news tells of them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from cardrules._core.actions import PlayerAction, RefereeAction, declines
from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._narration.games import words_of
from cardrules._narration.games._words import seat_of
from cardrules._table.history import HistoryNode, changes_after

PlayedBy = Literal["clock", "stand-in"]
CLOCK: Final = "clock"
STAND_IN: Final = "stand-in"
#: The moment of each such step, in order, and who played it.
PlayedFor = tuple[tuple[int, PlayedBy], ...]


class ToldStep(NamedTuple):
    """A step as one viewer perceived it."""

    node: HistoryNode
    events: tuple[Event, ...]
    #: By index, the events that show a move which was played for a person, and who played it.
    played_by: dict[int, PlayedBy]

    def note(self, at: int, say: Voice, *, with_sentence: bool) -> str:
        """Say who played the move that the event at this index shows, for a seat's person.

        `with_sentence` puts the event's own sentence first.
        """
        event = self.events[at]
        seat = seat_of(event)
        assert seat is not None
        if self.played_by[at] == CLOCK:
            note = say("(Time ran out, so the move was made for {whom}.)", whom=say.who(seat))
        else:
            note = say("(The computer played for {whom}.)", whom=say.who(seat))
        if with_sentence:
            return f"{words_of(self.node.opening.game).event(event, say)} {note}"
        return note


def played_by(played_for: PlayedFor, moment: int) -> PlayedBy | None:
    """Say who played the step at this moment for its seat's person, if anyone did."""
    at = bisect_left(played_for, (moment,))
    if at < len(played_for) and played_for[at][0] == moment:
        return played_for[at][1]
    return None


def told_steps(
    last: HistoryNode, played_for: PlayedFor, viewer: int | None, since: int
) -> Iterator[ToldStep]:
    """Go through one game's steps after `since`, and mark each move played for a person.

    The mark is on the seat's first event that a story tells. That may come some steps later, as a
    sealed choice does. Keeping quiet is usually not told, but it is to the person for whom it was
    done.
    """
    opening = last.opening
    is_minor = words_of(opening.game).is_minor
    # A sealed choice made before `since` may be told after it, up to one step a seat later.
    looking_back = opening.header.options.players if played_for else 0
    start = max(opening.moment, since - looking_back)
    untold: dict[object, PlayedBy] = {}  # by seat, who played a move that has no mark yet
    for node in changes_after(last, start):
        action = node.action
        if action is None or node.step is None:
            continue
        if isinstance(action, RefereeAction):  # a sealed choice will now never be told
            untold.clear()
        if isinstance(action, PlayerAction) and (by := played_by(played_for, node.moment)):
            untold[action.seat] = by
        events = node.step.events(viewer)
        marks = {}
        if declines(action):
            by = untold.pop(action.seat, None)
            if by and (action.seat == viewer or not is_minor(events[0])):
                marks[0] = by
        for at, event in enumerate(events if untold else ()):
            seat = seat_of(event)
            if seat in untold and not is_minor(event):
                marks[at] = untold.pop(seat)
        if node.moment > since:
            yield ToldStep(node, events, marks)
