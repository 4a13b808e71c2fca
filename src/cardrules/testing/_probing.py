"""Trying wrong steps and forfeits on an engine, as a game goes by."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

from attrs import Factory, define

from cardrules._core.actions import Action, Forfeit, Position
from cardrules._core.randomness import generator
from cardrules._core.values import Event
from cardrules.records import Record
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import Comparison
from cardrules.testing._near_misses import near_misses
from cardrules.testing.games import scenarios_of

_WHEN_FAMILIAR = 1  # near misses, where all have been tried at such a moment before
_LATE_POSITIONS = 0.1  # the share of steps after which a position is tried, to be refused


@define
class Prober:
    """Plays games with wrong steps in between, and remembers where it has tried them all.

    `referee_verbs` names the referee's steps that may be tried on the engine.
    """

    referee_verbs: Sequence[str] = ()
    situations: set[object] = Factory(set)
    refusals: set[str] = Factory(set)  # the clauses by which the engine has rightly refused a step

    def play_game(self, client: EngineClient, record: Record, level: int) -> None:
        """Play a whole game on the engine. Raise `Differs` at its first difference.

        Wherever it meets a new situation, it is also played again to end there in each forfeit.
        """
        comparison = Comparison(client, record.options, level)
        to_forfeit_after = []
        for action in record.steps:
            is_new = self.play(comparison, action)
            if is_new and "forfeit" in self.referee_verbs and not comparison.is_over:
                to_forfeit_after.append(comparison.record.steps)
        for steps, seat in product(to_forfeit_after, range(record.options.players)):
            Comparison(client, record.options, level, (*steps, Forfeit(seat)))

    def play(self, comparison: Comparison, action: Action) -> bool:
        """Play a step with wrong ones before and after it. Say whether its situation is new."""
        rng = generator(comparison.client.asked, str(action))
        self.probe(comparison, self._wrong_before(comparison, action, rng))
        step = comparison.play(action)
        is_new = self._meets_new_situation(comparison, step.events(None))
        self.probe(comparison, self._wrong_after(comparison, action, rng, is_new))
        return is_new

    def probe(self, comparison: Comparison, wrong: Iterable[Action]) -> None:
        """Try steps that may be wrong, and note the clauses that refuse them."""
        self.refusals |= comparison.probe(wrong)

    def _wrong_before(
        self, comparison: Comparison, action: Action, rng: Random
    ) -> Iterator[Action]:
        """Yield near misses of the game's first step, and of a referee's step."""
        game, state = comparison.game, comparison.state
        if isinstance(action, Position):
            yield from scenarios_of(game).near_positions(game, action, rng)
        if isinstance(action, Forfeit):
            # An engine that reads only one digit may take the last two for real seats.
            no_such_seats = (state.options.players, action.loser + 10, action.loser * 10 + 10)
            yield from map(Forfeit, no_such_seats)
        if not comparison.steps:
            is_new = self._meets_new_situation(comparison, ())
            yield from near_misses(game, state, rng, None if is_new else _WHEN_FAMILIAR)

    def _wrong_after(
        self, comparison: Comparison, action: Action, rng: Random, is_new: bool
    ) -> Iterator[Action]:
        """Yield near misses: all of them in a new situation, and otherwise a few."""
        game, state = comparison.game, comparison.state
        yield from near_misses(game, state, rng, None if is_new else _WHEN_FAMILIAR)
        if isinstance(action, Position | Forfeit):
            yield action  # it may not be played twice
        if "position" in self.referee_verbs and (is_new or rng.random() < _LATE_POSITIONS):
            yield scenarios_of(game).position(state.options, rng)
        if "forfeit" in self.referee_verbs and is_new:
            yield from (Forfeit(0), Forfeit(state.options.players))

    def _meets_new_situation(self, comparison: Comparison, events: Sequence[Event]) -> bool:
        """Note the present situation, and say whether it is new.

        A situation is the phase together with the player count, the game's progress, or the kinds
        of event in the last step.
        """
        state = comparison.state
        phase = (type(state), type(state.race))
        situations = {
            (phase, "players", state.options.players),
            (phase, "progress", scenarios_of(comparison.game).progress(state)),
            (phase, "events", frozenset(map(type, events))),
        }
        is_new = not situations <= self.situations
        self.situations |= situations
        return is_new
