"""The `Bot` protocol, and the random, greedy and search bots. Each plays either game."""

from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any, Protocol

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge, Knowledge
from cardrules._core.randomness import check_rng, pick
from cardrules._core.values import Event, Options, View
from cardrules._table.logs import SharedLog
from cardrules.bots._arguments import checked_knowledge, checked_legal, tactics_for
from cardrules.bots._scores import best_first
from cardrules.bots.games._tactics import PATIENCE, AnyTactics, Failings

#: From this many calls of a standoff on, an impatient bot may give in.
_IMPATIENT_AFTER = 4
#: The odds at each call that a search bot is the one to end a standoff among search bots. They are
#: small, so that it hardly matters who is asked first.
_ODDS_OF_GIVING_IN = 0.2


class Bot(Protocol):
    """A player. It is given only what its seat may know, so it cannot cheat."""

    def choose(
        self, view: Any, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """Choose one of `legal`. Take any randomness from `rng`, so that games can be repeated."""


class RandomBot:
    """Plays any legal action."""

    def __repr__(self) -> str:
        return "RandomBot()"

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """Choose a legal action, each as likely as any other."""
        return pick(check_rng(rng), checked_legal(legal))


class GreedyBot:
    """Counts cards, and follows rules of thumb that look one move ahead."""

    _patience: float = PATIENCE

    def __init__(self, failings: Failings | None = None) -> None:
        if not isinstance(failings, Failings | None):
            raise UsageError(f"Expected Failings, not {quoted(failings)}.")
        self._failings = failings or Failings()
        self._cache = _KnowledgeCache()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(self._arguments())})"

    def _arguments(self) -> list[str]:
        return [] if self._failings == Failings() else [repr(self._failings)]

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """Choose the move that it rates best, subject to its failings."""
        if len(checked_legal(legal)) == 1:
            return legal[0]
        tactics = tactics_for(view, log, legal)
        failings = self._failings
        forgets = check_rng(rng).random() < failings.forgetting
        knowledge = None if forgets else self._cache.knowledge(view, log)
        view = tactics.misread(view, failings, rng)
        giving_in = [move for move in legal if tactics.gives_in(move)]
        if knowledge and giving_in:
            calls = tactics.standoff_length(knowledge)
            if self._loses_patience(calls, rng):
                return giving_in[0]
        return self._best(tactics, view, knowledge, legal, rng)

    def _loses_patience(self, calls: int, rng: Random) -> bool:
        """Decide whether to end a standoff that has lasted this many calls."""
        if self._failings.impatience:
            return calls >= _IMPATIENT_AFTER and rng.random() < self._failings.impatience
        return calls >= self._patience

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

    `simulations` caps the positions of Babakobuta that it values for a move, except on the last
    day. It is refused in Bakabakashika, where the look-ahead has a fixed size.
    """

    _patience = inf

    def __init__(self, failings: Failings | None = None, *, simulations: int | None = None) -> None:
        super().__init__(failings)
        self._simulations = (
            simulations if simulations is None else within("simulations", simulations, 1)
        )

    def _arguments(self) -> list[str]:
        capped = [f"simulations={self._simulations}"] if self._simulations else []
        return super()._arguments() + capped

    def _standoff_length(self, tactics: AnyTactics, view: View, log: Log) -> int:
        return tactics.standoff_length(self._cache.knowledge(view, log))

    def _best(
        self,
        tactics: AnyTactics,
        view: View,
        knowledge: Knowledge | None,
        legal: Sequence[PlayerAction],
        rng: Random,
    ) -> PlayerAction:
        """Choose a move with the top score, or by rule of thumb if it has forgotten the log."""
        if knowledge is None:
            return super()._best(tactics, view, knowledge, legal, rng)
        scores = best_first(tactics, view, knowledge, legal, self._simulations)
        best = max(scores.values())
        # Break ties at random: the others see the backs of our cards, and could exploit a habit.
        return pick(rng, [action for action, score in scores.items() if score == best])


def unwrapped(bot: object) -> object:
    """Give the bot inside a simulation's wrapper, or else the bot itself."""
    return getattr(bot, "__wrapped__", bot)


def is_blind(bot: object, legal: Sequence[PlayerAction]) -> bool:
    """Say whether a bot is one of ours that would choose among these without a look at the game."""
    kind = type(unwrapped(bot))
    return kind is RandomBot or (len(legal) == 1 and kind in (GreedyBot, SearchBot))


def must_end_standoff(
    tactics: AnyTactics, view: View, log: Log, bots: Mapping[int, object], rng: Random
) -> bool:
    """Draw lots for whether the viewer must end a standoff in which only `search` bots are left.

    Whoever ends a standoff loses it, so `search` never chooses to, and they would play for ever.
    `bots` holds the table's bots, by seat.
    """
    search_bots = {}
    for seat in tactics.seats_still_in(view):
        bot = unwrapped(bots.get(seat))
        if type(bot) is not SearchBot:
            return False
        search_bots[seat] = bot
    if view.seat not in search_bots:
        return False
    lasted = search_bots[view.seat]._standoff_length(tactics, view, log)  # noqa: SLF001
    return lasted >= PATIENCE and rng.random() < _ODDS_OF_GIVING_IN


def _begins_with(log: Log, known: list[tuple[Event, ...]]) -> bool:
    """Say whether the log begins with the `known` entries."""
    # A shortcut: a table makes each entry once, so if the last known one is the very same object,
    # all before it match too. An empty entry proves nothing, since Python has only one `()`.
    if 0 < len(known) <= len(log) and known[-1] != () and log[len(known) - 1] is known[-1]:
        return True
    return list(log[: len(known)]) == known


class _KnowledgeCache:
    """A bot's knowledge, kept between its moves so that it reads only the new part of the log.

    It starts afresh if the log is another seat's or another game's, or if moves were undone.
    """

    def __init__(self) -> None:
        self._options_and_seat: tuple[Options, int | None] | None = None
        self._tracker: CheckedKnowledge | None = None

    def knowledge(self, view: View, log: Log) -> Knowledge:
        """What the viewer knows at the end of this log."""
        if (
            self._tracker is None
            or self._options_and_seat != (view.options, view.seat)
            or not _begins_with(log, self._tracker.log)
        ):
            self._tracker = checked_knowledge(view, ())
            self._options_and_seat = (view.options, view.seat)
        # A table's own log is well typed, so it is spared the check of each event's fields.
        observe = self._tracker.observe_typed if type(log) is SharedLog else self._tracker.observe
        for events in log[len(self._tracker.log) :]:
            observe(events)
        return self._tracker.knowledge
