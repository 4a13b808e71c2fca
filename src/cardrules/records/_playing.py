"""Playing a record's lines as people write them: with names for seats, and silences left out."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardrules._core.actions import Action, Parts, declines
from cardrules._core.errors import IllegalAction, NotationError, UsageError, message_of
from cardrules._core.language import Message, joined, with_names
from cardrules._core.notation import plain
from cardrules._core.phase import Phase
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.records._lines import Line
from cardrules.records._names import seat_called, spelling
from cardrules.records.games import jotting_of
from cardrules.records.games._jotting import PASS, Jot, spaced

_GAPS = " ,、:"
_PIECE = re.compile(f"[{_GAPS}]|[^{_GAPS}]+")
_NOTHING = "(?!)"  # a pattern that never matches


class Playing:
    """One game of a whole record."""

    is_one_seats = False

    def __init__(self, options: Options, names: Sequence[str], lenient: bool = True) -> None:
        self.game = find_game(options.game)
        self.notation = self.game.rules.notation
        self.names = tuple(names)
        self._spellings = [*map(spelling, names)]
        words = [name for name in self._spellings if name and not name.isdigit() and name != "*"]
        longest_first = map(re.escape, sorted(words, key=len, reverse=True))
        self._any_name = re.compile(f"(?:{'|'.join(longest_first) or _NOTHING})(?=[{_GAPS}]|$)")
        self.lenient = lenient
        self.state: Phase = self.game.start(options)
        self.steps: list[Action] = []
        self.lines: list[int] = []  # for each step, the line that has it or implies it
        self.passed_over: list[Line] = []
        self.took_liberties = False
        self._earlier: tuple[Phase, int] | None = None  # the last line's state and number

    def play(self, line: Line) -> None:
        before = self.state
        try:
            self._play(line, self.parts(line.text))
        except IllegalAction as refusal:
            reason = joined(
                with_names(message_of(refusal), self.names), self._advice(line, refusal)
            )
            raise IllegalAction(refusal.clause, reason) from None
        self._earlier = (before, line.number)

    def _play(self, line: Line, parts: Parts) -> None:
        """If the step is out of turn, first play the silences that would bring its turn."""
        state = self.state
        silences: list[tuple[Jot, Phase]] = []
        refusals: list[IllegalAction] = []
        while True:
            try:
                jot = self.jot(state, parts)
                after = self.game.apply(jot.shadow, jot.action)
                break
            except IllegalAction as refusal:
                refusals.append(refusal)
                if not self.lenient:
                    raise
                if self._is_harmless(state, parts):
                    self.passed_over.append(line)
                    self.took_liberties = True
                    return
                if not refusal.clause.startswith("turn."):
                    raise
                if (silence := self.silence(state)) is None:
                    # Say what is awaited once the silences are played, unless they end the game.
                    raise refusals[0 if state.outcome else -1] from None
                state = self.game.apply(silence.shadow, silence.action)
                silences.append((silence, state))
        self.took_liberties |= bool(silences)
        for each in (*silences, (jot, after)):
            self.keep(*each, line.number)

    def finish(self, must_end: bool, line: int) -> None:
        """A stated result shows that the last silences happened."""
        while must_end and self.lenient and (silence := self.silence(self.state)):
            self.keep(silence, self.game.apply(silence.shadow, silence.action), line)
            self.took_liberties = True

    def keep(self, jot: Jot, after: Phase, line: int) -> None:
        self.state = after
        self.steps.append(jot.action)
        self.lines.append(line)

    def jot(self, state: Phase, parts: Parts) -> Jot:
        parts = self.unpassed(state, parts)
        return Jot(state, self.game.parse(", ".join(spaced(*part) for part in parts)))

    def silence(self, state: Phase) -> Jot | None:
        return next((Jot(state, each) for each in self.declinings(state, state.seats)), None)

    def declinings(self, state: Phase, seats: Sequence[int]) -> Iterator[Action]:
        for seat in seats:
            yield from filter(declines, self.game.legal_actions(state, seat)[-1:])

    def unpassed(self, state: Phase, parts: Parts) -> Parts:
        """`pass` declines whatever is asked."""
        match parts:
            case [[int(seat), word], *rest] if word == PASS:
                for action in self.declinings(state, [seat] if seat in state.seats else []):
                    return [[seat, action.verb], *rest]
                raise IllegalAction("turn.wrong-step", "There is nothing for that seat to decline.")
        return parts

    def _is_harmless(self, state: Phase, parts: Parts) -> bool:
        with suppress(NotationError):
            return jotting_of(self.game).is_harmless(state, self.game.parse(spaced(*parts[0][:3])))
        return False

    def _advice(self, line: Line, refusal: IllegalAction) -> Message | str:
        if self._earlier is None or not refusal.clause.startswith("turn."):
            return ""
        state, number = self._earlier
        with suppress(IllegalAction, UsageError):
            jot = self.jot(state, self.parts(line.text))
            if jot.action.verb != self.steps[-1].verb:
                self.game.apply(jot.shadow, jot.action)
                return Message(
                    " If it happened before line {number}, or at the same moment, write it above "
                    "that line.",
                    number=number,
                )
        return ""

    def parts(self, text: str) -> Parts:
        text = re.sub(r"^\s*\*(?=\w)", "* ", plain(text))
        if self.names:
            text = self._with_numbers(text)
        return self.notation.parts(re.sub(r"^\s*(\S+?)\s*:", r"\1 ", text))

    def _with_numbers(self, text: str) -> str:
        """Put a seat's number for each name that stands where a seat can.

        Elsewhere it is left alone, since a player may be called Red, or Rest.
        """
        text = " ".join(text.split())
        if not self._any_name.search(text):
            return text
        parts: Parts = [[]]
        pieces = []
        at = 0
        while piece := _PIECE.match(text, at):
            is_a_seat = parts == [[]] or jotting_of(self.game).is_seat_next(
                parts, self.is_one_seats
            )
            name = self._any_name.match(text, at) if is_a_seat else None
            word = str(seat_called(name[0], self._spellings)) if name else piece[0]
            if word in ",、":
                parts.append([])
            elif word not in " :":
                parts[-1] += self.notation.parts(word)[0]
            pieces.append(word)
            at = (name or piece).end()
        return "".join(pieces)
