"""What a seat can work out from its log."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

from cardrules._core.actions import Action
from cardrules._core.checks import game_options, within
from cardrules._core.errors import CardRulesError, UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.luck import checked
from cardrules._core.registry import GAMES, part_of
from cardrules._core.values import Event, Options, State

Odds = Mapping[str, Mapping[str, float]]


class Knowledge(Protocol):
    """What each game hands over. It may raise anything at a log that no game could give."""

    def observe(self, events: tuple[Event, ...]) -> None: ...
    def history(self, rng: Random) -> list[Action]: ...
    def state(self, rng: Random) -> State: ...
    def odds(self) -> Odds: ...


_IMPOSSIBLE = (CardRulesError, LookupError, ValueError, TypeError, AttributeError, AssertionError)


class Beliefs:
    """All that one seat can know, kept up one step at a time. It never sees the true state.

    Samples follow chance's odds given the log, and assume nothing about how the others play.
    """

    def __init__(self, options: Options, seat: int, log: Log = ()) -> None:
        game_options(options)
        if not isinstance(log, Sequence):
            raise UsageError(f"A log is a sequence of tuples of events, not {quoted(log)}.")
        self._seat = within("seat", seat, 0, options.players - 1)
        self._options = options
        self._log: list[tuple[Event, ...]] = []
        self._relearn()
        for events in log:
            self.observe(events)

    def observe(self, events: Sequence[Event]) -> None:
        """Take in the seat's events of the next step."""
        try:
            self._knowledge.observe(events := tuple(events))
        except _IMPOSSIBLE as error:
            self._relearn()
            raise self._impossible(len(self._log)) from error
        self._log.append(events)

    def sample_state(self, rng: Random) -> State:
        """A state that the game may be in."""
        return self._knowledge.state(checked(rng))

    def sample_history(self, rng: Random) -> tuple[Action, ...]:
        """Steps from the start that give this seat this log."""
        game, history = GAMES[self._options.game], self._knowledge.history(checked(rng))
        state = game.start(self._options)
        for number, (action, events) in enumerate(zip(history, self._log, strict=True)):
            try:
                step = game.step(state, action)
            except CardRulesError as error:
                raise self._impossible(number) from error
            if step.events(self._seat) != events:
                raise self._impossible(number)
            state = step.state
        return tuple(history)

    def odds(self) -> Odds:
        """For each card that the seat cannot see whole, the odds of what it is, by its place."""
        return self._knowledge.odds()

    def _relearn(self) -> None:
        knowing = part_of(GAMES[self._options.game], "knowledge")
        self._knowledge: Knowledge = knowing(self._options, self._seat)
        for events in self._log:
            self._knowledge.observe(events)

    def _impossible(self, number: int) -> UsageError:
        return UsageError(
            f"No game with these options gives seat {self._seat} this log: see its entry {number}."
        )
