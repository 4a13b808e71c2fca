"""The bots, for any game."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random
from typing import Any, Protocol

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.knowledge import Beliefs
from cardrules._core.luck import checked, pick
from cardrules._core.registry import GAMES
from cardrules._core.tactics import Failings, Playout, tactics_of
from cardrules._core.values import Event, View


class Bot(Protocol):
    """A player. It is given only what its seat may know, so it cannot cheat."""

    def choose(
        self, view: Any, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """One of `legal`. Take any randomness from `rng`, so that games can be repeated."""


class RandomBot:
    """Plays any legal action."""

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """Each is as likely as any other."""
        return pick(checked(rng), _some(legal))


class GreedyBot:
    """Counts cards, and follows rules of thumb that look one move ahead."""

    def __init__(self, failings: Failings | None = None) -> None:
        if not isinstance(failings, Failings | None):
            raise UsageError(f"Expected Failings, not {quoted(failings)}.")
        self._failings = failings or Failings()
        self._memory = _Memory()

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """The best by rule of thumb."""
        if len(_some(legal)) == 1:
            return legal[0]
        if not isinstance(view, View):
            raise UsageError(f"Expected a view, not {quoted(view)}.")
        tactics = tactics_of(GAMES[view.options.game])
        beliefs = (
            None
            if checked(rng).random() < self._failings.forgetting
            else self._memory.of(view, log)
        )
        view = tactics.misread(view, self._failings, rng)
        ranked = tactics.ranked(view, beliefs and beliefs._knowledge, legal)
        if beliefs is None or len(ranked) == 1:
            return ranked[0]
        return self._best_of(ranked, view, log, beliefs, rng)

    def _best_of(
        self, ranked: Sequence[PlayerAction], view: View, log: Log, beliefs: Beliefs, rng: Random
    ) -> PlayerAction:
        return ranked[0]


class SearchBot(GreedyBot):
    """Tries its likelier moves in games sampled from its beliefs, and plays each to the end.

    `simulations` is its budget for a move. The default takes about a tenth of a second.
    """

    def __init__(self, failings: Failings | None = None, *, simulations: int | None = None) -> None:
        super().__init__(failings)
        self._simulations = (
            simulations if simulations is None else within("simulations", simulations, 1)
        )

    def _best_of(
        self, ranked: Sequence[PlayerAction], view: View, log: Log, beliefs: Beliefs, rng: Random
    ) -> PlayerAction:
        tactics = tactics_of(GAMES[view.options.game])
        budget = self._simulations or tactics.simulations * 2 // view.options.players
        return _by_halving(ranked, beliefs, tactics.playouts(view, log), budget, rng)


def _some(legal: Sequence[PlayerAction]) -> Sequence[PlayerAction]:
    if not legal:
        raise UsageError("This seat has no legal action: it is not being asked.")
    return legal


#: The wins that a move must make up for each place that it stands below the rule of thumb's best.
_HEAD_START = 1.0


def _by_halving(
    ranked: Sequence[PlayerAction], beliefs: Beliefs, playout: Playout, budget: int, rng: Random
) -> PlayerAction:
    """Sequential halving. All moves meet the same worlds and the same luck, which cancels noise."""
    totals = {action: -_HEAD_START * place for place, action in enumerate(ranked)}
    left, luck = list(ranked), Random(0)
    for rounds in range(ceil(log2(len(left))), 0, -1):
        worlds = budget // rounds // len(left)
        budget -= worlds * len(left)
        for _ in range(worlds):
            state, seed = beliefs.sample_state(rng), int(rng.random() * 2**32)
            for action in left:
                luck.seed(seed)
                totals[action] += playout(state, action, luck)
        left = sorted(left, key=totals.__getitem__, reverse=True)[: ceil(len(left) / 2)]
    return left[0]


class _Memory:
    """Beliefs that keep up with a log, and start afresh if it is another game's or was undone."""

    def __init__(self) -> None:
        self.whose: object = None
        self.log: list[tuple[Event, ...]] = []

    def of(self, view: View, log: Log) -> Beliefs:
        if view.seat is None:
            raise UsageError("A bot needs a seat's view, not an onlooker's.")
        if self.whose != (view.options, view.seat) or list(log[: len(self.log)]) != self.log:
            self.whose, self.log = (view.options, view.seat), []
            self.beliefs = Beliefs(view.options, view.seat)
        for events in log[len(self.log) :]:
            self.beliefs.observe(events)
            self.log.append(events)
        return self.beliefs
