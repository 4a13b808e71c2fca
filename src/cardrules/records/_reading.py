"""Reading text into records, each replayed as it is read.

`_lines` sorts the text into games. This module reads each game's header, hands its steps to a
`StepReader`, and gives every fault its line.
"""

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
from cardrules.records._lines import COLON, KEYS, GameLines, NumberedLine, decoded, games_in
from cardrules.records._matches import check_follows
from cardrules.records._names import number_in, player_meant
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
from cardrules.records._seat_record import SeatRecord, with_playable
from cardrules.records._seat_step_reader import EarlierLineError, SeatStepReader
from cardrules.records._step_reader import StepReader
from cardrules.records._writing import OPENING_QUOTES
from cardrules.records.games import syntax_of

_MOST_PLAYERS = 8
_LAST_FORMAT_WITH_OLD_DEFAULTS = 2


def loads(
    text: str | bytes, source: str = "<record>", *, encoding: str | None = None
) -> tuple[Record, ...]:
    """Read the games in this text, or in these bytes of a file. `source` names it in errors.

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
    """Read a record from one seat, which has the header `seat:`. Otherwise it is like `loads`."""
    match = read(text, source, encoding)
    seen = tuple(each for each in match if isinstance(each, SeatRecord))
    if len(seen) < len(match):
        raise RecordError(
            os.fspath(source), None, Message("This has no 'seat:' line, so it is a whole record.")
        )
    return seen


def read(text: str | bytes, source: str, encoding: str | None) -> list[Record | SeatRecord]:
    """Read the games in this text or these bytes, whether they are whole or from one seat."""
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
    for lines in games_in(text, source):
        game = _GameReader(source, lines)
        if match and isinstance(match[0], SeatRecord) != ("seat" in lines.header):
            reason = Message("Give 'seat:' in every game of a file, or in none.")
            raise RecordError(source, lines.header["game"].number, reason)
        if "seat" in lines.header:
            match.append(game.seat_record())
        else:
            record, state = game.whole_record(previous)
            match.append(record)
            previous = (record, state)
    return match


class _GameReader:
    """Reads one game's lines. Making one reads the header; the steps are read on demand."""

    def __init__(self, source: str, lines: GameLines) -> None:
        self.source = source
        self.lines = lines
        self.header = header = lines.header
        self.format = None  # if the header does not say
        if "format" in header:  # first, since a newer format may change whatever follows
            with self.blaming(header["format"].number):
                self.format = _header.format_number(header["format"].text)
        if "game" not in header or (lines.steps and lines.steps[0].number < header["game"].number):
            raise self._no_game()
        self.first_line = header["game"].number
        with self.blaming(self.first_line):
            self.game = find_game(_header.game_name(header["game"].text))
        keys = [*KEYS, *self.game.rules.option_names]
        self.given_options = self._options_in_header(keys)
        if lines.steps:
            self._check_is_not_a_key(lines.steps[0], keys)
        self.empty_record = self._empty_record()
        self._check_numbers_are_seats()

    def _options_in_header(self, keys: list[str]) -> dict[str, object]:
        """Read the values of the game's options, and refuse any key that is not among `keys`."""
        options = {}
        for key, (line, value) in self.header.items():
            with self.blaming(line):
                one_of(Message("key"), key, keys)
                if key not in KEYS:
                    options[key] = _header.option_value(value)
        return options

    def _check_is_not_a_key(self, step: NumberedLine, keys: list[str]) -> None:
        """Refuse a step that is really a header line without its colon."""
        word = plain(step.text).split()[0]
        # A step may start with a player's name, and a player may be called anything.
        may_be_a_name = "names" in self.header and word in self.header["names"].text
        if word in keys and not may_be_a_name:
            reason = Message("A colon is missing after {word}.", word=quoted(word))
            raise RecordError(self.source, step.number, reason)

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        """Turn any refusal into a `RecordError` at this line.

        A bad option and an `EarlierLineError` are blamed on their own lines instead.
        """
        try:
            yield
        except IllegalAction as error:
            raise RecordError(self.source, line, message_of(error), error.clause) from None
        except (UsageError, NotationError) as error:
            if isinstance(error, BadValue) and error.name in self.header:
                line = self.header[str(error.name)].number
            if isinstance(error, EarlierLineError):
                line = error.line
            raise RecordError(self.source, line, message_of(error)) from None

    def _no_game(self) -> RecordError:
        """Make the error for lines that do not begin with `game:`."""
        if self.header and "game" not in self.header:
            key, (line, _) = next(iter(self.header.items()))
            missing = Message(
                "The header has no 'game:' line; it begins with {key}.", key=quoted(key)
            )
            return RecordError(self.source, line, joined(missing, suggestion(key, ["game"])))
        if self.lines.steps:
            line, text = self.lines.steps[0]
            reason = Message(
                "Expected a line such as 'game: babakobuta', not {content}.", content=quoted(text)
            )
            return RecordError(self.source, line, reason)
        return RecordError(self.source, 1, Message("There is no game here: the record is empty."))

    def _empty_record(self) -> Record:
        """Make a record with the header's options, names and remarks, and no steps.

        If the header leaves out `players`, it is worked out and added to `given_options`.
        """
        names: list[str] = []
        if "names" in self.header:
            with self.blaming(self.header["names"].number):
                names = _header.names(self.header["names"].text)
        if "players" in self.game.rules.option_names and "players" not in self.given_options:
            players = len(names) or self._players_in_first_step()
            if players and 2 <= players <= _MOST_PLAYERS:
                self.given_options["players"] = players
        with self.blaming(self.first_line):
            empty_record = Record(self.game.options(**self.given_options))
        # These are added one at a time, so that a refusal is blamed on the right line.
        for key, (line, value) in self.header.items():
            with self.blaming(line):
                if key == "names":
                    empty_record = evolve(empty_record, names=tuple(names))
                elif key in REMARKS:
                    empty_record = with_remarks(empty_record, {key: _header.remark(value)})
        return empty_record

    def _players_in_first_step(self) -> int | None:
        """Work out how many play, when the header does not say.

        A position tells. For a deal, it is the count that needs the nearest number of cards.
        """
        if not self.lines.steps:
            return None
        text = self.lines.steps[0].text
        if "seat" in self.header:
            return syntax_of(self.game).players_in(self.game.rules.notation.parts(text))
        with suppress(CardRulesError):
            if isinstance(first := self.game.parse(text), Position):
                return first.players
        cards_dealt = len(text.split()) - 2  # all the words but `* deal`
        misses = {}  # by number of players, how far its deck is from that many cards
        for players in range(2, _MOST_PLAYERS + 1):
            with suppress(UsageError):
                start = self.game.start(self.game.options(**self.given_options, players=players))
                misses[players] = abs(self.game.chance(start).count - cards_dealt)
        return min(misses, key=misses.__getitem__, default=None)

    def whole_record(self, previous: tuple[Record, State] | None) -> tuple[Record, State]:
        """Read a whole game, which must follow the `previous` one. Give it and its last state."""
        if previous:
            with self.blaming(self.first_line):
                check_follows(*previous, self.empty_record)
        reader = self._best_reading()
        record = evolve(self.empty_record, options=reader.state.options, steps=tuple(reader.steps))
        return evolve(record, comments=self._comments(reader)), reader.state

    def _best_reading(self) -> StepReader:
        """Play the steps, with the defaults that the record most likely means.

        Some defaults have changed, and the record's format says which it means. If it has none,
        today's are tried first, and the old ones are taken if they fit the steps better.
        """
        defaults = old_defaults(self.empty_record.options)
        old = {name: value for name, value in defaults.items() if name not in self.given_options}
        if self.format:
            return self._played(old if self.format <= _LAST_FORMAT_WITH_OLD_DEFAULTS else {})
        if not old:
            return self._played({})
        try:
            reader = self._played({})
        except RecordError as error:
            # Only the old default, with no scramble, asks anyone to decline to point.
            if any("no-point" in plain(line.text) for line in self.lines.steps):
                return self._played(old)
            with suppress(RecordError):
                return self._played(old, lenient=False)
            raise error
        if reader.was_lenient:  # the old defaults may need no step to be implied or passed over
            with suppress(RecordError):
                exact = self._played(old, lenient=False)
                if not reader.passed_over or exact.state.outcome:
                    return exact
        return reader

    def _played(self, defaults: dict[str, object], lenient: bool = True) -> StepReader:
        """Play the steps, with these `defaults` for the options that the header leaves out.

        Unless `lenient`, a step that is missing or does nothing is refused.
        """
        reader = StepReader(
            self.game.options(**defaults | self.given_options), self.empty_record.names, lenient
        )
        self._play(reader)
        return reader

    def seat_record(self) -> SeatRecord:
        """Read a game from one seat."""
        reader = SeatStepReader(self.empty_record.options, self.empty_record.names, self._seat())
        try:
            self._play(reader)
        finally:
            # Even if a line was refused: if no deal explains those above it, that is the error.
            with self.blaming(self.first_line):
                steps = reader.whole_game()
        header = evolve(self.empty_record, comments=self._comments(reader))
        return with_playable(SeatRecord(header, reader.seat, tuple(reader.log)), steps)

    def _seat(self) -> int:
        """Read the header's `seat:`, which is a number or a name."""
        line, text = self.header["seat"]
        names, players = self.empty_record.names, self.empty_record.options.players
        number = number_in(text)
        with self.blaming(line):
            if self.format and number is not None and number < players:  # as we write it
                return number
            typed = text.strip()
            if typed.startswith(tuple(OPENING_QUOTES)):  # undo any escapes, but keep it in quotes
                typed = f'"{_header.names(text)[0]}"'
            _, seat = player_meant(typed, [names], players, SEAT)
            return seat

    def _check_numbers_are_seats(self) -> None:
        """Refuse a record in which a step's first number may be either a seat or a player's name.

        That happens if, say, seat 0's player is called "1". There is no doubt if the record has a
        format, as ours do, or if some step starts with a number that is nobody's name.
        """
        seat_named = {number_in(name): seat for seat, name in enumerate(self.empty_record.names)}
        if self.format or all(number in (None, seat) for number, seat in seat_named.items()):
            return
        starts = [(line, number_in(_first_word(text))) for line, text in self.lines.steps]
        numbers = [(line, number) for line, number in starts if number is not None]
        if any(number not in seat_named for _, number in numbers):
            return
        for line, number in numbers:
            if seat_named[number] != number:
                reason = Message(
                    "{number} is a player's name, but a step starts with a seat's number, from 0. "
                    "If these are seats' numbers, add 'format: {format}' to the header.",
                    number=number,
                    format=FORMAT,
                )
                raise RecordError(self.source, line, reason)

    def _play(self, reader: StepReader) -> None:
        """Give the reader every step, and check the stated result."""
        last = self.first_line
        for line in self.lines.steps:
            last = line.number
            with self.blaming(last):
                reader.play(line)
        with self.blaming(last):
            reader.finish("result" in self.header, last)
        if "result" in self.header:
            with self.blaming(self.header["result"].number):
                _check_result(_header.ranks(self.header["result"].text), reader)
        if self.lines.next_title and reader.state.outcome is None:
            self._refuse_title(self.lines.next_title[0], reader)

    def _refuse_title(self, line: NumberedLine, reader: StepReader) -> None:
        """Refuse a line that looked like the next game's title, since this game is not over.

        It may be a last step, mistyped, so it is played to find what is wrong with it.
        """
        advice = Message(
            " This game is not over, so the line is read as a step. If it is the next game's "
            "title, put # before it."
        )
        with self.blaming(line.number):
            try:
                reader.play(line)
            except (UsageError, NotationError) as error:
                raise UsageError(joined(message_of(error), advice)) from None
            raise UsageError(advice)

    def _comments(self, reader: StepReader) -> tuple[Comment, ...]:
        """Place each comment among the steps. A step that did nothing is kept as a comment."""
        idle = [NumberedLine(number, f"({text})") for number, text in reader.passed_over]
        comments = []
        for number, text in sorted([*idle, *self.lines.comments]):
            steps_before = bisect_right(reader.lines, number)
            inline = steps_before > 0 and reader.lines[steps_before - 1] == number
            comments.append(Comment(steps_before, text, inline))
        return tuple(comments)


def _first_word(text: str) -> str:
    return "".join(COLON.sub(" ", text).split()[:1])


def _check_result(stated: tuple[int | str, ...], reader: StepReader) -> None:
    """Refuse a stated result that is not how the steps end."""
    outcome = reader.state.outcome
    if outcome is None:
        raise UsageError(Message("A result is given, but the steps stop before the game ends."))
    if stated != outcome.ranks:
        actual = " ".join(map(str, outcome.ranks))
        raise UsageError(
            Message("The steps lead to the result '{actual}', not to this one.", actual=actual)
        )
