"""A room as text. Each part is a state line for the room, and then any new part of its table.

The line's `extra` adds to the list of steps that were played for people: it gives how many of
those above still stand, and then the new ones.
"""

from cardrules._core.errors import SnapshotError, UsageError
from cardrules._table.restoring import Restored
from cardrules._table.snapshot_lines import ROOM, StateLine, reading_line, written_state
from cardrules._table.table import digest_of, table_of
from cardrules.rooms._people import People
from cardrules.rooms._played_for import PlayedBy, PlayedFor
from cardrules.rooms._state import RoomState
from cardrules.rooms._timing import Pace, Question, Timing


def written(room: RoomState, since: RoomState | None) -> str:
    """Write a room, or only what has changed in it since it was last stored."""
    if room is since and not room.is_resumed:
        return ""
    # The stored steps that were played for people still stand, unless the room has lost some.
    kept = since.played_for if since else ()
    if room.played_for is not kept and room.played_for[: len(kept)] != kept:
        kept = ()
    extra = [len(kept), room.played_for[len(kept) :]]
    last_digest = since.digest if since else None
    line = written_state(ROOM, room.as_json, extra, digest_of(room.table), room.digest, last_digest)
    if since and since.table is room.table:
        return line
    return line + room.table.snapshot(since.table if since else None)


def room_in(restored: Restored, now: float | None) -> RoomState:
    """Make the room that a snapshot held. With `now`, its clock goes on from that time."""
    if ROOM not in restored.states:
        raise SnapshotError("This is no room's snapshot. For a table's, use Table.restore.")
    table = table_of(restored)
    lines = restored.states[ROOM]
    if not lines or lines[-1].table != digest_of(table):
        raise SnapshotError("The room's snapshot lacks the line for its last table.")
    state = lines[-1].state
    if now is None and "now" not in state:
        raise UsageError(
            "This room was stored in format 1, without the host's time. Restore it once with "
            "`now`, and store it again."
        )
    played_for = _played_for(lines)
    with reading_line(lines[-1].number):
        bots, absent, away, ready, time_outs, watched = state["people"]
        people = People(
            dict(bots), dict(absent), frozenset(away), frozenset(ready), tuple(time_outs), watched
        )
        questions = (  # the present one, and any stopped race. Older lines have no `looked`
            Question(asked_at, began, dict(acted), *looked)
            for asked_at, began, acted, *looked in state["questions"]
        )
        return RoomState(
            table=table,
            people=people,
            timing=Timing(state["clock"], state["moved"], *questions),
            pace=Pace(*state["seconds"]),
            played_for=played_for,
            now=state["now"] if now is None else now,
            clock_at_last_news=state.get("told", state["clock"]),
            changes=state["changes"],
            is_resumed=now is not None,
        )


def _played_for(lines: list[StateLine]) -> PlayedFor:
    """Gather the steps that were played for people, from the `extra` of each state line."""
    steps: list[tuple[int, PlayedBy]] = []
    for line in lines:
        with reading_line(line.number):
            kept, new = line.extra or (0, [])  # format 1 did not say who played
            steps[kept:] = [(moment, by) for moment, by in new]
    return tuple(steps)
