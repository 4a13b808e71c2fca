"""Text to records, replayed as they are read."""

import io
import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager

from attrs import evolve

from cardrules._core.actions import Action
from cardrules._core.checks import expect, one_of
from cardrules._core.errors import (
    IllegalAction,
    NotationError,
    UsageError,
    message_of,
    quoted,
    suggestion,
)
from cardrules._core.language import Message, joined
from cardrules._core.notation import plain
from cardrules._core.values import State
from cardrules._games import find_game
from cardrules.records import _header
from cardrules.records._decoding import decode
from cardrules.records._matches import check_follows
from cardrules.records._record import MAX_BYTES, REMARKS, Record, RecordError, too_big, with_remarks
from cardrules.records._writing import HASHES

MAX_LINE = 20_000  # leaving its comment aside; eight long names, all in escapes, fit
_HASH, _COLON = re.compile(f"[{HASHES}]"), re.compile("[:：]")
_MAX_KEYS = 100

Header = dict[str, tuple[int, str]]  # each key's line and value


def loads(
    text: str | bytes, source: str = "<record>", *, encoding: str | None = None
) -> tuple[Record, ...]:
    """The games in this text, or in these bytes of a file. `source` names it in errors.

    `encoding` says how the bytes are written. Without it, that is worked out from them.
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
        text = decode(text, source) if encoding is None else _decode_as(encoding, text, source)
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


def _decode_as(encoding: str, data: bytes, source: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise RecordError(
            source,
            line,
            Message("This is not text in {encoding}.", encoding=encoding),
        ) from None
    except (LookupError, ValueError):
        raise UsageError(
            Message("Unknown encoding {encoding}.", encoding=quoted(encoding))
        ) from None


def _is_remark(content: str) -> bool:
    key, *value = _COLON.split(content[:MAX_LINE], 1)
    return bool(value) and plain(key).strip() in REMARKS


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.records: list[Record] = []
        self.header: Header = {}
        self.steps: list[Action] = []
        self.state: State | None = None  # once this game's header is settled
        self.previous: tuple[Record, State] | None = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except IllegalAction as error:
            raise RecordError(self.source, line, message_of(error), error.clause) from None
        except (UsageError, NotationError) as error:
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
            _header.check_format(value)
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
        state = self.state or self.start()
        if not self.steps and (word := plain(content).split()[0]) in self.keys():
            raise UsageError(Message("A colon is missing after {word}.", word=quoted(word)))
        self.steps.append(self.game.parse(content))
        self.state = self.game.apply(state, self.steps[-1])

    def keys(self) -> list[str]:
        return ["game", "format", "names", "result", *REMARKS, *self.game.rules.option_names]

    def blame_missing_game(self) -> None:
        for key, (line, _) in self.header.items():
            with self.at(line):
                missing = Message(
                    "The header has no 'game:' line; it begins with {key}.", key=quoted(key)
                )
                raise UsageError(joined(missing, suggestion(key, ["game"])))

    def start(self) -> State:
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
        with self.blaming_an_option(values, first_line):
            self.opening = Record(self.game.options(**values))
        for key, (line, value) in self.header.items():
            with self.at(line):
                if key == "names":
                    self.opening = evolve(self.opening, names=tuple(_header.names(value)))
                elif key in REMARKS:
                    self.opening = with_remarks(self.opening, {key: _header.remark(value)})
        if self.previous:
            with self.blaming_an_option(values, first_line):
                check_follows(*self.previous, self.opening)
        state: State = self.game.start(self.opening.options)
        return state

    @contextmanager
    def blaming_an_option(self, options: Container[str], otherwise: int) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            # An option's error begins with its name, or is about that option.
            words = str(error).rstrip(".").split()
            named = [self.header[word][0] for word in words if word in options]
            raise RecordError(self.source, (*named, otherwise)[0], message_of(error)) from None

    def close_game(self) -> None:
        state = self.state or self.start()
        if "result" in self.header:
            line, value = self.header["result"]
            with self.at(line):
                stated, outcome = _header.ranks(value), self.game.outcome(state)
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
        self.records.append(evolve(self.opening, steps=tuple(self.steps)))
        self.header, self.steps, self.state, self.previous = {}, [], None, (self.opening, state)
