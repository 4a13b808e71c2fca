"""Reading a snapshot back, one line at a time. Tables, rooms and parties are all read here."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

from cardrules._core.checks import expect, within
from cardrules._core.errors import SnapshotError, UsageError
from cardrules._core.values import old_defaults
from cardrules._games import find_game
from cardrules._table.answers import answered
from cardrules._table.history import HistoryNode, opened, stepped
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
_LONGEST_PIECE = 2**18  # one change, with the longest names and remarks, is under half of this
_CHANGES_BEGIN = re.compile(r'"changes"\s*:\s*\[')
_TEXT = r'"(?:[^"\\]|\\.)*+"'
_FLAT = rf'(?:{_TEXT}|[^"\[\]])'
_CHANGE = re.compile(rf"\s*(\[\s*{_TEXT}(?:{_FLAT}|\[{_FLAT}*+\])*+\])\s*(?:,(?=\s*\[)|(?=\]))")


class Restored(NamedTuple):
    """What a snapshot holds."""

    key: Key
    node: HistoryNode | None  # a party may have no table yet
    states: dict[str, list[StateLine]]  # by kind, the lines that count


def read(lines: Iterable[SnapshotLine]) -> Restored:
    """Replay a snapshot's table, and find the state lines that go with it."""
    table = _TableReader()
    states: dict[str, StateLines] = defaultdict(StateLines)
    repeated = None  # the table that the line above named, if that line was not new
    for line in lines:
        if line.kind == TABLE:
            with reading_line(line.number):
                if (part := _Part(line)).check != repeated:
                    table.take(part)
            repeated = None
        else:
            state = read_state(line)
            repeated = None if states[line.kind].take(state) else state.table
        for each in states.values():
            each.table_is(table.digest)
    if not (table.nodes or states):
        raise SnapshotError("The snapshot is empty.")
    node = table.nodes[-1] if table.nodes else None
    return Restored(table.key, node, {kind: each.counted for kind, each in states.items()})


class _Part:
    """A table's line. Its changes are decoded one by one, so that junk cannot fill the memory."""

    def __init__(self, found: SnapshotLine) -> None:
        self._line = line = found.text
        try:
            self._begin = next(_CHANGES_BEGIN.finditer(line)).end()
            self.count = 0
            end = self._begin
            for change in self._matches():
                self.count += 1
                end = change.end()
            if len(line) - (end - self._begin) > _LONGEST_PIECE:
                raise ValueError
            fields = json.loads(line[: self._begin] + line[end:])
            if fields["changes"] or fields.keys() - _KEYS:
                raise ValueError
        except (ValueError, RecursionError, TypeError, KeyError, StopIteration):
            raise UsageError(SPOILT) from None
        self.version = within("its format", fields[TABLE], 1)
        self.keep = within("keep", fields["keep"], 0)
        self.key: Key = None if self.keep else fields["key"]
        self.after: str | None = fields.get("after")
        self.check: str = fields["check"]

    def _matches(self) -> Iterator[re.Match[str]]:
        at = self._begin
        while change := _CHANGE.match(self._line, at, at + _LONGEST_PIECE):
            yield change
            at = change.end()

    def changes(self) -> Iterator[list[Any]]:
        return (json.loads(change[1]) for change in self._matches())


class _TableReader:
    """The table that the lines so far give."""

    def __init__(self) -> None:
        self.key: Key = None
        self.nodes: list[HistoryNode] = []
        # Format 1 left some options out, so its digests follow from its text, not from the table.
        self._format_1_digests: list[str] = []
        self._taken: set[tuple[str | None, str]] = set()  # each part's `after` and `check`

    @property
    def digest(self) -> str | None:
        return digest(self.key, self.nodes[-1]) if self.nodes else None

    def take(self, part: _Part) -> None:
        if self._is_stale(part):
            return
        if part.keep > len(self.nodes):
            raise UsageError("It continues lines that are missing.")
        if part.keep == 0:
            expect(part.key, str | None, "a key")
            self.key = part.key
        # Before anything is played, so that an altered step is called that, and not illegal.
        before = self._digest_at(part.keep, part.version)
        if reduce(chained, part.changes(), before) != part.check:
            raise UsageError("It has been altered, or does not follow from the lines above it.")
        del self.nodes[part.keep :]
        del self._format_1_digests[part.keep :]
        if part.version == 1:
            _, *digests = accumulate(part.changes(), chained, initial=before)
            self._format_1_digests += digests
        for change in part.changes():
            self.nodes.append(_changed(self.nodes[-1] if self.nodes else None, change))
        self._taken.add((part.after, part.check))

    def _is_stale(self, part: _Part) -> bool:
        """Whether the table has moved on from this part, as when a store retries a write."""
        depth = len(self.nodes)
        is_repeat = (part.after, part.check) in self._taken
        if part.after is not None and (part.keep or depth):
            if part.after == self._digest_at(depth, part.version):
                return False
            if is_repeat:
                return True
            raise UsageError("It does not follow from the line above it.")
        if part.keep == depth:
            return False
        end = part.keep + part.count
        is_behind = end <= depth and part.check == self._digest_at(end, part.version)
        if part.keep == 0:
            if is_repeat and not (is_behind and end == depth):
                raise UsageError("It repeats a whole snapshot that later lines have changed.")
            return False
        if part.version == 1:  # it has no `after`, and an undo is a part with no changes
            return is_behind and part.count > 0
        return is_behind or is_repeat

    def _digest_at(self, depth: int, version: int) -> str:
        if depth == 0:
            return json.dumps(self.key)
        if version == 1:
            known = self._format_1_digests
            return known[depth - 1] if depth <= len(known) else ""
        return digest(self.key, self.nodes[depth - 1])


def _changed(node: HistoryNode | None, change: list[Any]) -> HistoryNode:
    match change:
        case ["opened", str(name), dict(values), list(names), dict(texts)]:
            game = find_game(name)
            options = game.options(**{**old_defaults(game.options()), **values})
            return opened(node, Record(options, (), tuple(names), **texts))
        case ["played" | "followed" as how, str(step)] if node:
            return stepped(node, node.opening.game.parse(step), follows=how == "followed")
        case ["held", str(step)] if node:
            return answered(node, int(step.split()[0]), step, None)
    raise UsageError("One of its changes is of no known form.")
