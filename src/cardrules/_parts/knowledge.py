"""What a seat can work out from its log."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Protocol

from cardrules._core.actions import Action, Forfeit
from cardrules._core.checks import within
from cardrules._core.errors import CardRulesError, UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import checked
from cardrules._core.rules import OptionsT, Rules, StateT
from cardrules._core.values import Event, Forfeited, Options, State

Odds = Mapping[str, Mapping[str, float]]


class Knowledge(Protocol):
    """What each game hands over. It may raise anything at a log that no game could give."""

    def observe(self, events: tuple[Event, ...], /) -> None: ...
    def history(self, rng: Random) -> list[Action]: ...
    def state(self, rng: Random) -> State: ...
    def odds(self) -> Odds: ...


_IMPOSSIBLE = (CardRulesError, LookupError, ValueError, TypeError, AttributeError, AssertionError)


class Witness:
    """A seat's log, and the knowledge that follows from it. It refuses a log that cannot be."""

    def __init__(
        self,
        rules: Rules[OptionsT, StateT, str],
        knowledge: Callable[..., Knowledge],
        options: Options,
        seat: int,
        log: Log = (),
    ) -> None:
        self._start, self._step = rules.start(options), rules.step
        if not isinstance(log, Sequence):
            raise UsageError(f"A log is a sequence of tuples of events, not {quoted(log)}.")
        self.seat = within("seat", seat, 0, self._start.options.players - 1)
        self._afresh: Callable[[], Knowledge] = partial(knowledge, self._start.options, self.seat)
        self.knowledge = self._afresh()
        self.log: list[tuple[Event, ...]] = []
        self._forfeit: list[Action] = []  # it shows no card, so a game's knowledge is not told
        for events in log:
            self.observe(events)

    def observe(self, events: Sequence[Event]) -> None:
        try:
            assert not self._forfeit
            match events := tuple(events):
                case (Forfeited(seat), _) if seat < self._start.options.players:
                    self._forfeit.append(Forfeit(seat))
                case _:
                    self.knowledge.observe(events)
        except _IMPOSSIBLE as error:
            self.knowledge = self._afresh()
            for earlier in self.log[: len(self.log) - len(self._forfeit)]:
                self.knowledge.observe(earlier)
            raise self._impossible(len(self.log)) from error
        self.log.append(events)

    def state(self, rng: Random) -> State:
        state = self.knowledge.state(checked(rng))
        return self._step(state, self._forfeit[0]).state if self._forfeit else state

    def history(self, rng: Random) -> tuple[Action, ...]:
        state, rng = self._start, checked(rng)
        try:
            history = self.knowledge.history(rng) + self._forfeit
        except _IMPOSSIBLE as error:
            raise self._impossible(len(self.log) - 1) from error
        for number, (action, events) in enumerate(zip(history, self.log, strict=True)):
            try:
                step = self._step(state, action)
            except CardRulesError as error:
                raise self._impossible(number) from error
            if step.events(self.seat) != events:
                raise self._impossible(number)
            state = step.state
        return tuple(history)

    def _impossible(self, number: int) -> UsageError:
        return UsageError(
            f"No game with these options gives seat {self.seat} this log: see its entry {number}."
        )
