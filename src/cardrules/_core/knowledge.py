"""What a seat can work out from its log, in any game.

Each game's `_beliefs` package does the working out. This module says what it must provide, and
stands between it and a log that may come from anyone.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Protocol

from cardrules._core.actions import Action, Forfeit
from cardrules._core.checks import SEAT, within
from cardrules._core.errors import IllegalAction, UsageError, quoted
from cardrules._core.event_types import event_predicate
from cardrules._core.game import Log
from cardrules._core.randomness import check_rng
from cardrules._core.rules import OptionsT, Rules, StateT
from cardrules._core.values import Event, Forfeited, Options, State, TurnKind

#: By a hidden card's place, the probability of each kind of card.
Odds = Mapping[str, Mapping[str, float]]


class ImpossibleLog(UsageError):
    """What a game's `Knowledge` raises at a log that no game could give."""

    __module__ = "cardrules.bots"

    def __init__(self, message: str = "No deal of these cards gives this log.") -> None:
        super().__init__(message)


def possible_only_if(condition: bool) -> None:
    """Raise `ImpossibleLog` unless this holds."""
    if not condition:
        raise ImpossibleLog


#: A game's knowledge refuses a log itself, or lets the rules refuse a step or a word of one.
#: Any other error is a bug of ours, and must be seen as one.
_REFUSALS = (ImpossibleLog, IllegalAction, UsageError)
_ENTRY_TYPES = (tuple, Sequence, Iterator)  # a tuple first, since it is the quickest to recognise


class Knowledge(Protocol):
    """What one seat has worked out from its log so far. Each game has a class for it.

    It is given only well-typed events of its own game. It need not notice that a log is impossible,
    but if it does, it raises `ImpossibleLog` or a refusal of the rules, and is of no further use.
    """

    #: The union of the game's event classes.
    any_event: object
    #: One for each step so far. Where the seat could not tell what was played, it is a guess.
    steps: list[Action]

    @property
    def exact(self) -> bool:
        """Whether the odds are exact, and not estimates."""

    def observe(self, events: tuple[Event, ...], /) -> None:
        """Take in the seat's events of the next step."""

    def history(self, rng: Random) -> list[Action]:
        """Draw a whole history that gives the log, at chance's odds."""

    def state(self, rng: Random) -> State:
        """Draw a state that the game may be in, at chance's odds."""

    def odds(self) -> Odds:
        """Give the odds of what each hidden card is."""


class CheckedKnowledge:
    """A seat's log, and the knowledge that follows from it.

    `observe` refuses a log that makes no sense to the game's knowledge, which is quick. `check` and
    `history` refuse every log that cannot be.
    """

    def __init__(
        self,
        rules: Rules[OptionsT, StateT, str],
        knowledge: Callable[..., Knowledge],
        options: Options,
        seat: int,
        log: Log = (),
    ) -> None:
        """Take in the log so far. `knowledge` makes a `Knowledge` from options and a seat."""
        self._start = rules.start(options)
        self._step = rules.step
        self._turn = rules.turn
        if not isinstance(log, Sequence):
            raise UsageError(f"A log is a sequence of tuples of events, not {quoted(log)}.")
        self.seat = within(SEAT, seat, 0, self._start.options.players - 1)
        self._new_knowledge: Callable[[], Knowledge] = partial(
            knowledge, self._start.options, self.seat
        )
        self.knowledge = self._new_knowledge()
        self.log: list[tuple[Event, ...]] = []
        #: The forfeit that ended the log, if any. It shows no card, so `knowledge` is not told.
        self._forfeit: list[Action] = []
        #: How many entries are known to be possible, and a state that they may lead to.
        self._checked: tuple[int, State] = (0, self._start)
        for events in log:
            self.observe(events)

    def observe(self, events: Sequence[Event]) -> None:
        """Take in the seat's events of the next step. If they are refused, nothing is changed."""
        if not isinstance(events, _ENTRY_TYPES):
            raise self._impossible(len(self.log))
        events = tuple(events)
        if not all(map(event_predicate(self.knowledge.any_event), events)):
            raise self._impossible(len(self.log))
        self.observe_typed(events)

    def observe_typed(self, events: tuple[Event, ...]) -> None:
        """Do as `observe` does, for events that are known to be well typed and of this game."""
        if self._forfeit:
            raise self._impossible(len(self.log))
        try:
            match events:
                case (Forfeited(seat), _ended) if seat < self._start.options.players:
                    self._forfeit.append(Forfeit(seat))
                case _:
                    self.knowledge.observe(events)
        except _REFUSALS as error:
            self.go_back(len(self.log))  # a refusal spoils the knowledge, so build it again
            raise self._impossible(len(self.log)) from error
        self.log.append(events)

    def go_back(self, entries: int) -> None:
        """Forget all but the first so many entries of the log."""
        log = self.log
        self.log = []
        self._forfeit = []
        self.knowledge = self._new_knowledge()
        self._checked = (0, self._start)
        for events in log[:entries]:
            self.observe(events)

    def check(self) -> None:
        """Refuse the log unless some game gives it.

        It first plays the new steps on from the last state that was checked, which is quick. That
        state holds guesses, so if this fails it draws a whole history, which settles the matter.
        """
        done, state = self._checked
        try:
            steps = self.knowledge.steps[done:] + self._forfeit
            self._replay(done, state, steps[: len(self.log) - done])
        except UsageError:
            self.history(Random(0))

    def state(self, rng: Random) -> State:
        """Draw a state that the game may be in, at chance's odds."""
        state = self.knowledge.state(check_rng(rng))
        return self._step(state, self._forfeit[0]).state if self._forfeit else state

    def history(self, rng: Random) -> tuple[Action, ...]:
        """Draw a whole history at chance's odds, and check that it gives the log."""
        rng = check_rng(rng)
        try:
            history = self.knowledge.history(rng) + self._forfeit
        except _REFUSALS as error:
            raise self._impossible(self._first_impossible()) from error
        self._replay(0, self._start, history)
        return tuple(history)

    def _replay(self, done: int, state: State, actions: list[Action]) -> None:
        """Check that these actions give the rest of the log, and note in `_checked` how far.

        `state` is the one after the first `done` entries. The first entry that differs is refused.
        """
        for number, (action, events) in enumerate(zip(actions, self.log[done:], strict=True), done):
            try:
                step = self._step(state, action)
            except _REFUSALS as error:
                raise self._impossible(number) from error
            if step.events(self.seat) != events:
                raise self._impossible(number)
            state = step.state
            # In a sealed turn, others' choices are guesses that a later entry may correct.
            if self._turn(state).kind is not TurnKind.SEALED:
                self._checked = (number + 1, state)

    def _first_impossible(self) -> int:
        """Find by bisection the first entry after which no history can be drawn."""

        def fails_by(last: int) -> bool:
            knowledge = self._new_knowledge()
            try:
                for events in self.log[: last + 1]:
                    knowledge.observe(events)
                knowledge.history(Random(0))
            except _REFUSALS:
                return True
            return False

        # The whole log is known to fail, so its last entry need not be tried.
        return bisect_left(range(len(self.log) - 1), True, key=fails_by)

    def _impossible(self, number: int) -> UsageError:
        return UsageError(
            f"No game with these options gives seat {self.seat} this log: see its entry {number}."
        )
