"""Reading a snapshot back, one line at a time. Tables, rooms and parties are all read here."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from cardrules._core.checks import expect, within
from cardrules._core.errors import SnapshotError, UsageError
from cardrules._core.json_writing import Json
from cardrules._core.values import old_defaults
from cardrules._games import find_game
from cardrules._table.answers import answered
from cardrules._table.answers import read as read_step
from cardrules._table.history import HistoryNode, opened, stepped
from cardrules._table.json_cursor import JsonCursor
from cardrules._table.rolling import Key
from cardrules._table.snapshot_lines import (
    SPOILT,
    TABLE,
    SnapshotLine,
    StateLine,
    StateLines,
    chained,
    read_state,
    reading_line,
)
from cardrules._table.snapshots import digest
from cardrules.records._record import Record

_KEYS = {TABLE, "keep", "after", "key", "changes", "check"}


class Restored(NamedTuple):
    """What a snapshot holds."""

    key: Key
    node: HistoryNode | None  # a party may have no table yet
    states: dict[str, list[StateLine]]  # by kind, the lines that count


def read(lines: Iterable[SnapshotLine]) -> Restored:
    """Replay a snapshot's table, and find the state lines that go with it."""
    table = _TableReader()
    states: dict[str, StateLines] = defaultdict(StateLines)
    # A repeated state line comes with a repeat of its table's line, to be skipped too. This is
    # that table's digest, for one line only.
    repeated_table = None
    for line in lines:
        if line.kind == TABLE:
            with reading_line(line.number):
                part = _Part(line)
                if part.check != repeated_table:
                    table.take(part)
            repeated_table = None
        else:
            state = read_state(line)
            is_new = states[line.kind].take(state)
            repeated_table = None if is_new else state.table
        for each in states.values():
            each.count_if_table_is(table.digest)
    if not (table.nodes or states):
        raise SnapshotError("The snapshot is empty.")
    node = table.nodes[-1] if table.nodes else None
    return Restored(table.key, node, {kind: each.counted for kind, each in states.items()})


class _Part:
    """A table's line. Its changes are decoded one by one, so that junk cannot fill the memory."""

    def __init__(self, line: SnapshotLine) -> None:
        """Read the line's fields, which `snapshots` explains. Its changes are only counted."""
        self._text = line.text
        self.count = 0  # of its changes
        fields: Json = {}
        cursor = JsonCursor(line.text)
        for name in cursor.members():
            if name not in _KEYS or name in fields:
                raise UsageError(SPOILT)
            if name == "changes":
                fields[name] = cursor.at  # where they start, to be decoded later
                self.count = sum(1 for _ in _changes_at(cursor))
            else:
                fields[name] = cursor.value()
        cursor.expect_end()
        self._changes_start: int = fields["changes"]
        self.version = within("its format", fields[TABLE], 1)
        self.keep = within("keep", fields["keep"], 0)
        self.key: Key = None if self.keep else fields["key"]
        self.after: str | None = fields.get("after")
        self.check: str = fields["check"]

    def changes(self) -> Iterator[list[object]]:
        """Decode its changes afresh, without keeping them."""
        return _changes_at(JsonCursor(self._text, self._changes_start))


def _changes_at(cursor: JsonCursor) -> Iterator[list[object]]:
    """Decode an array of changes. Each is an array that starts with its kind, as text."""
    for change in cursor.items():
        if not (isinstance(change, list) and change and isinstance(change[0], str)):
            raise UsageError(SPOILT)
        yield change


class _TableReader:
    """A reader that builds up a table's history from its lines, one by one."""

    def __init__(self) -> None:
        self.key: Key = None
        self.nodes: list[HistoryNode] = []
        # Format 1 left some options out, so its digests follow from its text, not from the table.
        self._format_1_digests: list[str] = []
        self._taken: set[tuple[str | None, str]] = set()  # each part's `after` and `check`

    @property
    def digest(self) -> str | None:
        """The digest of the table so far, or `None` if there is none yet."""
        return digest(self.key, self.nodes[-1]) if self.nodes else None

    def take(self, part: _Part) -> None:
        """Check the next part and replay its changes, unless it is stale."""
        if self._is_stale(part):
            return
        if part.keep > len(self.nodes):
            raise UsageError("It continues lines that are missing.")
        if part.keep == 0:
            expect(part.key, str | None, "a key")
            self.key = part.key
        # Check the digest before replaying, or an altered step might be reported as illegal.
        before = self._digest_at(part.keep, part.version)
        if reduce(chained, part.changes(), before) != part.check:
            raise UsageError("It has been altered, or does not follow from the lines above it.")
        del self.nodes[part.keep :]
        del self._format_1_digests[part.keep :]
        if part.version == 1:
            _, *digests = accumulate(part.changes(), chained, initial=before)
            self._format_1_digests += digests
        for change in part.changes():
            self.nodes.append(_replay_change(self.nodes[-1] if self.nodes else None, change))
        self._taken.add((part.after, part.check))

    def _is_stale(self, part: _Part) -> bool:
        """Say whether the table has moved on from this part, as when a store retries a write.

        A part that can be neither replayed nor skipped safely raises `UsageError`.
        """
        depth = len(self.nodes)
        is_repeat = (part.after, part.check) in self._taken
        opens_the_text = part.keep == 0 and depth == 0
        if part.after is not None and not opens_the_text:  # it names the table that it replaces
            if part.after == self._digest_at(depth, part.version):
                return False
            if is_repeat:
                return True
            raise UsageError("It does not follow from the line above it.")
        if part.keep == depth:  # it only adds to the table
            return False

        end = part.keep + part.count
        is_in_history = end <= depth and part.check == self._digest_at(end, part.version)
        if part.keep == 0:  # it is a whole snapshot, which replaces the table
            is_present_table = is_in_history and end == depth
            if is_repeat and not is_present_table:
                raise UsageError("It repeats a whole snapshot that later lines have changed.")
            return False
        if part.version == 1:  # format 1 has no `after`, and writes an undo as no changes
            return is_in_history and part.count > 0
        return is_in_history or is_repeat

    def _digest_at(self, depth: int, version: int) -> str:
        """Give the digest of the first `depth` changes, as the format `version` works it out."""
        if depth == 0:
            return json.dumps(self.key)  # the chain of digests starts from the key
        if version == 1:
            known = self._format_1_digests
            return known[depth - 1] if depth <= len(known) else ""  # which matches none
        return digest(self.key, self.nodes[depth - 1])


def _replay_change(node: HistoryNode | None, change: list[object]) -> HistoryNode:
    """Add one of a snapshot's changes to a history."""
    match change:
        case ["opened", str(name), dict(values), list(names), dict(remarks)]:
            game = find_game(name)
            options = game.options(**{**old_defaults(game.options()), **values})
            return opened(node, Record(options, (), tuple(names), **remarks))
        case ["played" | "followed" as how, str(step)] if node:
            return stepped(
                node, read_step(node.opening.game, step, None), follows=how == "followed"
            )
        case ["held", str(step)] if node:
            seat = int(step.split()[0])
            return answered(node, seat, step, at=None)
    raise UsageError("One of its changes is of no known form.")
