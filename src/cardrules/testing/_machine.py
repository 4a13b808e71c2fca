"""A Hypothesis state machine to point at your own engine. It needs the extra `conformance`."""

import sys
from collections.abc import Callable
from types import ModuleType

from cardrules._core.errors import require

require("conformance", "hypothesis")

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from cardrules._core.actions import Action, Forfeit
from cardrules._core.game import Game
from cardrules._core.randomness import generator, pick
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.testing._comparing import Comparison, Difference, Differs
from cardrules.testing._probing import Prober
from cardrules.testing._python_cases import FailureReporter, Limits, claim_of
from cardrules.testing._python_client import PythonClient
from cardrules.testing._server import Engine
from cardrules.testing._strategies import SEEDS, among, scenarios_for
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import any_step

_MOSTLY_TRUE = st.sampled_from([True] * 5 + [False])
_FORFEIT_SHARE = 0.05  # of runs of steps. If many ended in one, few games would get far


def machine(
    game: Game | ModuleType | str,
    engine: Callable[..., Engine],
    only: Limits = None,
    *,
    level: int = 3,
    positions: bool = False,
    forfeits: bool = False,
) -> type[RuleBasedStateMachine]:
    """Make a state machine that holds your engine equal to the rules, after every step.

    `engine` is called with a game's options as keywords. Give the machine's `TestCase` a name
    that pytest will collect. If the engine differs or raises, the failure shows a short record. The
    engine gets every value of each option, unless `only` limits it.

    `level` says what is compared: 1 is legal play, 2 adds refusals, and 3 views and events. With
    `positions` some games start from a set position, and with `forfeits` some end in a forfeit.
    """
    found = find_game(game)
    claim = claim_of(game, only, level, positions, forfeits)
    reporter = FailureReporter(found.name, engine, claim)

    class Conformance(RuleBasedStateMachine):
        # We cut a failing game down ourselves, and Hypothesis could only shrink its seeds. In case
        # the caller's settings let it try, every later run fails at once in the same way. That is
        # done in `teardown`, so that what Hypothesis draws never depends on it.
        failure: Difference | None = None

        def __init__(self) -> None:
            super().__init__()
            self.outer_exception = sys.exception()  # if the caller is handling one

        @initialize(chosen=among(claim.options), seed=SEEDS, data=st.data())
        def start(self, chosen: Options, seed: int, data: st.DataObject) -> None:
            self.scenario = data.draw(scenarios_for(chosen))
            from_a_position = positions and data.draw(st.booleans())
            if self.failure and reporter.still_differs(self.failure):
                return
            Conformance.failure = None
            self.prober = Prober(claim.steps)
            try:
                self.comparison = Comparison(PythonClient(found.name, engine), chosen, claim.level)
            except Differs as differs:
                Conformance.failure = differs.difference
            if from_a_position and not self.failure:
                self.play_step(scenarios_of(found).position(chosen, generator(seed)))

        @rule(seed=SEEDS, steps=st.integers(1, 20), follow=_MOSTLY_TRUE)
        def play(self, seed: int, steps: int, follow: bool) -> None:
            """Follow the scenario for some steps, or else stray from it by one random step."""
            if self.failure:
                return
            comparison = self.comparison
            choose = self.scenario.step if follow else any_step
            rng = generator(seed, len(comparison.steps))
            for _ in range(steps if follow else 1):
                if not (self.failure or comparison.is_over):
                    self.play_step(choose(found, comparison.state, rng))
            goes_on = not (self.failure or comparison.is_over)
            if forfeits and goes_on and rng.random() < _FORFEIT_SHARE:
                self.play_step(Forfeit(pick(rng, range(comparison.state.options.players))))

        def play_step(self, action: Action) -> None:
            try:
                self.prober.play(self.comparison, action)
            except Differs as differs:
                Conformance.failure = differs.difference

        def teardown(self) -> None:
            is_given_up = sys.exception() is not self.outer_exception  # by Hypothesis
            if self.failure and not is_given_up:
                raise reporter.error_for(self.failure)

    # A failure's record is its evidence, so there is nothing to keep in Hypothesis's database.
    Conformance.TestCase.settings = settings(
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
        database=None,
    )
    return Conformance
