"""Text to records, replayed as they are read."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from cardrules._core.actions import Action
from cardrules._core.checks import one_of, seat_names
from cardrules._core.errors import IllegalAction, NotationError, UsageError, quoted, suggestion
from cardrules._core.notation import plain
from cardrules._core.values import State
from cardrules._games import find_game
from cardrules.records import _header
from cardrules.records._decoding import decode
from cardrules.records._record import MAX_BYTES, Record, RecordError, check_follows, too_big
from cardrules.records._writing import HASHES

MAX_LINE = 20_000  # leaving its comment aside; eight long names, all in escapes, fit
_HASH, _COLON = re.compile(f"[{HASHES}]"), re.compile("[:：]")
_MAX_KEYS = 100

Header = dict[str, tuple[int, str]]  # each key's line and value


def loads(text: str | bytes, source: str = "<record>") -> tuple[Record, ...]:
    """The games in this text, or in these bytes of a file. `source` names it in errors."""
    if not isinstance(text, str | bytes):
        raise UsageError(f"Expected a record's text or bytes, not {quoted(text)}.")
    if len(text) > MAX_BYTES:
        raise too_big(source)
    reader = _Reader(source)
    text = text if isinstance(text, str) else decode(text, source)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        content = _HASH.split(line, 1)[0].strip()
        if len(content) > MAX_LINE:
            raise RecordError(source, number, f"No line is longer than {MAX_LINE} characters.")
        if content and plain(content).strip():
            reader.read(number, content)
    reader.close_game()
    return tuple(reader.records)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.records: list[Record] = []
        self.header: Header = {}
        self.steps: list[Action] = []
        self.names: tuple[str, ...] = ()
        self.state: State | None = None  # once this game's header is settled
        self.previous: State | None = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except IllegalAction as error:
            raise RecordError(self.source, line, error.reason, error.clause) from None
        except (UsageError, NotationError) as error:
            raise RecordError(self.source, line, str(error)) from None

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
            one_of("key", key, self.keys())
            raise UsageError(f"{quoted(key)} belongs in the header, above the first step.")
        if key in self.header:
            raise UsageError(f"{quoted(key)} was given already, on line {self.header[key][0]}.")
        if len(self.header) >= _MAX_KEYS:
            self.start()
        self.header[key] = (line, value)

    def read_step(self, content: str) -> None:
        if "game" not in self.header:
            self.blame_missing_game()
            raise UsageError(f"Expected a line such as 'game: babakobuta', not {quoted(content)}.")
        state = self.state or self.start()
        if not self.steps and (word := plain(content).split()[0]) in self.keys():
            raise UsageError(f"A colon is missing after {quoted(word)}.")
        self.steps.append(self.game.parse(content))
        self.state = self.game.apply(state, self.steps[-1])

    def keys(self) -> list[str]:
        return ["game", "format", "names", "result", *self.game.rules.option_names]

    def blame_missing_game(self) -> None:
        for key, (line, _) in self.header.items():
            with self.at(line):
                raise UsageError(
                    f"The header has no 'game:' line; it begins with {quoted(key)}."
                    + suggestion(key, ["game"])
                )

    def start(self) -> State:
        if "game" not in self.header:
            self.blame_missing_game()
            raise RecordError(self.source, 1, "There is no game here: the record is empty.")
        first_line, name = self.header["game"]
        with self.at(first_line):
            self.game = find_game(_header.game_name(name))
        values: dict[str, object] = {}
        for key, (line, value) in self.header.items():
            with self.at(line):
                if one_of("key", key, self.keys()) in self.game.rules.option_names:
                    values[key] = _header.option_value(value)
        try:
            options = self.game.options(**values)
            if self.previous:
                check_follows(self.previous, options)
        except UsageError as error:
            # An option's error begins with its name, or is about that option.
            named = [self.header[word][0] for word in str(error).split() if word in values]
            raise RecordError(self.source, (*named, first_line)[0], str(error)) from None
        if "names" in self.header:
            with self.at(self.header["names"][0]):
                self.names = seat_names(_header.names(self.header["names"][1]), options.players)
        state: State = self.game.start(options)
        return state

    def close_game(self) -> None:
        state = self.state or self.start()
        if "result" in self.header:
            line, value = self.header["result"]
            with self.at(line):
                stated, outcome = _header.ranks(value), self.game.outcome(state)
                if outcome is None:
                    raise UsageError("A result is given, but the steps stop before the game ends.")
                if stated != outcome.ranks:
                    actual = " ".join(map(str, outcome.ranks))
                    raise UsageError(f"The steps lead to the result '{actual}', not to this one.")
        self.records.append(Record(state.options, tuple(self.steps), self.names))
        self.header, self.steps, self.names, self.state, self.previous = {}, [], (), None, state
