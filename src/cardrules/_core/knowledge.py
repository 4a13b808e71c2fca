"""What a seat can work out from its log."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Protocol

from cardrules._core.actions import Action, Forfeit
from cardrules._core.checks import SEAT, within
from cardrules._core.errors import CardRulesError, UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import checked
from cardrules._core.rules import OptionsT, Rules, StateT
from cardrules._core.values import Event, Forfeited, Options, State, TurnKind

Odds = Mapping[str, Mapping[str, float]]


class Knowledge(Protocol):
    """What each game hands over. It may raise anything at a log that no game could give."""

    #: One for each step so far. Where the seat could not tell what was played, it is a guess.
    steps: list[Action]

    @property
    def exact(self) -> bool: ...
    def observe(self, events: tuple[Event, ...], /) -> None: ...
    def history(self, rng: Random) -> list[Action]: ...
    def state(self, rng: Random) -> State: ...
    def odds(self) -> Odds: ...


_IMPOSSIBLE = (CardRulesError, LookupError, ValueError, TypeError, AttributeError, AssertionError)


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
        self._start = rules.start(options)
        self._step = rules.step
        self._turn = rules.turn
        if not isinstance(log, Sequence):
            raise UsageError(f"A log is a sequence of tuples of events, not {quoted(log)}.")
        self.seat = within(SEAT, seat, 0, self._start.options.players - 1)
        self._afresh: Callable[[], Knowledge] = partial(knowledge, self._start.options, self.seat)
        self.knowledge = self._afresh()
        self.log: list[tuple[Event, ...]] = []
        self._forfeit: list[Action] = []  # it shows no card, so a game's knowledge is not told
        #: So many entries, and a state that they may lead to.
        self._proof: tuple[int, State] = (0, self._start)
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
            self.go_back(len(self.log))
            raise self._impossible(len(self.log)) from error
        self.log.append(events)

    def go_back(self, entries: int) -> None:
        log = self.log
        self.log = []
        self._forfeit = []
        self.knowledge = self._afresh()
        self._proof = (0, self._start)
        for events in log[:entries]:
            self.observe(events)

    def check(self) -> None:
        """Find a game that gives this log. Mostly, the last one that was found can be played on."""
        done, state = self._proof
        try:
            steps = self.knowledge.steps[done:] + self._forfeit
            self._replay(done, state, steps[: len(self.log) - done])
        except UsageError:
            self.history(Random(0))

    def state(self, rng: Random) -> State:
        state = self.knowledge.state(checked(rng))
        return self._step(state, self._forfeit[0]).state if self._forfeit else state

    def history(self, rng: Random) -> tuple[Action, ...]:
        rng = checked(rng)
        try:
            history = self.knowledge.history(rng) + self._forfeit
        except _IMPOSSIBLE as error:
            raise self._impossible(self._first_impossible()) from error
        self._replay(0, self._start, history)
        return tuple(history)

    def _replay(self, done: int, state: State, actions: list[Action]) -> None:
        for number, (action, events) in enumerate(zip(actions, self.log[done:], strict=True), done):
            try:
                step = self._step(state, action)
            except CardRulesError as error:
                raise self._impossible(number) from error
            if step.events(self.seat) != events:
                raise self._impossible(number)
            state = step.state
            # A guess at a sealed choice may yet be put right.
            if self._turn(state).kind is not TurnKind.SEALED:
                self._proof = (number + 1, state)

    def _first_impossible(self) -> int:
        def fails(last: int) -> bool:
            knowledge = self._afresh()
            try:
                for events in self.log[: last + 1]:
                    knowledge.observe(events)
                knowledge.history(Random(0))
            except _IMPOSSIBLE:
                return True
            return False

        return bisect_left(range(len(self.log) - 1), True, key=fails)

    def _impossible(self, number: int) -> UsageError:
        return UsageError(
            f"No game with these options gives seat {self.seat} this log: see its entry {number}."
        )
