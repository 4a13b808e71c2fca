"""Reading the steps of a record from one seat, and checking that some deal explains them.

The words of its lines are each game's own, in `games`.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from random import Random

from cardrules._core.actions import Action, Forfeit, Parts
from cardrules._core.errors import UsageError, quoted
from cardrules._core.knowledge import CheckedKnowledge
from cardrules._core.language import Message
from cardrules._core.notation import written
from cardrules._core.phase import Phase
from cardrules._core.values import Event, Options, TurnKind
from cardrules.records._lines import NumberedLine
from cardrules.records._step_reader import StepReader
from cardrules.records.games import syntax_of
from cardrules.records.games._syntax import BEFORE, PASS, CardSeen, ParsedStep, one_too_many

_CERTAIN = 1 - 1e-9  # a probability of 1, but for rounding


class EarlierLineError(UsageError):
    """A fault of an earlier line than the one that brought it to light."""

    def __init__(self, message: Message, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class SeatStepReader(StepReader):
    """Reads one game from one seat, and builds that seat's `log`.

    Only the log is true: `state` and `steps` have stand-ins. Besides passes, the steps of chance
    that the seat cannot see are implied too.
    """

    from_one_seat = True

    def __init__(self, options: Options, names: Sequence[str], seat: int) -> None:
        super().__init__(options, names)
        self.seat = seat
        self.log: list[tuple[Event, ...]] = []
        self._syntax = syntax_of(self.game)
        self._reader = self._syntax.reader(options, seat)
        self._cards_seen: list[Sequence[CardSeen]] = []  # by entry of the log
        self._was_sealed: list[bool] = []  # by entry: whether a sealed turn went on after it
        self._missing: EarlierLineError | None = None  # raised once the sealed turn is over
        self._stopped = False  # whether a `* before` line has come

    def finish(self, must_end: bool, line: int) -> None:
        """Play the unseen steps that follow the last line, and any that a result implies."""
        if not self._stopped:
            self._play_unseen_steps(line)
        super().finish(must_end, line)

    def _play(self, line: NumberedLine, parts: Parts) -> None:
        """Play a line's step, or a `* before` line, which says where the unseen steps stop."""
        match parts[0]:
            case ["*", word, verb] if word == BEFORE:
                self._play_unseen_steps(line.number, until=verb)
                self._stopped = True
                return
            # A forfeit is never out of turn, so nothing would be implied before it.
            case ["*", "forfeit", *_] if not self._stopped:
                self._play_unseen_steps(line.number)
        super()._play(line, parts)

    def _play_unseen_steps(self, line: int, until: int | str | None = None) -> None:
        """Play chance for as long as the seat sees nothing of it, or until this verb is due."""
        while (action := self._syntax.unseen_step(self.state, self.seat)) and action.verb != until:
            step = ParsedStep(self.state, action)
            self._keep(step, self._after(step), line)

    def _read(self, state: Phase, parts: Parts) -> ParsedStep:
        return self._reader.read(state, self._without_pass(state, parts))

    def _implied_step(self, state: Phase) -> ParsedStep | None:
        """Give the next step, if it is one of chance's that the seat cannot see, or a pass."""
        if action := self._syntax.unseen_step(state, self.seat):
            return ParsedStep(state, action)
        if action := self._first_pass(state, state.seats):
            # Even a pass may show cards, which the game's reader then asks for.
            return self._reader.read(state, [[action.seat, action.verb]])
        return None

    def _keep(self, step: ParsedStep, after: Phase, line: int) -> None:
        """Add a step to the game and its events to the log. `after` is the state that it leads to.

        A line that left out something seen is refused here, once any sealed turn is over. One that
        tells of more than its step showed implies a pass, which is played next to show the rest.
        """
        if step.missing and not self._missing:
            self._missing = EarlierLineError(step.missing, line)
        may_wait = after.kind is TurnKind.SEALED or isinstance(step.action, Forfeit)
        if self._missing and not may_wait:
            raise self._missing
        super()._keep(step, after, line)
        self._cards_seen.append(step.cards_seen)
        self.log.append(self.game.step(step.state, step.action).events(self.seat))
        self._was_sealed.append(step.state.kind is after.kind is TurnKind.SEALED)
        self._reader.note(self.log[-1])
        if step.after_pass:
            if self._first_pass(after, after.seats) is None:
                words = quoted(written(step.after_pass))
                raise UsageError(Message("This step shows nothing like {words}.", words=words))
            left_out = self._read(after, [[after.seats[0], PASS], *step.after_pass])
            self._keep(left_out, self._after(left_out), line)

    def whole_game(self) -> tuple[Action, ...]:
        """Find the steps of a game that gives the log, or refuse the first impossible line."""
        steps = self._history(len(self.log))
        if steps is None:
            raise self._why_impossible()
        return steps

    def _why_impossible(self) -> EarlierLineError:
        """Find the entry at which the log became impossible, and if we can, the card at fault."""
        entry = bisect_left(  # the first that leaves no history
            range(len(self.log)), True, key=lambda at: self._history(at + 1) is None
        )
        begin = entry
        while begin and self._was_sealed[begin - 1]:
            begin -= 1  # sealed choices show together
        odds = self._knowledge(begin).knowledge.odds()
        deck = Counter(self._syntax.deck(self.state.options))
        located = Counter(card for each in odds.values() for card in each if each[card] > _CERTAIN)
        entries_with_cards = [at for at in range(begin, entry + 1) if self._cards_seen[at]]
        for at in entries_with_cards:
            for place, card in self._cards_seen[at]:
                if place in odds and not odds[place].get(card):
                    if card in deck and located[card] >= deck[card]:  # every copy is elsewhere
                        return EarlierLineError(one_too_many(card, deck[card]), self.lines[at])
                    reason = Message("By the lines above, that card cannot be '{card}'.", card=card)
                    return EarlierLineError(reason, self.lines[at])
        reason = Message("No deal explains this line together with those above it.")
        blamed = entries_with_cards[-1] if entries_with_cards else entry
        return EarlierLineError(reason, self.lines[blamed])

    def _knowledge(self, entries: int) -> CheckedKnowledge:
        """Give what the seat knew after so many entries of the log."""
        rules, knowledge = self.game.rules, self.game.knowledge
        return CheckedKnowledge(rules, knowledge, self.state.options, self.seat, self.log[:entries])

    def _history(self, entries: int) -> tuple[Action, ...] | None:
        """Find steps that give so many entries of the log, if any do."""
        try:
            return self._knowledge(entries).history(Random(0))
        except UsageError:
            return None
