"""The bots, for any game."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random
from typing import Any, Protocol

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import expect, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import checked, pick
from cardrules._core.values import Event, State, View
from cardrules._games import find_game
from cardrules._parts.knowledge import Witness
from cardrules._parts.tactics import Failings, Playout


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
        expect(log, Sequence, "a log")
        if view.seat not in view.turn.seats or any(each.seat != view.seat for each in legal):
            raise UsageError(
                "A bot needs the view and legal actions of a seat that is asked, not an onlooker's."
            )
        game = find_game(view.options.game)
        game.rules.check_action(legal[0])
        tactics = game.tactics
        witness = (
            None
            if checked(rng).random() < self._failings.forgetting
            else self._memory.of(view, log)
        )
        view = tactics.misread(view, self._failings, rng)
        ranked = tactics.ranked(view, witness and witness.knowledge, legal)
        if witness is None or len(ranked) == 1:
            return ranked[0]
        return self._best_of(ranked, view, log, witness, rng)

    def _best_of(
        self, ranked: Sequence[PlayerAction], view: View, log: Log, witness: Witness, rng: Random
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
        self, ranked: Sequence[PlayerAction], view: View, log: Log, witness: Witness, rng: Random
    ) -> PlayerAction:
        tactics = find_game(view.options.game).tactics
        budget = self._simulations or tactics.simulations * 2 // view.options.players
        return _by_halving(ranked, witness, tactics.playouts(view, log), budget, rng)


def _some(legal: Sequence[PlayerAction]) -> Sequence[PlayerAction]:
    if not isinstance(legal, Sequence) or not all(isinstance(a, PlayerAction) for a in legal):
        raise UsageError(f"Expected a seat's legal actions, not {quoted(legal)}.")
    if not legal:
        raise UsageError("This seat has no legal action: it is not being asked.")
    return legal


#: The wins that a move must make up for each place that it stands below the rule of thumb's best.
_HEAD_START = 1.0


def _by_halving(
    ranked: Sequence[PlayerAction],
    witness: Witness,
    playout: Playout[State],
    budget: int,
    rng: Random,
) -> PlayerAction:
    """Sequential halving. All moves meet the same worlds and chance, which cancels noise."""
    totals = {action: -_HEAD_START * place for place, action in enumerate(ranked)}
    left, dice = list(ranked), Random(0)
    for rounds in range(ceil(log2(len(left))), 0, -1):
        worlds = budget // rounds // len(left)
        budget -= worlds * len(left)
        for _ in range(worlds):
            state, seed = witness.knowledge.state(rng), int(rng.random() * 2**32)
            for action in left:
                dice.seed(seed)
                totals[action] += playout(state, action, dice)
        left = sorted(left, key=totals.__getitem__, reverse=True)[: ceil(len(left) / 2)]
    return left[0]


def _begins_with(log: Log, known: list[tuple[Event, ...]]) -> bool:
    # A table makes each entry once, so the very same last one vouches for all before it.
    same = 0 < len(known) <= len(log) and known[-1] != () and log[len(known) - 1] is known[-1]
    return same or list(log[: len(known)]) == known


class _Memory:
    """It keeps up with a log, and starts afresh if that is another game's or was undone."""

    whose: object = None
    witness: Witness

    def of(self, view: View, log: Log) -> Witness:
        assert view.seat is not None
        known = self.witness.log if self.whose == (view.options, view.seat) else None
        if known is None or not _begins_with(log, known):
            game, self.whose = find_game(view.options.game), (view.options, view.seat)
            self.witness = Witness(game.rules, game.tactics.knowledge, view.options, view.seat)
        for events in log[len(self.witness.log) :]:
            self.witness.observe(events)
        return self.witness
