"""Hypothesis strategies for options, positions, games and states.

This module needs the extra `conformance`.
"""

from collections.abc import Sequence
from types import ModuleType

from cardrules._core.errors import require

require("conformance", "hypothesis")

from hypothesis import strategies as st

from cardrules._core.actions import Position
from cardrules._core.checks import within
from cardrules._core.game import Game
from cardrules._core.randomness import generator
from cardrules._core.values import Options, State
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._python_cases import Limits, limited_options
from cardrules.testing._random_games import by_kind, play_scenario
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario

SEEDS = st.integers(0, 2**32)


def among(options: Sequence[Options]) -> st.SearchStrategy[Options]:
    """Draw one of these options. Each player count is as likely as any other, and so are first and
    later games.
    """
    return st.sampled_from(by_kind(options)).flatmap(st.sampled_from)


def scenarios_for(options: Options) -> st.SearchStrategy[AnyScenario]:
    """Draw a scenario that suits these options."""
    return st.sampled_from(scenarios_of(find_game(options.game)).suiting(options))


def _games(options: Options, scenario: AnyScenario, length: int) -> st.SearchStrategy[Record]:
    """Draw a game that follows a scenario, of at most this length."""
    return SEEDS.map(lambda seed: play_scenario(options, scenario, generator(seed), length=length))


def options(game: Game | ModuleType | str, only: Limits = None) -> st.SearchStrategy[Options]:
    """Any of a game's options. `only` limits some to listed values: `{"players": [2, 3]}`."""
    return among(limited_options(game, only))


def positions(game: Game | ModuleType | str, only: Limits = None) -> st.SearchStrategy[Position]:
    """Lawful positions, reachable or not. Each one's `players` says which games it suits."""
    draw = scenarios_of(find_game(game)).position
    return st.builds(lambda each, seed: draw(each, generator(seed)), options(game, only), SEEDS)


def histories(
    game: Game | ModuleType | str, only: Limits = None, *, max_steps: int = 200
) -> st.SearchStrategy[Record]:
    """Legal games, whole or in part, steered so that rare clauses come up."""
    max_steps = within("max_steps", max_steps, 0)
    lengths = st.one_of(st.integers(0, max_steps), st.just(max_steps))
    plans = options(game, only).flatmap(
        lambda each: st.tuples(st.just(each), scenarios_for(each), lengths)
    )
    return plans.flatmap(lambda plan: _games(*plan))


def states(
    game: Game | ModuleType | str, only: Limits = None, *, max_steps: int = 200
) -> st.SearchStrategy[State]:
    """Reachable states, from any point of such a game."""

    def along(record: Record) -> st.SearchStrategy[State]:
        start = record.game.start(record.options)
        return st.sampled_from([start, *(step.state for step in record.replay())])

    return histories(game, only, max_steps=max_steps).flatmap(along)
