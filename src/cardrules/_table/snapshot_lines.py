"""The lines of a snapshot, whether it is a table's, a room's or a party's.

Each line is a JSON object, with a key that gives its kind and its format. A table's line holds
changes to the table. A room's or a party's is a *state line*: it holds all of that state but the
table, and names the table that it goes with.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import takewhile
from typing import Any, NamedTuple

from cardrules._core.errors import CardRulesError, SnapshotError, UsageError
from cardrules._core.json_writing import Json

TABLE = "cardrules-snapshot"
ROOM = "cardrules-room"
PARTY = "cardrules-party"
FORMAT = 2  # of all three
MAX_LINE = 32 * 2**20  # characters, which are all ASCII
TOO_LONG = f"A line of a snapshot may be {MAX_LINE // 2**20} MiB at most."
SPOILT = "It is cut short, or altered."

_OWNERS = {TABLE: "a table's", ROOM: "a room's", PARTY: "a party's"}
_FORMAT_WIDTH = 20  # characters, which is room for a colon, some spaces and any format's number
_LINE = re.compile(r"[^\s\ufeff][^\n]*")  # less any indent or byte order mark
# `json.dumps` would make a new encoder each time.
_canonical = json.JSONEncoder(sort_keys=True).encode
compact = json.JSONEncoder(separators=(",", ":")).encode


class SnapshotLine(NamedTuple):
    """One line that is not blank, in a format that we know."""

    number: int
    kind: str
    version: int
    text: str


class StateLine(NamedTuple):
    """A room's or a party's line, once it has been decoded and checked."""

    number: int
    version: int
    state: dict[str, Any]
    extra: Any  # whatever is stored beside the state, and is no part of its digest
    table: str | None  # the digest of the table that it goes with
    after: str | None  # the digest of the state that it replaces
    digest: str  # of its own state
    check: str | None  # of the whole line


def chained(before: str, value: object) -> str:
    """Make a digest of some JSON data, and of the digest that came before it."""
    return sha256(f"{before} {_canonical(value)}".encode()).hexdigest()[:32]


@contextmanager
def reading_line(number: int) -> Iterator[None]:
    """Turn whatever is wrong with a line into a `SnapshotError` that names it."""
    try:
        yield
    except (CardRulesError, ValueError, TypeError, LookupError, RecursionError) as error:
        why = str(error) if isinstance(error, CardRulesError) else SPOILT
        if number > 1:
            why += " The lines above it restore the table as it was then."
        raise SnapshotError(f"Line {number} of the snapshot: {why}") from None


def lines_of(
    text: str, kinds: Sequence[str], longest: int | None = MAX_LINE
) -> Iterator[SnapshotLine]:
    """Split a snapshot into its lines, skipping blank ones.

    `kinds` are the kinds of line that it may hold, its own first. A line of any other kind, or of
    more than `longest` characters, raises `SnapshotError`.
    """
    number = 1
    last_end = 0
    for line in _LINE.finditer(text):
        number += text.count("\n", last_end, line.start())
        last_end = line.end()
        with reading_line(number):
            if longest and line.end() - line.start() > longest:
                raise UsageError(TOO_LONG)
            found = _identify(number, line[0], kinds)
        yield found


def _identify(number: int, text: str, kinds: Sequence[str]) -> SnapshotLine:
    """Find a line's kind and format, and check that we can read it here."""
    found = _kind_and_format(text)
    if found is None:
        is_cut_short = any(f'{{"{kind}":'.startswith(text.strip()) for kind in kinds)
        raise UsageError(SPOILT if is_cut_short else "It is no snapshot.")
    kind, version = found
    if kind not in kinds:
        raise UsageError(f"It is from {_OWNERS[kind]} snapshot, not {_OWNERS[kinds[0]]}.")
    if not 1 <= version <= FORMAT:
        raise UsageError("Its format is not 1 or 2. If it is newer, please upgrade cardrules.")
    return SnapshotLine(number, kind, version, text)


