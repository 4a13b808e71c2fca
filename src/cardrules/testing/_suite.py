"""Choosing the cases that suit an engine, and running them."""

from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial
from itertools import product

from attrs import Factory, define, frozen

from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json
from cardrules._core.randomness import generator
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules.testing._cases import fixed_cases, referee_verbs
from cardrules.testing._checking import CHECKS, can_check, check_game, clauses_used
from cardrules.testing._client import Claim, EngineClient
from cardrules.testing._comparing import Difference, Tally, first_difference
from cardrules.testing._localising import reblamed
from cardrules.testing._observation import SIGHT
from cardrules.testing._random_games import play_scenario, spread
from cardrules.testing._shrinking import cut_down
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario

KINDS = (*CHECKS, "game")
#: These play whole games, and so belong to no one clause.
WHOLE = ("tour", "game")
_STEPS_PER_GAME = 50  # where games are shorter than this, more of them are played


@frozen
class Filters:
    """Which cases to run, as the options of `cardrules conform` choose them."""

    games: Sequence[str] = tuple(GAMES)
    kinds: Sequence[str] = KINDS
    clauses: Sequence[str] = ("*",)
    level: int = SIGHT
    seed: int = 0
    games_per_scenario: int = 2  # random games for each scenario

    def wants_clause(self, clause: str) -> bool:
        """Say whether a clause matches one of the patterns in `clauses`."""
        return any(fnmatchcase(clause, pattern) for pattern in self.clauses)

    def cases(self, game: AnyGame) -> list[Json]:
        """List a game's fixed cases that pass these filters."""
        kinds = [kind for kind in CHECKS if kind in self.kinds]
        cases = [case for kind in kinds for case in fixed_cases(game.name, kind)]
        return [case for case in cases if not case["clause"] or self.wants_clause(case["clause"])]


@define
class Test:
    """One fixed case or one batch of random games, and its result once it has run."""

    game: str
    kind: str
    name: str
    check: Callable[[], Difference | None] | None  # None if the engine lacks what it needs
    clause: str | None = None
    difference: Difference | None = None
    known: bool = False  # its failure is a listed one


@define
class Suite:
    """One run against one engine: `plan` it, `run` each test, and then `localise` the failures."""

    client: EngineClient
    filters: Filters
    engine: str = ""
    claims: dict[str, Claim] = Factory(dict)
    tests: list[Test] = Factory(list)
    tallies: dict[str, Tally] = Factory(dict)

    def plan(self) -> list[Test]:
        """Greet the engine, and list the tests to run.

        Those that are left out stay in `tests`, for the report.
        """
        self.engine, self.claims = self.client.hello()
        for name in (name for name in self.filters.games if name in self.claims):
            self.tallies[name] = Tally()
            self.tests += self._fixed_tests(find_game(name))
            if "game" in self.filters.kinds:
                self.tests += self._random_tests(find_game(name))
        return [test for test in self.tests if test.check]

    def run(self, test: Test) -> None:
        """Run a test, and keep its result in it."""
        assert test.check is not None
        test.difference = test.check()
        tally = self.tallies[test.game]
        if test.clause and test.difference:
            tally.cut_short[test.clause] += 1
        elif test.clause:
            tally.checks[test.clause] += 1

    def localise(self) -> None:
        """Once all have run, blame each failure by which cases failed."""
        for game, tally in self.tallies.items():
            failed = [(t, t.difference) for t in self.tests if t.game == game and t.difference]
            spectra = [(difference, clauses_used(difference.record)) for _, difference in failed]
            for (test, _), difference in zip(failed, reblamed(spectra, tally.passed), strict=True):
                test.difference = difference

    def level(self, game: str) -> int:
        """Give the level at which a game is tested."""
        return min(self.claims[game].level, self.filters.level)

    def _fixed_tests(self, game: AnyGame) -> Iterator[Test]:
        """Make a test of each fixed case."""
        level = self.level(game.name)
        claim = self.claims[game.name]
        tally = self.tallies[game.name]
        options = set(claim.options)
        for case in self.filters.cases(game):
            suits = can_check(case, level) and game.options(**case["options"]) in options
            suits = suits and referee_verbs(case) <= set(claim.steps)
            check = partial(CHECKS[case["kind"]], self.client, case, level, tally)
            yield Test(
                game.name, case["kind"], case["name"], check if suits else None, case["clause"]
            )

    def _random_tests(self, game: AnyGame) -> Iterator[Test]:
        """Make a test of each scenario, alone and with each referee's step."""
        claim = self.claims[game.name]
        # Each referee's step gets games of its own, and takes none from the plain ones.
        for verb, scenario in product([None, *claim.steps], scenarios_of(game).scenarios):
            name = f"games steered to '{scenario.name}'"  # it seeds the games too
            count = self.filters.games_per_scenario
            if verb:
                name = f"{name}, with a {verb}"
                count = (count + 1) // 2
            options = [each for each in claim.options if scenario.suits(each)]
            check = partial(self._play, name, options, scenario, count, verb)
            yield Test(game.name, "game", name, check if options else None)

    def _play(
        self,
        name: str,
        options: Sequence[Options],
        scenario: AnyScenario,
        count: int,
        referee_verb: str | None,
    ) -> Difference | None:
        """Play a scenario's random games, and give the first failure, cut down.

        It plays `count` games, or more if they are short. The test's `name` seeds them, and
        `referee_verb` is as for `play_scenario`.
        """
        game = options[0].game
        rng = generator(self.filters.seed, name)
        level = self.level(game)
        steps = 0
        claimed = [referee_verb] if referee_verb else []
        for number, each in enumerate(spread(options, rng)):
            if number >= count and steps >= count * _STEPS_PER_GAME:
                break
            record = play_scenario(each, scenario, rng, referee_verb)
            steps += len(record.steps)
            if difference := check_game(self.client, record, level, self.tallies[game], claimed):
                shortest = cut_down(self.client, difference, level)
                # Once more, so that the engine's log ends with this game and no other trial.
                tried = [shortest.tried] if shortest.tried else []
                first_difference(self.client, shortest.record, level, tried)
                return shortest
        return None
