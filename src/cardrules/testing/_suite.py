"""Choosing the tests that suit an engine, and running them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from itertools import islice, product
from random import Random

from attrs import Factory, define, evolve, frozen

from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json
from cardrules._core.randomness import generator
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules.records import Record
from cardrules.testing._cases import FIXED_KINDS, record_of
from cardrules.testing._checking import check_case, check_games
from cardrules.testing._client import Claim, EngineClient
from cardrules.testing._comparing import Difference
from cardrules.testing._facts import LEVEL_OF
from cardrules.testing._faults import Examiner, Fault
from cardrules.testing._fitting import fitted_cases
from cardrules.testing._observation import PLAY, SIGHT
from cardrules.testing._probing import Prober
from cardrules.testing._random_games import play_scenario, spread
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario

KINDS = (*FIXED_KINDS, "game")
#: These play whole games, and so belong to no one clause.
WHOLE = ("tour", "game")
_STEPS_PER_GAME = 50  # where games are shorter than this, more of them are played
#: A position alone costs little, and is the only way to try its near misses.
_POSITIONS_PER_GAME = 75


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

    def wants(self, case: Json) -> bool:
        """Say whether a fixed case belongs to a wanted clause, or to none."""
        return not case["clause"] or self.wants_clause(case["clause"])


@define
class Test:
    """One fixed case or one batch of random games, and its result once it has run."""

    game: str
    kind: str
    name: str
    check: Callable[[], Difference | None] | None  # None if the engine lacks what it needs
    records: Sequence[Record] = ()  # the games that it plays
    clause: str | None = None
    lowest_level: int = PLAY  # for an example, the lowest at which it states a fact
    difference: Difference | None = None
    fault: Fault | None = None  # the one behind its difference, if that was examined

    def run(self) -> None:
        """Run the test, and keep its result."""
        assert self.check is not None
        self.difference = self.check()

    @property
    def is_known_to_fail(self) -> bool:
        """Whether its failure is put down to a listed fault."""
        return self.fault is not None and self.fault.excuse is not None


@define
class Suite:
    """One run against one engine: `plan` it, run each test, and then `find_faults`."""

    client: EngineClient
    filters: Filters
    engine: str = ""
    claims: dict[str, Claim] = Factory(dict)  # with the level at which each game is tested
    tests: list[Test] = Factory(list)
    probers: dict[str, Prober] = Factory(dict)

    def plan(self) -> list[Test]:
        """Greet the engine, and list the tests to run."""
        self.engine, claims = self.client.hello()
        return self.plan_for(claims)

    def plan_for(self, claims: dict[str, Claim]) -> list[Test]:
        """List the tests to run on an engine that makes these claims.

        Those that are left out stay in `tests`, for the report.
        """
        for name in (name for name in self.filters.games if name in claims):
            claim = evolve(claims[name], level=min(claims[name].level, self.filters.level))
            self.claims[name] = claim
            self.probers[name] = Prober(claim.steps)
            self.tests += self._fixed_tests(find_game(name))
            if "game" in self.filters.kinds:
                self.tests += self._random_tests(find_game(name))
        return [test for test in self.tests if test.check]

    def find_faults(self, listed: Mapping[str, Collection[str]]) -> None:
        """Once all have run, put each failure down to a fault.

        `listed` has, by game, the clauses that are known to fail.
        """
        for game, claim in self.claims.items():
            tests = [test for test in self.tests if test.game == game]
            failures = [test.difference for test in tests if test.difference]
            examiner = Examiner(self.client, find_game(game), claim)
            faults = examiner.faults(failures, listed.get(game, ()))
            for test in tests:
                test.fault = faults.get(test.difference) if test.difference else None

    def new_faults(self) -> list[Fault]:
        """List a fault for each clause that is not known to fail, the shortest first."""
        faults = [test.fault for test in self.tests if test.fault and not test.fault.excuse]
        shortest: dict[tuple[str, str], Fault] = {}
        for fault in sorted(faults, key=lambda each: len(each.difference.record.steps)):
            shortest.setdefault((fault.game, fault.clause), fault)
        return list(shortest.values())

    def _fixed_tests(self, game: AnyGame) -> Iterator[Test]:
        """Make a test of each fixed case."""
        claim, prober = self.claims[game.name], self.probers[game.name]
        for kind in (kind for kind in FIXED_KINDS if kind in self.filters.kinds):
            cases, left_out = fitted_cases(game, claim, kind)
            for case in filter(self.filters.wants, cases):
                check = partial(check_case, self.client, case, claim.level, prober)
                lowest = min(
                    (LEVEL_OF[fact["fact"]] for fact in case.get("facts", ())), default=PLAY
                )
                records = [record_of(case)]
                yield Test(game.name, kind, case["name"], check, records, case["clause"], lowest)
            for case in filter(self.filters.wants, left_out):
                yield Test(game.name, kind, case["name"], None, clause=case["clause"])

    def _random_tests(self, game: AnyGame) -> Iterator[Test]:
        """Make a test of each batch of random games."""
        claim, prober = self.claims[game.name], self.probers[game.name]
        for name, records in self._random_batches(game):
            check = partial(check_games, self.client, records, claim.level, prober)
            yield Test(game.name, "game", name, check if records else None, records)

    def _random_batches(self, game: AnyGame) -> Iterator[tuple[str, list[Record]]]:
        """Yield named batches: for each scenario, alone and with each referee's step."""
        claim = self.claims[game.name]
        count = self.filters.games_per_scenario
        # Each referee's step gets games of its own, and takes none from the plain ones.
        for verb, scenario in product([None, *claim.steps], scenarios_of(game).scenarios):
            name = f"games steered to '{scenario.name}'" + (f", with a {verb}" if verb else "")
            options = [each for each in claim.options if scenario.suits(each)]
            rng = generator(self.filters.seed, name)
            wanted = (count + 1) // 2 if verb else count
            yield name, _batch(options, scenario, wanted, verb, rng) if options else []
        if "position" in claim.steps:
            rng = generator(self.filters.seed, "positions")
            options = list(islice(spread(claim.options, rng), count * _POSITIONS_PER_GAME))
            position = scenarios_of(game).position
            yield "random positions", [Record(each, (position(each, rng),)) for each in options]


def _batch(
    options: Sequence[Options],
    scenario: AnyScenario,
    count: int,
    referee_verb: str | None,
    rng: Random,
) -> list[Record]:
    """Make `count` random games, or more if they are short. See `play_scenario` for the rest."""
    records: list[Record] = []
    steps = 0
    for each in spread(options, rng):
        if len(records) >= count and steps >= count * _STEPS_PER_GAME:
            break
        records.append(play_scenario(each, scenario, rng, referee_verb))
        steps += len(records[-1].steps)
    return records
