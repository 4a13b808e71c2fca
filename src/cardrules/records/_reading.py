"""Text to records, replayed as they are read."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from attrs import evolve

from cardrules._core.actions import Position
from cardrules._core.checks import SEAT, expect, one_of
from cardrules._core.errors import (
    BadValue,
    CardRulesError,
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
from cardrules.records._lines import COLON, KEYS, Line, Written, decoded, games_in
from cardrules.records._matches import check_follows
from cardrules.records._names import number_in, player_meant
from cardrules.records._playing import Playing
from cardrules.records._record import (
    FORMAT,
    MAX_BYTES,
    REMARKS,
    Comment,
    Record,
    RecordError,
    too_big,
    with_remarks,
)
from cardrules.records._seeing import AtLine, Seeing
from cardrules.records._seen import SeatRecord
from cardrules.records._writing import OPENING_QUOTES
from cardrules.records.games import jotting_of

_MOST_PLAYERS = 8


def loads(
    text: str | bytes, source: str = "<record>", *, encoding: str | None = None
) -> tuple[Record, ...]:
    """The games in this text, or in these bytes of a file. `source` names it in errors.

    Bytes are UTF-8, with or without a byte-order mark, unless you name another `encoding`.
    """
    match = read(text, source, encoding)
    whole = tuple(each for each in match if isinstance(each, Record))
    if len(whole) < len(match):
        reason = Message("This holds only what one seat saw. Read it with load_seen or loads_seen.")
        raise RecordError(os.fspath(source), None, reason)
    return whole


def loads_seen(
    text: str | bytes, source: str = "<record>", *, encoding: str | None = None
) -> tuple[SeatRecord, ...]:
    """Like `loads`, for a record from one seat, which has the header `seat:`."""
    match = read(text, source, encoding)
    seen = tuple(each for each in match if isinstance(each, SeatRecord))
    if len(seen) < len(match):
        raise RecordError(
            os.fspath(source), None, Message("This has no 'seat:' line, so it is a whole record.")
        )
    return seen


def read(text: str | bytes, source: str, encoding: str | None) -> list[Record | SeatRecord]:
    """Of either kind."""
    expect(source, str | os.PathLike, "a name for the source")
    expect(encoding, str | None, "the name of an encoding")
    source = os.fspath(source)
    if not isinstance(text, str | bytes):
        raise UsageError(f"Expected a record's text or bytes, not {quoted(text)}.")
    if len(text) > MAX_BYTES:
        raise too_big(source)
    if isinstance(text, bytes):
        text = decoded(text, encoding, source)
    match: list[Record | SeatRecord] = []
    previous = None
    for written in games_in(text, source):
        reader = _Reader(source, written)
        if match and isinstance(match[0], SeatRecord) != ("seat" in written.header):
            reason = Message("Give 'seat:' in every game of a file, or in none.")
            raise RecordError(source, written.header["game"].number, reason)
        if "seat" in written.header:
            match.append(reader.seat_record())
        else:
            record, state = reader.whole_record(previous)
            match.append(record)
            previous = (record, state)
    return match


class _Reader:
    """Of one game."""

    def __init__(self, source: str, written: Written) -> None:
        self.source = source
        self.written = written
        self.header = header = written.header
        self.format = None
        if "format" in header:  # first, since a newer format may change whatever follows
            with self.at(header["format"].number):
                self.format = _header.format_number(header["format"].text)
        if "game" not in header or (
            written.steps and written.steps[0].number < header["game"].number
        ):
            raise self._no_game()
        self.first_line = header["game"].number
        with self.at(self.first_line):
            self.game = find_game(_header.game_name(header["game"].text))
        keys = [*KEYS, *self.game.rules.option_names]
        self.values: dict[str, object] = {}
        for key, (line, value) in header.items():
            with self.at(line):
                if one_of(Message("key"), key, keys) not in KEYS:
                    self.values[key] = _header.option_value(value)
        for line, text in written.steps[:1]:
            word = plain(text).split()[0]
            # A step may start with a player's name, and a player may be called anything.
            if word in keys and not ("names" in header and word in header["names"].text):
                raise RecordError(
                    source, line, Message("A colon is missing after {word}.", word=quoted(word))
                )
        self.opening = self._opening()
        self._check_numbers_are_seats()

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except IllegalAction as error:
            raise RecordError(self.source, line, message_of(error), error.clause) from None
        except (UsageError, NotationError) as error:
            if isinstance(error, BadValue) and error.name in self.header:
                line = self.header[str(error.name)].number
            if isinstance(error, AtLine):
                line = error.line
            raise RecordError(self.source, line, message_of(error)) from None

    def _no_game(self) -> RecordError:
        for key, (line, _) in self.header.items():
            if "game" not in self.header:
                missing = Message(
                    "The header has no 'game:' line; it begins with {key}.", key=quoted(key)
                )
                return RecordError(self.source, line, joined(missing, suggestion(key, ["game"])))
        for line, text in self.written.steps:
            reason = Message(
                "Expected a line such as 'game: babakobuta', not {content}.", content=quoted(text)
            )
            return RecordError(self.source, line, reason)
        return RecordError(self.source, 1, Message("There is no game here: the record is empty."))

    def _opening(self) -> Record:
        names: list[str] = []
        if "names" in self.header:
            with self.at(self.header["names"].number):
                names = _header.names(self.header["names"].text)
        if "players" in self.game.rules.option_names and "players" not in self.values:
            players = len(names) or self._players_in_first_step()
            if players and 2 <= players <= _MOST_PLAYERS:
                self.values["players"] = players
        with self.at(self.first_line):
            opening = Record(self.game.options(**self.values))
        for key, (line, value) in self.header.items():
            with self.at(line):
                if key == "names":
                    opening = evolve(opening, names=tuple(names))
                elif key in REMARKS:
                    opening = with_remarks(opening, {key: _header.remark(value)})
        return opening

    def _players_in_first_step(self) -> int | None:
        """A position says how many play. For a deal, it is the count that needs nearest so many."""
        if not self.written.steps:
            return None
        text = self.written.steps[0].text
        if "seat" in self.header:
            return jotting_of(self.game).players_in(self.game.rules.notation.parts(text))
        with suppress(CardRulesError):
            if isinstance(first := self.game.parse(text), Position):
                return first.players
        misses = {}
        for players in range(2, _MOST_PLAYERS + 1):
            with suppress(UsageError):
                start = self.game.start(self.game.options(**self.values, players=players))
                misses[players] = abs(self.game.chance(start).count - (len(text.split()) - 2))
        return min(misses, key=misses.__getitem__, default=None)

    def whole_record(self, previous: tuple[Record, State] | None) -> tuple[Record, State]:
        if previous:
            with self.at(self.first_line):
                check_follows(*previous, self.opening)
        playing = self._best_reading()
        record = evolve(self.opening, options=playing.state.options, steps=tuple(playing.steps))
        return evolve(record, comments=self._comments(playing)), playing.state

    def _best_reading(self) -> Playing:
        """With no format, the options that are left out may mean what they did in format 1."""
        old = {k: v for k, v in old_defaults(self.opening.options).items() if k not in self.values}
        if self.format or not old:
            return self._played(old if self.format and self.format < 3 else {})
        try:
            playing = self._played({})
        except RecordError as error:
            # Only the ordered game asks anyone to decline to point.
            if any("no-point" in plain(line.text) for line in self.written.steps):
                return self._played(old)
            with suppress(RecordError):
                return self._played(old, lenient=False)
            raise error
        if playing.took_liberties:
            with suppress(RecordError):
                exact = self._played(old, lenient=False)
                if not playing.passed_over or exact.state.outcome:
                    return exact
        return playing

    def _played(self, defaults: dict[str, object], lenient: bool = True) -> Playing:
        playing = Playing(self.game.options(**defaults | self.values), self.opening.names, lenient)
        self._play(playing)
        return playing

    def seat_record(self) -> SeatRecord:
        seeing = Seeing(self.opening.options, self.opening.names, self._seat())
        try:
            self._play(seeing)
        finally:  # a sighting that cannot be comes before any fault in a later line
            with self.at(self.first_line):
                seeing.check_possible()
        header = evolve(self.opening, comments=self._comments(seeing))
        return SeatRecord(header, seeing.seat, tuple(seeing.log))

    def _seat(self) -> int:
        line, text = self.header["seat"]
        names, players = self.opening.names, self.opening.options.players
        number = number_in(text)
        with self.at(line):
            if self.format and number is not None and number < players:  # as we write it
                return number
            typed = text.strip()
            if typed.startswith(tuple(OPENING_QUOTES)):
                typed = f'"{_header.names(text)[0]}"'
            return player_meant(typed, [names], players, SEAT)[1]

    def _check_numbers_are_seats(self) -> None:
        """Refuse steps that may start with either seats' numbers or names that are numbers.

        We write numbers, and a format. A number that is nobody's name also settles it.
        """
        seats = {number_in(name): seat for seat, name in enumerate(self.opening.names)}
        if self.format or all(number in (None, seat) for number, seat in seats.items()):
            return
        starts = [(line, number_in(_first_word(text))) for line, text in self.written.steps]
        numbers = [(line, number) for line, number in starts if number is not None]
        if any(number not in seats for _, number in numbers):
            return
        for line, number in numbers:
            if seats[number] != number:
                reason = Message(
                    "{number} is a player's name, but a step starts with a seat's number, from 0. "
                    "If these are seats' numbers, add 'format: {format}' to the header.",
                    number=number,
                    format=FORMAT,
                )
                raise RecordError(self.source, line, reason)

    def _play(self, playing: Playing) -> None:
        last = self.first_line
        for line in self.written.steps:
            with self.at(last := line.number):
                playing.play(line)
        with self.at(last):
            playing.finish("result" in self.header, last)
        if "result" in self.header:
            with self.at(self.header["result"].number):
                _check_result(_header.ranks(self.header["result"].text), playing)
        if self.written.next_title and playing.state.outcome is None:
            self._refuse_title(self.written.next_title[0], playing)

    def _refuse_title(self, line: Line, playing: Playing) -> None:
        """A line after a game that is not over may be its last step, mistyped."""
        advice = Message(
            " This game is not over, so the line is read as a step. If it is the next game's "
            "title, put # before it."
        )
        with self.at(line.number):
            try:
                playing.play(line)
            except (UsageError, NotationError) as error:
                raise UsageError(joined(message_of(error), advice)) from None
            raise UsageError(advice)

    def _comments(self, playing: Playing) -> tuple[Comment, ...]:
        """A step that did nothing is kept as one."""
        idle = [Line(number, f"({text})") for number, text in playing.passed_over]
        comments = []
        for number, text in sorted([*idle, *self.written.comments]):
            step = bisect_right(playing.lines, number)
            comments.append(Comment(step, text, step > 0 and playing.lines[step - 1] == number))
        return tuple(comments)


def _first_word(text: str) -> str:
    return "".join(COLON.sub(" ", text).split()[:1])


def _check_result(stated: tuple[int | str, ...], playing: Playing) -> None:
    outcome = playing.state.outcome
    if outcome is None:
        raise UsageError(Message("A result is given, but the steps stop before the game ends."))
    if stated != outcome.ranks:
        actual = " ".join(map(str, outcome.ranks))
        raise UsageError(
            Message("The steps lead to the result '{actual}', not to this one.", actual=actual)
        )
