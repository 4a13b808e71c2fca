"""Reading the steps of a whole record, and playing each as it is read.

People write down what happened, and leave out who passed. So when a step is out of turn, the reader
first plays the *implied* steps that would bring its turn.
"""

from collections.abc import Sequence
from contextlib import suppress

from cardrules._core.actions import Action, Parts, PlayerAction, declines
from cardrules._core.errors import IllegalAction, NotationError, UsageError, message_of
from cardrules._core.language import Message, joined, with_names
from cardrules._core.phase import Phase
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.records._lines import NumberedLine
from cardrules.records._step_words import StepSplitter
from cardrules.records.games import syntax_of
from cardrules.records.games._syntax import PASS, ParsedStep


def _is_out_of_turn(refusal: IllegalAction) -> bool:
    return refusal.clause.startswith("turn.")


class StepReader:
    """Reads and plays the steps of one game. Unless `lenient`, every step must be written."""

    from_one_seat = False

    def __init__(self, options: Options, names: Sequence[str], lenient: bool = True) -> None:
        self.game = find_game(options.game)
        self.names = tuple(names)
        self.lenient = lenient
        self.state: Phase = self.game.start(options)
        self.steps: list[Action] = []
        self.lines: list[int] = []  # for each step, the line that has it or implies it
        self.passed_over: list[NumberedLine] = []  # the lines whose steps did nothing
        self.was_lenient = False  # whether any step was implied or passed over
        self._splitter = StepSplitter(self.game, names, from_one_seat=self.from_one_seat)
        #: The state before the previous line was played, and that line's number.
        self._earlier: tuple[Phase, int] | None = None

    def play(self, line: NumberedLine) -> None:
        """Read the next line and play it. If it is refused, the reason gains names and advice."""
        before = self.state
        parts = self._splitter.parts(line.text)
        try:
            self._play(line, parts)
        except IllegalAction as refusal:
            reason = with_names(message_of(refusal), self.names)
            advice = self._advice(parts, refusal)
            raise IllegalAction(refusal.clause, joined(reason, advice)) from None
        self._earlier = (before, line.number)

    def finish(self, must_end: bool, line: int) -> None:
        """Play the steps that are implied after the last `line`, if the game `must_end`.

        It must if the header gives a result.
        """
        while must_end and self.lenient and (step := self._implied_step(self.state)):
            self._keep(step, self._after(step), line)
            self.was_lenient = True

    def _play(self, line: NumberedLine, parts: Parts) -> None:
        """Play a line's step, whose words are `parts`.

        While it is out of turn, play an implied step and try again. Those are kept only if the
        line's own step is legal in the end. A harmless step is passed over instead.
        """
        state = self.state
        implied: list[tuple[ParsedStep, Phase]] = []
        refusals: list[IllegalAction] = []
        while True:
            try:
                step = self._read(state, parts)
                after = self._after(step)
                break
            except IllegalAction as refusal:
                refusals.append(refusal)
                if not self.lenient:
                    raise
                if self._is_harmless(state, parts):
                    self.passed_over.append(line)
                    self.was_lenient = True
                    return
                if not _is_out_of_turn(refusal):
                    raise
                if (left_out := self._implied_step(state)) is None:
                    # Say what is awaited after the implied steps, unless they end the game.
                    first, latest = refusals[0], refusals[-1]
                    raise (first if state.outcome else latest) from None
                state = self._after(left_out)
                implied.append((left_out, state))
        self.was_lenient |= bool(implied)
        for left_out, state in implied:
            self._keep(left_out, state, line.number)
        self._keep(step, after, line.number)

    def _read(self, state: Phase, parts: Parts) -> ParsedStep:
        """Make the step that these words mean in this state."""
        return ParsedStep(state, self.game.rules.notation.action(self._without_pass(state, parts)))

    def _after(self, step: ParsedStep) -> Phase:
        """Give the state that a step leads to, without keeping it."""
        after: Phase = self.game.apply(step.state, step.action)
        return after

    def _keep(self, step: ParsedStep, after: Phase, line: int) -> None:
        """Add a step to the game."""
        self.state = after
        self.steps.append(step.action)
        self.lines.append(line)

    def _implied_step(self, state: Phase) -> ParsedStep | None:
        """Give the next step, if it is one that a record may leave out."""
        action = self._first_pass(state, state.seats)
        return ParsedStep(state, action) if action else None

    def _first_pass(self, state: Phase, seats: Sequence[int]) -> PlayerAction | None:
        """Give the pass of the first of these seats that may pass, if any may."""
        for seat in seats:
            legal = self.game.legal_actions(state, seat)
            if legal and declines(legal[-1]):  # a pass is always listed last
                return legal[-1]
        return None

    def _without_pass(self, state: Phase, parts: Parts) -> Parts:
        """Replace the word `pass` in a line with the verb that declines, such as `no-point`."""
        match parts:
            case [[int(seat), word], *rest] if word == PASS:
                if seat in state.seats and (action := self._first_pass(state, [seat])):
                    return [[seat, action.verb], *rest]
                raise IllegalAction("turn.wrong-step", "There is nothing for that seat to decline.")
        return parts

    def _is_harmless(self, state: Phase, parts: Parts) -> bool:
        """Say whether a refused step is one that people make, and that does nothing."""
        try:
            # A seat's record may add what was seen after the seat, the verb and its word.
            action = self.game.rules.notation.action([parts[0][:3]])
        except NotationError:
            return False
        return syntax_of(self.game).is_harmless(state, action)

    def _advice(self, parts: Parts, refusal: IllegalAction) -> Message | str:
        """Suggest moving a refused step up by a line, if it would have been legal there."""
        if self._earlier is None or not _is_out_of_turn(refusal):
            return ""
        state, number = self._earlier
        with suppress(IllegalAction, UsageError):
            step = self._read(state, parts)
            if step.action.verb != self.steps[-1].verb:  # not a rival answer to the same question
                self._after(step)  # raises if it is illegal there too
                return Message(
                    " If it happened before line {number}, or at the same moment, write it above "
                    "that line.",
                    number=number,
                )
        return ""
