"""Choosing the cases that suit an engine, and running them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial
from itertools import product

from attrs import Factory, define, frozen

from cardrules._conformance.cases import fixed_cases, needs
from cardrules._conformance.checking import CHECKS, can_check
from cardrules._conformance.client import Claim, Client
from cardrules._conformance.comparing import Difference
from cardrules._conformance.observation import SIGHT, Json
from cardrules._core.values import Options, later_options
from cardrules._games import GAMES, find_game
from cardrules._parts.whole_game import AnyGame

KINDS = (*CHECKS, "game")


@frozen
class Filters:
    games: Sequence[str] = tuple(GAMES)
    kinds: Sequence[str] = KINDS
    clauses: Sequence[str] = ("*",)
    level: int = SIGHT
    seed: int = 0
    games_per_aim: int = 25

    def wants_clause(self, clause: str) -> bool:
        return any(fnmatchcase(clause, pattern) for pattern in self.clauses)

    def cases(self, game: AnyGame) -> list[Json]:
        cases = fixed_cases(game.name) if set(self.kinds) & set(CHECKS) else []
        return [c for c in cases if c["kind"] in self.kinds and self.wants_clause(c["clause"])]


@define
class Test:
    game: str
    kind: str
    name: str
    check: Callable[[], Difference | None] | None  # None if the engine lacks what it needs
    clause: str | None = None
    difference: Difference | None = None


@define
class Suite:
    client: Client
    filters: Filters
    engine: str = ""
    claims: dict[str, Claim] = Factory(dict)
    tests: list[Test] = Factory(list)
    passed: dict[str, Counter[str]] = Factory(dict)  # by game, the checks that each clause met

    def plan(self) -> list[Test]:
        """The tests to run. Those that are left out stay in `tests`, for the report."""
        self.engine, self.claims = self.client.hello()
        for name in filter(self.claims.__contains__, self.filters.games):
            self.passed[name] = Counter()
            self.tests += self._fixed(find_game(name))
            if "game" in self.filters.kinds:
                self.tests += self._searches(find_game(name))
        return [test for test in self.tests if test.check]

    def run(self, test: Test) -> None:
        assert test.check is not None
        test.difference = test.check()
        if test.clause and not test.difference:
            self.passed[test.game][test.clause] += 1

    def level(self, game: str) -> int:
        return min(self.claims[game].level, self.filters.level)

    def _fixed(self, game: AnyGame) -> Iterator[Test]:
        level, claim = self.level(game.name), self.claims[game.name]
        options = set(claim.options)
        for case in self.filters.cases(game):
            suits = can_check(case, level) and game.options(**case["options"]) in options
            suits = suits and needs(case) - case["options"].keys() <= set(claim.steps)
            check = partial(CHECKS[case["kind"]], self.client, case, level) if suits else None
            yield Test(game.name, case["kind"], case["name"], check, case["clause"])

    def _searches(self, game: AnyGame) -> Iterator[Test]:
        from cardrules._conformance.search import search

        claim, games = self.claims[game.name], self.filters.games_per_aim
        later = [each for each in claim.options if any(later_options(each).values())]
        first = [each for each in claim.options if not any(later_options(each).values())]
        # What an engine claims besides gets games of its own, and takes none from the rest.
        kinds: list[tuple[str, Sequence[Options], int, str | None]] = [("", first, games, None)]
        kinds += [(", with later options", later, (games + 1) // 2, None)] * bool(later)
        kinds += [(f", with a {v}", claim.options, (games + 3) // 4, v) for v in claim.steps]
        for number, ((how, among, count, referees), aim) in enumerate(
            product(kinds, game.steering.aims)
        ):
            options = list(filter(aim.suits, among))
            check = partial(
                search,
                self.client,
                options,
                aim,
                level=self.level(game.name),
                games=count,
                seed=self.filters.seed * 100 + number,
                passed=self.passed[game.name],
                referees=referees,
            )
            name = f"games steered to '{aim.name}'{how}"
            yield Test(game.name, "game", name, check if options else None)
