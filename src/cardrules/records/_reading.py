"""Text to records, replayed as they are read."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from cardrules._core.actions import Action
from cardrules._core.checks import expect, one_of
from cardrules._core.errors import (
    BadValue,
    IllegalAction,
    NotationError,
    UsageError,
    message_of,
    quoted,
    suggestion,
)
from cardrules._core.language import Message, joined
from cardrules._core.notation import plain
from cardrules._core.values import State, old_defaults
from cardrules._games import find_game
from cardrules.records import _header
from cardrules.records._matches import check_follows
from cardrules.records._record import (
    MAX_BYTES,
    REMARKS,
    NotText,
    Record,
    RecordError,
    too_big,
    with_remarks,
)
from cardrules.records._writing import HASHES

MAX_LINE = 20_000  # leaving its comment aside; eight long names, all in escapes, fit
_HASH, _COLON = re.compile(f"[{HASHES}]"), re.compile("[:：]")
_MAX_KEYS = 100

Header = dict[str, tuple[int, str]]  # each key's line and value


def loads(
    text: str | bytes, source: str = "<record>", *, encoding: str | None = None
) -> tuple[Record, ...]:
    """The games in this text, or in these bytes of a file. `source` names it in errors.

    Bytes are UTF-8, with or without a byte-order mark, unless you name another `encoding`.
    """
    expect(source, str | os.PathLike, "a name for the source")
    expect(encoding, str | None, "the name of an encoding")
    source = os.fspath(source)
    if not isinstance(text, str | bytes):
        raise UsageError(f"Expected a record's text or bytes, not {quoted(text)}.")
    if len(text) > MAX_BYTES:
        raise too_big(source)
    reader = _Reader(source)
    if isinstance(text, bytes):
        text = _decoded(text, encoding, source)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        content = _HASH.split(line, 1)[0].strip()
        if _is_remark(content):  # a hash is part of its text, as in "Open #3"
            content = line.strip()
        if len(content) > MAX_LINE:
            raise RecordError(
                source,
                number,
                Message("No line is longer than {max_line} characters.", max_line=MAX_LINE),
            )
        if content and plain(content).strip():
            reader.read(number, content)
    reader.close_game()
    return tuple(reader.records)


def _decoded(data: bytes, encoding: str | None, source: str) -> str:
    try:
        text = data.decode(encoding or "utf-8-sig")
        at = text.find("\0")  # UTF-16 with no mark passes for UTF-8, but for these
        if at < 0:
            return text
    except UnicodeError as error:
        at = getattr(error, "start", 0)
    except (LookupError, ValueError):
        unknown = Message("Unknown encoding {encoding}.", encoding=quoted(encoding))
        raise UsageError(unknown) from None
    raise NotText(
        source,
        data.count(b"\n", 0, at) + 1,
        Message(
            "This is not text in {encoding}. Save it as UTF-8, or name its encoding, such as "
            "shift_jis, cp1252 or utf-16: with --encoding, or encoding= in Python.",
            encoding=encoding or "UTF-8",
        ),
    )


def _is_remark(content: str) -> bool:
    key, *value = _COLON.split(content[:MAX_LINE], 1)
    return bool(value) and plain(key).strip() in REMARKS


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.records: list[Record] = []
        self.header: Header = {}
        self.steps: list[Action] = []
        #: Once this game's header is settled: a state for each way to read it, the likeliest first.
        self.states: list[State] = []
        self.previous: tuple[Record, State] | None = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except IllegalAction as error:
            raise RecordError(self.source, line, message_of(error), error.clause) from None
        except (UsageError, NotationError) as error:
            if isinstance(error, BadValue) and error.name in self.header:
                line, _ = self.header[str(error.name)]
            raise RecordError(self.source, line, message_of(error)) from None

    def read(self, line: int, content: str) -> None:
        key, *value = _COLON.split(content, 1)
        with self.at(line):
            if value:
                self.read_key(line, re.sub(r"[\s-]+", "_", plain(key).strip()), value[0])
            else:
                self.read_step(content)

    def read_key(self, line: int, key: str, value: str) -> None:
        if key == "game" and "game" in self.header:
            self.close_game()
        if key == "format":  # at once, since a newer format may change whatever follows
            _header.format_number(value)
        if self.steps and key != "result":
            one_of(Message("key"), key, self.keys())
            raise UsageError(
                Message("{key} belongs in the header, above the first step.", key=quoted(key))
            )
        if key in self.header:
            raise UsageError(
                Message(
                    "{key} was given already, on line {line}.",
                    key=quoted(key),
                    line=self.header[key][0],
                )
            )
        if len(self.header) >= _MAX_KEYS:
            self.start()
        self.header[key] = (line, value)

    def read_step(self, content: str) -> None:
        if "game" not in self.header:
            self.blame_missing_game()
            raise UsageError(
                Message(
                    "Expected a line such as 'game: babakobuta', not {content}.",
                    content=quoted(content),
                )
            )
        self.states = self.states or self.start()
        if not self.steps and (word := plain(content).split()[0]) in self.keys():
            raise UsageError(Message("A colon is missing after {word}.", word=quoted(word)))
        self.steps.append(self.game.parse(content))
        states, refusals = [], []
        for state in self.states:
            try:
                states.append(self.game.apply(state, self.steps[-1]))
            except IllegalAction as refusal:
                refusals.append(refusal)
        if not states:
            raise refusals[0]
        self.states = states

    def keys(self) -> list[str]:
        return ["game", "format", "names", "result", *REMARKS, *self.game.rules.option_names]

    def blame_missing_game(self) -> None:
        for key, (line, _) in self.header.items():
            with self.at(line):
                missing = Message(
                    "The header has no 'game:' line; it begins with {key}.", key=quoted(key)
                )
                raise UsageError(joined(missing, suggestion(key, ["game"])))

    def start(self) -> list[State]:
        if "game" not in self.header:
            self.blame_missing_game()
            raise RecordError(
                self.source,
                1,
                Message("There is no game here: the record is empty."),
            )
        first_line, name = self.header["game"]
        with self.at(first_line):
            self.game = find_game(_header.game_name(name))
        values: dict[str, object] = {}
        for key, (line, value) in self.header.items():
            with self.at(line):
                if one_of(Message("key"), key, self.keys()) in self.game.rules.option_names:
                    values[key] = _header.option_value(value)
        with self.at(first_line):
            self.opening = Record(self.game.options(**values))
        for key, (line, value) in self.header.items():
            with self.at(line):
                if key == "names":
                    self.opening = evolve(self.opening, names=tuple(_header.names(value)))
                elif key in REMARKS:
                    self.opening = with_remarks(self.opening, {key: _header.remark(value)})
        if self.previous:
            with self.at(first_line):
                check_follows(*self.previous, self.opening)
        return [self.game.start(self.game.options(**each | values)) for each in self.defaults()]

    def defaults(self) -> list[dict[str, object]]:
        """What the options that are left out may mean. With no format, the steps will decide."""
        old = dict(old_defaults(self.opening.options))
        if "format" in self.header:
            return [old] if _header.format_number(self.header["format"][1]) < 3 else [{}]
        return [{}, old] if old.keys() - self.header.keys() else [{}]

    def close_game(self) -> None:
        state, *_ = self.states or self.start()
        if "result" in self.header:
            line, value = self.header["result"]
            with self.at(line):
                stated = _header.ranks(value)
                outcome = self.game.outcome(state)
                if outcome is None:
                    raise UsageError(
                        Message("A result is given, but the steps stop before the game ends.")
                    )
                if stated != outcome.ranks:
                    actual = " ".join(map(str, outcome.ranks))
                    raise UsageError(
                        Message(
                            "The steps lead to the result '{actual}', not to this one.",
                            actual=actual,
                        )
                    )
        self.records.append(evolve(self.opening, options=state.options, steps=tuple(self.steps)))
        self.header = {}
        self.steps = []
        self.states = []
        self.previous = (self.opening, state)
