"""The fixed cases, as values that test an engine in Python. They need no extra."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType

from cardrules._core.checks import expect, flag, within
from cardrules._core.game import Game
from cardrules._core.json_writing import Json
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.testing._cases import FIXED_KINDS
from cardrules.testing._checking import check_case
from cardrules.testing._client import Claim, options_within
from cardrules.testing._comparing import Difference, first_difference
from cardrules.testing._evidence import evidence_of
from cardrules.testing._faults import Examiner, Fault
from cardrules.testing._fitting import fitted_cases
from cardrules.testing._observation import LEVELS
from cardrules.testing._probing import Prober
from cardrules.testing._python_client import PythonClient
from cardrules.testing._server import Engine

_PATIENCE = 3  # seconds, so that even a slow engine's failure is soon shown
#: For some options, the values that an engine has.
Limits = Mapping[str, Sequence[object]] | None


def limited_options(game: Game | ModuleType | str, only: Limits) -> list[Options]:
    """List a game's sets of options that keep within a caller's limits."""
    expect(only, Mapping | None, "a dict of lists of values")
    limits = {k: list(v) if isinstance(v, Iterable) else v for k, v in (only or {}).items()}
    return options_within(find_game(game).name, limits)


def claim_of(
    game: Game | ModuleType | str, only: Limits, level: int, positions: bool, forfeits: bool
) -> Claim:
    """Check the keywords that `cases` and `machine` share, and give the claim that they make."""
    flag("positions", positions)
    flag("forfeits", forfeits)
    steps = [verb for verb, has in (("position", positions), ("forfeit", forfeits)) if has]
    return Claim(within("level", level, LEVELS[0], LEVELS[-1]), limited_options(game, only), steps)


class FailureReporter:
    """Turns one engine's failures into exceptions, each with a short record and its clauses."""

    def __init__(self, game: str, engine: Callable[..., Engine], claim: Claim) -> None:
        self.client = PythonClient(game, engine)
        self.examiner = Examiner(self.client, find_game(game), claim, _PATIENCE)
        # One fault may fail hundreds of cases, and those that look alike are examined once.
        self.faults: dict[frozenset[str], Fault] = {}
        self.told: dict[Difference, tuple[str, Exception | None]] = {}  # with what was raised

    def error_for(self, difference: Difference) -> AssertionError:
        """Make the exception for a failure. If the engine raised one, that is its cause."""
        if difference not in self.told:
            self.told[difference] = self._describe(difference), self.client.error
        message, cause = self.told[difference]
        error = AssertionError(message)
        error.__cause__ = cause
        return error

    def _describe(self, difference: Difference) -> str:
        """Write a failure's message, and leave the client with any exception from its game."""
        evidence = evidence_of(difference)
        fault = self.faults.get(evidence.at_difference)
        if fault is None or fault.clause not in evidence.in_game:
            fault = self.faults[evidence.at_difference] = self.examiner.examine(difference)
            difference = fault.difference
        self.still_differs(difference)
        return f"FAILED {fault.headline}\n\n{difference.as_record(fault.suspects.clauses)}"

    def still_differs(self, difference: Difference) -> bool:
        """Play a failing game again, and say whether it fails."""
        level = self.examiner.claim.level
        return bool(first_difference(self.client, difference.record, level, difference.tried))


class Case:
    """One of the suite's fixed cases. Run it on an engine with `check`."""

    name: str  #: Such as `end.straw, example 1`. pytest shows it as the test's id.
    kind: str  #: `example`, `count`, `pair` or `tour`.
    clause: str | None  #: The id of the clause that it comes from, or `None` for a tour.

    def __init__(self, case: Json, claim: Claim, reporters: dict[int, FailureReporter]) -> None:
        self.name = self.__name__ = case["name"]  # pytest takes a parameter's id from `__name__`
        self.kind = case["kind"]
        self.clause = case["clause"]
        self._case = case
        self._claim = claim
        self._reporters = reporters  # by each engine's id, and shared by the cases of one list

    def __repr__(self) -> str:
        return f"<{self._case['game']} case: {self.name}>"

    def check(self, engine: Callable[..., Engine]) -> None:
        """Play this case on an engine, which is called with a game's options as keywords.

        If the engine differs from the rules or raises, it raises `AssertionError` with a record.
        """
        __tracebackhide__ = True  # pytest then shows the caller's line, and not ours
        game, claim = self._case["game"], self._claim
        client = PythonClient(game, engine)
        if difference := check_case(client, self._case, claim.level, Prober(claim.steps)):
            if id(engine) not in self._reporters:
                self._reporters[id(engine)] = FailureReporter(game, engine, claim)
            raise self._reporters[id(engine)].error_for(difference)


def cases(
    game: Game | ModuleType | str,
    only: Limits = None,
    *,
    level: int = 3,
    positions: bool = False,
    forfeits: bool = False,
) -> list[Case]:
    """List the suite's fixed cases that suit an engine, for `pytest.mark.parametrize`.

    The keywords say what the engine has, as they do for `machine`.
    """
    claim = claim_of(game, only, level, positions, forfeits)
    reporters: dict[int, FailureReporter] = {}
    return [
        Case(case, claim, reporters)
        for kind in FIXED_KINDS
        for case in fitted_cases(find_game(game), claim, kind)[0]
    ]
