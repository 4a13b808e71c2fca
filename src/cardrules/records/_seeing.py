"""Playing the lines of a record from one seat, and checking that some deal explains them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from random import Random

from cardrules._core.actions import Forfeit, Parts
from cardrules._core.errors import UsageError, quoted
from cardrules._core.knowledge import CheckedKnowledge
from cardrules._core.language import Message
from cardrules._core.phase import Phase
from cardrules._core.values import Event, Options, TurnKind
from cardrules.records._lines import Line
from cardrules.records._playing import Playing
from cardrules.records._writing import BEFORE
from cardrules.records.games import jotting_of
from cardrules.records.games._jotting import PASS, Jot, one_too_many, spaced


class AtLine(UsageError):
    """A fault of an earlier line than the one that brought it to light."""

    def __init__(self, message: Message, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Seeing(Playing):
    """`state` is a shadow, and `steps` have stand-ins. Only `log` is true."""

    is_one_seats = True

    def __init__(self, options: Options, names: Sequence[str], seat: int) -> None:
        super().__init__(options, names)
        self.seat = seat
        self.jotter = jotting_of(self.game).jotter(options, seat)
        self.log: list[tuple[Event, ...]] = []
        self._sightings: list[Sequence[tuple[str, str]]] = []  # by entry of the log
        self._was_sealed: list[bool] = []  # by entry: whether a sealed turn went on after it
        self._lacking: AtLine | None = None
        self._stopped = False

    def _play(self, line: Line, parts: Parts) -> None:
        match parts[0]:
            case ["*", word, verb] if word == BEFORE:
                self._catch_up(line.number, until=verb)
                self._stopped = True
                return
            case ["*", "forfeit", *_] if not self._stopped:
                self._catch_up(line.number)
        super()._play(line, parts)

    def _catch_up(self, line: int, until: object = None) -> None:
        while (step := self.jotter.unseen_step(self.state)) and step.verb != until:
            self.keep(Jot(self.state, step), self.game.apply(self.state, step), line)

    def finish(self, must_end: bool, line: int) -> None:
        if not self._stopped:
            self._catch_up(line)
        super().finish(must_end, line)

    def jot(self, state: Phase, parts: Parts) -> Jot:
        return self.jotter.read(state, self.unpassed(state, parts))

    def silence(self, state: Phase) -> Jot | None:
        if step := self.jotter.unseen_step(state):
            return Jot(state, step)
        for action in self.declinings(state, state.seats):
            return self.jot(state, self.notation.parts(str(action)))
        return None

    def keep(self, jot: Jot, after: Phase, line: int) -> None:
        if jot.lacking and not self._lacking:
            self._lacking = AtLine(jot.lacking, line)
        if (
            self._lacking
            and after.kind is not TurnKind.SEALED
            and not isinstance(jot.action, Forfeit)
        ):
            raise self._lacking
        super().keep(jot, after, line)
        self._sightings.append(jot.sightings)
        self.log.append(self.game.step(jot.shadow, jot.action).events(self.seat))
        self._was_sealed.append(jot.shadow.kind is after.kind is TurnKind.SEALED)
        self.jotter.note(self.log[-1])
        if jot.later:
            if not any(self.declinings(after, after.seats)):
                words = ", ".join(spaced(*part) for part in jot.later)
                raise UsageError(
                    Message("This step shows nothing like {words}.", words=quoted(words))
                )
            silence = self.jot(after, [[after.seats[0], PASS], *jot.later])
            self.keep(silence, self.game.apply(silence.shadow, silence.action), line)

    def check_possible(self) -> None:
        """One pass over the log, unless it is impossible: then we search for where it became so."""
        if self._is_possible(len(self.log)):
            return
        entry = bisect_left(
            range(len(self.log)), True, key=lambda at: not self._is_possible(at + 1)
        )
        begin = entry
        while begin and self._was_sealed[begin - 1]:
            begin -= 1  # sealed choices show together
        odds = self._knowledge(begin).knowledge.odds()
        deck = Counter(jotting_of(self.game).deck(self.state.options))
        sure = Counter(card for each in odds.values() for card in each if each[card] > 1 - 1e-9)
        sighted = [at for at in range(begin, entry + 1) if self._sightings[at]]
        for at in sighted:
            for place, card in self._sightings[at]:
                if place in odds and not odds[place].get(card):
                    if card in deck and sure[card] >= deck[card]:
                        raise AtLine(one_too_many(card, deck[card]), self.lines[at])
                    reason = Message("By the lines above, that card cannot be '{card}'.", card=card)
                    raise AtLine(reason, self.lines[at])
        reason = Message("No deal explains this line together with those above it.")
        raise AtLine(reason, self.lines[sighted[-1] if sighted else entry])

    def _knowledge(self, entries: int) -> CheckedKnowledge:
        rules, knowledge = self.game.rules, self.game.knowledge
        return CheckedKnowledge(rules, knowledge, self.state.options, self.seat, self.log[:entries])

    def _is_possible(self, entries: int) -> bool:
        try:
            self._knowledge(entries).history(Random(0))
        except UsageError:
            return False
        return True