def _kind_and_format(text: str) -> tuple[str, int] | None:
    """Find a line's first key that is a kind, and the number after it.

    The line is not decoded, since it may be huge, cut short, or in a format that we do not know.
    """
    places = sorted((text.find(f'"{kind}"'), kind) for kind in _OWNERS)
    for place, kind in places:
        if place < 0:  # not found
            continue
        key_end = place + len(f'"{kind}"')
        before_colon, _, after_colon = text[key_end : key_end + _FORMAT_WIDTH].partition(":")
        digits = "".join(takewhile(str.isdecimal, after_colon.lstrip()))
        if digits and not before_colon.strip():
            return kind, int(digits)
    return None


def written_state(
    kind: str,
    state: object,
    extra: object,
    table_digest: str | None,
    state_digest: str,
    replaced_digest: str | None,
) -> str:
    """Write a room's or a party's state as one line of JSON, with a digest to check it by.

    `kind` is `ROOM` or `PARTY`. `extra` is stored beside `state`, but is no part of `state_digest`,
    which is `chained("", state)`. `table_digest` names the table that goes with the state, and
    `replaced_digest` the state that was stored before it. Each is `None` if there is none.
    """
    check = chained(state_digest, [replaced_digest, table_digest, extra])
    line = {
        kind: FORMAT,
        "after": replaced_digest,
        "table": table_digest,
        "state": state,
        "extra": extra,
        "check": check,
    }
    return compact(line) + "\n"


def read_state(line: SnapshotLine) -> StateLine:
    """Decode a state line, and check its digest."""
    with reading_line(line.number):
        fields = json.loads(line.text)
        if line.version == 1:
            return _read_format_1(line, fields)
        if fields.keys() != {line.kind, "after", "table", "state", "extra", "check"}:
            raise UsageError(SPOILT)
        digest = chained("", fields["state"])
        after, table, extra = fields["after"], fields["table"], fields["extra"]
        if fields["check"] != chained(digest, [after, table, extra]):
            raise UsageError(SPOILT)
        return StateLine(
            line.number, FORMAT, fields["state"], extra, table, after, digest, fields["check"]
        )


def _read_format_1(line: SnapshotLine, fields: Json) -> StateLine:
    """Read a state line of format 1, whose keys are the state itself.

    A room's line must have the right `check`. A party's had none, and named no table.
    """
    check = fields.pop("check", None)
    digest = chained("", fields)
    if check != (digest if line.kind == ROOM else None):
        raise UsageError(SPOILT)
    return StateLine(
        line.number,
        version=1,
        state=fields,
        extra=None,
        table=fields.get("table"),
        after=None,
        digest=digest,
        check=check,
    )


class StateLines:
    """The lines of one kind that count so far, in order. The last has the present state.

    A line counts once the table that it names has been read, so text that is cut between the two
    gives the state before. A line that comes again, or after its successor, does not count.
    """

    def __init__(self) -> None:
        self.counted: list[StateLine] = []
        self._waiting: StateLine | None = None  # a line whose table has yet to be read
        self._checks: set[str] = set()  # of the lines that have counted
        self._skipped: set[str] = set()  # digests of states whose successors came first

    def take(self, line: StateLine) -> bool:
        """Set the next line aside to wait for its table, unless it is old. Say if it is new."""
        is_old = line.check in self._checks or line.digest in self._skipped
        if is_old and not self._follows(line):  # a state may rightly come round again
            return False
        self._waiting = line
        return True

    def count_if_table_is(self, digest: str | None) -> None:
        """Count the waiting line, if it names the table with this digest or names none."""
        line = self._waiting
        if line is None or line.table not in (None, digest):
            return
        if line.after and not self._follows(line):
            self._skipped.add(line.after)  # if the state that it replaces comes later, ignore it
        if line.check:
            self._checks.add(line.check)
        self.counted.append(line)
        self._waiting = None

    def _follows(self, line: StateLine) -> bool:
        """Say whether a line replaces the present state."""
        return bool(self.counted) and line.after == self.counted[-1].digest
