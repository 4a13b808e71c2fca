"""The bots, for any game."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Any, Protocol

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import expect, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import checked, pick
from cardrules._core.values import Event, View
from cardrules._games import find_game
from cardrules._parts.knowledge import Knowledge, Witness
from cardrules._parts.tactics import PATIENCE, Failings, Tactics

AnyTactics = Tactics[Any, Any, Any]
_RESTLESS = 4  # calls of a standoff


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
        if len(_some(legal)) == 1:
            return legal[0]
        tactics, failings = _tactics(view, log, legal), self._failings
        forgets = checked(rng).random() < failings.forgetting
        knowledge = None if forgets else self._memory.of(view, log).knowledge
        view = tactics.misread(view, failings, rng)
        if knowledge and (lasted := tactics.standoff(view, knowledge)):
            if failings.impatience:
                gives_in = lasted >= _RESTLESS and rng.random() < failings.impatience
            else:
                gives_in = lasted >= self._patience
            if gives_in:
                return legal[0]
        return self._best(tactics, view, knowledge, legal, rng)

    def _best(
        self,
        tactics: AnyTactics,
        view: View,
        knowledge: Knowledge | None,
        legal: Sequence[PlayerAction],
        rng: Random,
    ) -> PlayerAction:
        return tactics.by_thumb(view, knowledge, legal)


class SearchBot(GreedyBot):
    """Plays a move that `move_scores` puts first.

    `simulations` caps the positions of Babakobuta that it values for a move. Its look-ahead in
    Bakabakashika is always short enough.
    """

    _patience = inf

    def __init__(self, failings: Failings | None = None, *, simulations: int | None = None) -> None:
        super().__init__(failings)
        self._simulations = (
            simulations if simulations is None else within("simulations", simulations, 1)
        )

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
        # Others can see the cards that it cannot tell apart, so a habit among them would be a gift.
        best = max(scores.values())
        return pick(rng, [action for action, score in scores.items() if score == best])


def move_scores(view: View, log: Log, legal: Sequence[PlayerAction]) -> dict[PlayerAction, float]:
    """The score from 0 to 1 that each of a seat's legal actions may expect, the best first.

    They are estimates, from what the seat knows and nothing else, and the same every time.
    """
    tactics, witness = _tactics(view, log, _some(legal)), _witness(view, log)
    witness.check()
    game = find_game(view.options.game)
    state = witness.state(Random(0))
    if game.view(state, view.seat) != view or {*legal} - {
        *game.legal_actions(state, legal[0].seat)
    }:
        raise UsageError("The view, the log and the legal actions are not of one moment.")
    everything = game.legal_actions(state, legal[0].seat)
    scores = best_first(tactics, view, witness.knowledge, everything)
    return {action: score for action, score in scores.items() if action in legal}


def best_first(
    tactics: AnyTactics,
    view: View,
    knowledge: Knowledge,
    legal: Sequence[PlayerAction],
    budget: int | None = None,
) -> dict[PlayerAction, float]:
    # Rounded, so that ties fall alike on every machine.
    scores = (round(each, 6) for each in tactics.scores(view, knowledge, legal, budget))
    return dict(sorted(zip(legal, scores, strict=True), key=lambda each: -each[1]))


def _tactics(view: View, log: Log, legal: Sequence[PlayerAction]) -> AnyTactics:
    if not isinstance(view, View):
        raise UsageError(f"Expected a view, not {quoted(view)}.")
    expect(log, Sequence, "a log")
    if view.seat not in view.turn.seats or any(each.seat != view.seat for each in legal):
        raise UsageError(
            "A bot needs the view and legal actions of a seat that is asked, not an onlooker's."
        )
    game = find_game(view.options.game)
    game.rules.check_action(legal[0])
    return game.tactics


def _witness(view: View, log: Log) -> Witness:
    assert view.seat is not None
    game = find_game(view.options.game)
    return Witness(game.rules, game.tactics.knowledge, view.options, view.seat, log)


def _some(legal: Sequence[PlayerAction]) -> Sequence[PlayerAction]:
    if not isinstance(legal, Sequence) or not all(isinstance(a, PlayerAction) for a in legal):
        raise UsageError(f"Expected a seat's legal actions, not {quoted(legal)}.")
    if not legal:
        raise UsageError("This seat has no legal action: it is not being asked.")
    return legal


def _begins_with(log: Log, known: list[tuple[Event, ...]]) -> bool:
    # A table makes each entry once, so the very same last one vouches for all before it.
    same = 0 < len(known) <= len(log) and known[-1] != () and log[len(known) - 1] is known[-1]
    return same or list(log[: len(known)]) == known


class _Memory:
    """It keeps up with a log, and starts afresh if that is another game's or was undone."""

    whose: object = None
    witness: Witness

    def of(self, view: View, log: Log) -> Witness:
        known = self.witness.log if self.whose == (view.options, view.seat) else None
        if known is None or not _begins_with(log, known):
            self.whose, self.witness = (view.options, view.seat), _witness(view, ())
        for events in log[len(self.witness.log) :]:
            self.witness.observe(events)
        return self.witness
