"""Hypothesis strategies, and a state machine to point at your own engine.

This module needs the extra `conformance`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType

from cardrules._core.errors import require

require("conformance", "hypothesis")

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardrules._core.actions import Forfeit, Position
from cardrules._core.checks import expect, within
from cardrules._core.game import Game
from cardrules._core.randomness import generator
from cardrules._core.values import Options, State
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._client import EngineClient, options_within
from cardrules.testing._comparing import Comparison, Tally, play_and_probe
from cardrules.testing._observation import LEVELS
from cardrules.testing._random_games import by_kind, play_scenario
from cardrules.testing._server import Engine, EngineServer
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario, any_step

_Limits = Mapping[str, Sequence[object]] | None

_SEEDS = st.integers(0, 2**32)
_SEATS = st.integers(0, 7)  # of the largest game. A smaller one wraps them round
_MOSTLY_TRUE = st.sampled_from([True] * 5 + [False])
_FORFEIT_EVERY = 5  # steps. If one were always on offer, few games would get far


def _among(options: Sequence[Options]) -> st.SearchStrategy[Options]:
    """Draw one of these options. Each player count is as likely as any other, and so are first and
    later games.
    """
    return st.sampled_from(by_kind(options)).flatmap(st.sampled_from)


def _scenarios_for(options: Options) -> st.SearchStrategy[AnyScenario]:
    """Draw a scenario that suits these options."""
    scenarios = scenarios_of(find_game(options.game)).scenarios
    return st.sampled_from([scenario for scenario in scenarios if scenario.suits(options)])


def _games(options: Options, scenario: AnyScenario, length: int) -> st.SearchStrategy[Record]:
    """Draw a game that follows a scenario, of at most this length."""
    return _SEEDS.map(lambda seed: play_scenario(options, scenario, generator(seed), length=length))


def options(game: Game | ModuleType | str, only: _Limits = None) -> st.SearchStrategy[Options]:
    """Any of a game's options. `only` limits some to listed values: `{"players": [2, 3]}`."""
    expect(only, Mapping | None, "a dict of lists of values")
    limits = {k: list(v) if isinstance(v, Iterable) else v for k, v in (only or {}).items()}
    return _among(options_within(find_game(game).name, limits))


def positions(game: Game | ModuleType | str, only: _Limits = None) -> st.SearchStrategy[Position]:
    """Lawful positions, reachable or not. Each one's `players` says which games it suits."""
    draw = scenarios_of(find_game(game)).position
    return st.builds(lambda each, seed: draw(each, generator(seed)), options(game, only), _SEEDS)


def histories(
    game: Game | ModuleType | str, only: _Limits = None, *, max_steps: int = 200
) -> st.SearchStrategy[Record]:
    """Legal games, whole or in part, steered so that rare clauses come up."""
    max_steps = within("max_steps", max_steps, 0)
    lengths = st.one_of(st.integers(0, max_steps), st.just(max_steps))
    plans = options(game, only).flatmap(
        lambda each: st.tuples(st.just(each), _scenarios_for(each), lengths)
    )
    return plans.flatmap(lambda plan: _games(*plan))


def states(
    game: Game | ModuleType | str, only: _Limits = None, *, max_steps: int = 200
) -> st.SearchStrategy[State]:
    """Reachable states, from any point of such a game."""

    def along(record: Record) -> st.SearchStrategy[State]:
        start = record.game.start(record.options)
        return st.sampled_from([start, *(step.state for step in record.replay())])

    return histories(game, only, max_steps=max_steps).flatmap(along)


def machine(
    game: Game | ModuleType | str,
    engine: Callable[..., Engine],
    only: _Limits = None,
    *,
    level: int = 3,
    positions: bool = False,
    forfeits: bool = False,
) -> type[RuleBasedStateMachine]:
    """A state machine that holds your engine equal to the rules, after every step.

    `engine` is called with a game's options as keywords. Give the machine's `TestCase` a name
    that pytest will collect. A failure shows the record that leads to it. The engine gets every
    value of each option, unless `only` limits it.

    `level` says what is compared: 1 is legal play, 2 adds refusals, and 3 views and events. With
    `positions` some games start from a set position, and with `forfeits` some end in a forfeit.
    """
    found = find_game(game)
    choices = options(game, only)
    level = within("level", level, LEVELS[0], LEVELS[-1])

    class Conformance(RuleBasedStateMachine):
        @initialize(chosen=choices, data=st.data())
        def start(self, chosen: Options, data: st.DataObject) -> None:
            client = EngineClient(EngineServer("", {found.name: engine}, level).answer)
            self.scenario = data.draw(_scenarios_for(chosen))
            self.comparison = Comparison(client, chosen, level, Tally())
            if positions and data.draw(st.booleans()):
                position = scenarios_of(found).position(chosen, generator(data.draw(_SEEDS)))
                play_and_probe(self.comparison, position)

        @precondition(lambda self: forfeits and len(self.comparison.steps) % _FORFEIT_EVERY == 1)
        @rule(seat=_SEATS)
        def forfeit(self, seat: int) -> None:
            state = self.comparison.state
            if found.outcome(state) is None:
                play_and_probe(self.comparison, Forfeit(seat % state.options.players))

        @rule(seed=_SEEDS, steps=st.integers(1, 20), follow=_MOSTLY_TRUE)
        def play(self, seed: int, steps: int, follow: bool) -> None:
            """Follow the scenario for some steps, or else stray from it by one random step."""
            comparison = self.comparison
            choose = self.scenario.step if follow else any_step
            rng = generator(seed, len(comparison.steps))
            for _ in range(steps if follow else 1):
                if found.outcome(comparison.state) is None:
                    play_and_probe(comparison, choose(found, comparison.state, rng))

    key = _database_key(found.name, engine, only, level, positions, forfeits)
    Conformance._hypothesis_internal_add_digest = key  # noqa: SLF001
    Conformance.TestCase.settings = settings(deadline=None, suppress_health_check=list(HealthCheck))
    return Conformance


def _database_key(game: str, engine: object, *arguments: object) -> bytes:
    """Make a key that tells one machine's saved failures from another's, and is the same each run.

    Hypothesis would otherwise go by a machine's source alone, which all of ours share.
    """
    line = getattr(getattr(engine, "__code__", None), "co_firstlineno", 0)  # lambdas have no name
    memory_address = r" at 0x\w+"
    return re.sub(memory_address, "", repr((game, engine, line, *arguments))).encode()
