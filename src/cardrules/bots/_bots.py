"""The bots, for any game."""

from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any, Protocol

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge, Knowledge
from cardrules._core.randomness import checked, pick
from cardrules._core.values import Event, View
from cardrules.bots._asking import AnyTactics, some, tactics_for, witness_of
from cardrules.bots._scores import best_first
from cardrules.bots.games._tactics import PATIENCE, Failings

_RESTLESS = 4  # calls of a standoff
_TOSS = 0.2  # at each call: small, so that it hardly matters who is asked first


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
        return pick(checked(rng), some(legal))


class GreedyBot:
    """Counts cards, and follows rules of thumb that look one move ahead."""

    _patience: float = PATIENCE

    def __init__(self, failings: Failings | None = None) -> None:
        if not isinstance(failings, Failings | None):
            raise UsageError(f"Expected Failings, not {quoted(failings)}.")
        self._failings = failings or Failings()
        self._memory = _Memory()

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """The best by its lights."""
        if len(some(legal)) == 1:
            return legal[0]
        tactics = tactics_for(view, log, legal)
        failings = self._failings
        forgets = checked(rng).random() < failings.forgetting
        knowledge = None if forgets else self._memory.of(view, log).knowledge
        view = tactics.misread(view, failings, rng)
        ending = [move for move in legal if tactics.gives_in(move)]
        if knowledge and ending and (lasted := tactics.standoff(knowledge)):
            if failings.impatience:
                gives_in = lasted >= _RESTLESS and rng.random() < failings.impatience
            else:
                gives_in = lasted >= self._patience
            if gives_in:
                return ending[0]
        return self._best(tactics, view, knowledge, legal, rng)

    def _best(
        self,
        tactics: AnyTactics,
        view: View,
        knowledge: Knowledge | None,
        legal: Sequence[PlayerAction],
        rng: Random,
    ) -> PlayerAction:
        return tactics.greedy_move(view, knowledge, legal)


class SearchBot(GreedyBot):
    """Plays a move that `move_scores` puts first.

    `simulations` caps the positions of Babakobuta that it values for a move. It is refused in
    Bakabakashika, where the look-ahead has a fixed size.
    """

    _patience = inf

    def __init__(self, failings: Failings | None = None, *, simulations: int | None = None) -> None:
        super().__init__(failings)
        self._simulations = (
            simulations if simulations is None else within("simulations", simulations, 1)
        )

    def _standoff(self, tactics: AnyTactics, view: View, log: Log) -> int:
        return tactics.standoff(self._memory.of(view, log).knowledge)

    def _best(
        self,
        tactics: AnyTactics,
        view: View,
        knowledge: Knowledge | None,
        legal: Sequence[PlayerAction],
        rng: Random,
    ) -> PlayerAction:
        if knowledge is None:
            return super()._best(tactics, view, knowledge, legal, rng)
        scores = best_first(tactics, view, knowledge, legal, self._simulations)
        best = max(scores.values())
        # Others can see the cards that it cannot tell apart, so a habit among them would be a gift.
        return pick(rng, [action for action, score in scores.items() if score == best])


def loses_the_toss(
    tactics: AnyTactics, view: View, log: Log, bots: Mapping[int, object], rng: Random
) -> bool:
    """Whoever ends a standoff loses it, so `search` never does. But when only `search` bots are
    left in, they draw lots for who must, as people would.
    """
    playing = {seat: bots.get(seat) for seat in tactics.contenders(view)}
    unwrapped = {seat: getattr(bot, "__wrapped__", bot) for seat, bot in playing.items()}
    ours = {seat: bot for seat, bot in unwrapped.items() if type(bot) is SearchBot}
    if len(ours) < len(playing) or view.seat not in ours:
        return False
    lasted = ours[view.seat]._standoff(tactics, view, log)  # noqa: SLF001
    return lasted >= PATIENCE and rng.random() < _TOSS


def _begins_with(log: Log, known: list[tuple[Event, ...]]) -> bool:
    # A table makes each entry once, so the very same last one vouches for all before it.
    same = 0 < len(known) <= len(log) and known[-1] != () and log[len(known) - 1] is known[-1]
    return same or list(log[: len(known)]) == known


class _Memory:
    """It keeps up with a log, and starts afresh if that is another game's or was undone."""

    whose: object = None
    witness: CheckedKnowledge

    def of(self, view: View, log: Log) -> CheckedKnowledge:
        known = self.witness.log if self.whose == (view.options, view.seat) else None
        if known is None or not _begins_with(log, known):
            self.whose = (view.options, view.seat)
            self.witness = witness_of(view, ())
        for events in log[len(self.witness.log) :]:
            self.witness.observe(events)
        return self.witness
