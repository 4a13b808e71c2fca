"""A room as text. Each part is a line for the room, and then any new part of its table.

A room's line names its table by digest. If a text is cut between the two, the line before counts.
"""

import json
import re
from typing import Any, NamedTuple

from cardrules._core.errors import SnapshotError
from cardrules._table.snapshots import chained, compact, digest
from cardrules._table.table import Table, insides
from cardrules.rooms._people import People
from cardrules.rooms._timing import Question, Timing

FORMAT = 1
_OUR_LINE = re.compile(r'^[\ufeff \t]*\{\s*"cardrules-room".*', re.MULTILINE)
_LONGEST_LINE = 2**14


class Stored(NamedTuple):
    table: Table
    people: People
    timing: Timing
    seconds: float | None
    race_seconds: float | None
    changes: int  # so far: a line that is written twice must not undo a later one


def written(room: Stored, since: Table | None) -> str:
    bots, absent, away, ready, time_outs, watched = room.people
    clock, moved, *questions = room.timing
    fields = {
        "cardrules-room": FORMAT,
        "table": digest(*insides(room.table)),
        "changes": room.changes,
        "seconds": [room.seconds, room.race_seconds],
        "people": [
            [*bots.items()],
            [*absent.items()],
            sorted(away),
            sorted(ready),
            time_outs,
            watched,
        ],
        "clock": clock,
        "moved": moved,
        "questions": [
            [q.asked_at, q.began, [*q.acted.items()]] for q in questions if isinstance(q, Question)
        ],
    }
    line = compact(fields | {"check": chained("", fields)}) + "\n"
    return line if since is room.table else line + room.table.snapshot(since)


def read(text: str) -> Stored:
    lines = [_fields(text, found) for found in _OUR_LINE.finditer(text)]
    if not lines:
        raise SnapshotError("This is no room's snapshot. For a table's, use Table.restore.")
    table = Table.restore(_OUR_LINE.sub("", text))
    last = digest(*insides(table))
    ours = [fields for fields in lines if fields["table"] == last]
    if not ours:
        raise SnapshotError("The room's snapshot lacks the line for its last table.")
    fields = max(reversed(ours), key=lambda fields: fields["changes"])
    bots, absent, away, ready, time_outs, watched = fields["people"]
    people = People(
        dict(bots), dict(absent), frozenset(away), frozenset(ready), tuple(time_outs), watched
    )
    questions = (
        Question(asked_at, began, dict(acted)) for asked_at, began, acted in fields["questions"]
    )
    timing = Timing(fields["clock"], fields["moved"], *questions)
    seconds, race_seconds = fields["seconds"]
    return Stored(table, people, timing, seconds, race_seconds, fields["changes"])


def _fields(text: str, line: re.Match[str]) -> dict[str, Any]:
    why = "It is cut short, or altered."
    try:
        fields: dict[str, Any] = json.loads(line[0][:_LONGEST_LINE].lstrip("\ufeff"))
        if fields["cardrules-room"] != FORMAT:
            why = "Its format is not 1. If it is newer, please upgrade cardrules."
        elif fields.pop("check") == chained("", fields):
            return fields
    except (ValueError, KeyError, RecursionError):
        pass
    number = text.count("\n", 0, line.start()) + 1
    raise SnapshotError(f"Line {number} of the snapshot: {why}")
