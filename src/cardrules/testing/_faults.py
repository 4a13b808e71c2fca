"""Finding the fault behind a failure, by asking the engine about the games nearest to it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple, TypeVar

from attrs import frozen

from cardrules._core.card_game import AnyGame
from cardrules._core.randomness import generator, pick, shuffled
from cardrules.records import Record
from cardrules.testing._cases import record_of
from cardrules.testing._checking import check_case, contradicts
from cardrules.testing._client import Claim, EngineClient
from cardrules.testing._comparing import Difference, first_difference
from cardrules.testing._evidence import Evidence, evidence_of, evidence_of_pass
from cardrules.testing._fitting import fitted_cases
from cardrules.testing._localising import Spectrum, Suspects
from cardrules.testing._nearby import nearby_game
from cardrules.testing._probing import Prober
from cardrules.testing._shrinking import cut_down

T = TypeVar("T")

_NEARBY_GAMES = 300
_NEARBY_STEPS = 6000  # in all of those, so that a long failure is examined as soon as a short one
_LONGER_BY = 15  # steps, by which a nearby game may outlast the failure
_OTHER_FAILURES = 100  # of the run's, which are weighed beside the nearby ones
_MOST_FAULTS = 5  # new ones, in one game


@frozen
class Fault:
    """A short failure, and the clauses that may be behind it."""

    difference: Difference
    suspects: Suspects
    excuse: str | None  # the listed clause that it is put down to, if it is a known failure

    @property
    def game(self) -> str:
        """The name of its game."""
        return self.difference.record.options.game

    @property
    def clause(self) -> str:
        """The likeliest clause."""
        return self.suspects.clauses[0]

    @property
    def headline(self) -> str:
        """The likeliest clause, and whether it is a guess."""
        if self.suspects.is_guess:
            return f"{self.clause} (the likeliest clause)"
        return f"{self.clause} (its own example fails)"

    def as_record(self) -> str:
        """Write the failure as a record, with what differs and the clauses in comments."""
        return self.difference.as_record(self.suspects.clauses)


class _Examples(NamedTuple):
    """How an engine fares on the worked examples."""

    passing: list[Evidence]
    #: The failures of those of which it denies a fact, with the clauses that they belong to.
    contradicting: dict[Difference, set[str]]


class Examiner:
    """Finds the faults behind one engine's failures in one game.

    It has three things to ask: shorter games, nearby games and the examples. It gives each at most
    `patience` seconds, and then makes do with the answers so far.
    """

    def __init__(
        self, client: EngineClient, game: AnyGame, claim: Claim, patience: float = inf
    ) -> None:
        self.patience = patience
        self.client = client
        self.game = game
        self.claim = claim

    def faults(
        self, failures: Sequence[Difference], listed: Collection[str]
    ) -> dict[Difference, Fault]:
        """Give the fault behind each of a run's failures, until enough new ones have been found.

        `listed` has the clauses that are known to fail. A failure in which none of them ran must be
        new, so those are examined first and apart from the rest. The shortest goes first.
        """
        evidence = {failure: evidence_of(failure) for failure in failures}
        ran = {failure: set(each.in_game) for failure, each in evidence.items()}
        pending = sorted(evidence, key=lambda failure: len(failure.record.steps))
        found: dict[Difference, Fault] = {}
        new_faults = 0
        while pending and new_faults < _MOST_FAULTS:
            surely_new = [each for each in pending if ran[each].isdisjoint(listed)]
            first, *others = surely_new or pending
            fault = self.examine(first, [evidence[each] for each in others], listed)
            if fault.excuse:
                # It could hide a new fault, so it takes only what that clause decides.
                explained = [
                    each
                    for each in others
                    if each.path[0] == first.path[0]
                    and fault.excuse in evidence[each].at_difference
                    and self._examples.contradicting.get(each, set()).issubset(listed)
                ]
            else:
                # The run fails anyway, so it takes any failure in which it may be at work.
                new_faults += 1
                named = fault.suspects.clauses if fault.suspects.is_guess else [fault.clause]
                explained = [each for each in pending if not ran[each].isdisjoint(named)]
            found |= dict.fromkeys([first, *explained], fault)
            pending = [each for each in pending if each not in found]
        return found

    def examine(
        self, failure: Difference, others: Sequence[Evidence] = (), listed: Collection[str] = ()
    ) -> Fault:
        """Cut a failure down, and rank the clauses behind it. `others` are the run's failures."""
        shortest = cut_down(self.client, failure, self.claim.level, monotonic() + self.patience)
        rng = generator("nearby", str(shortest.record.steps))
        failing, passing = self._ask_nearby(shortest, rng)
        passing += self._examples.passing
        contradicted = set[str]().union(*self._examples.contradicting.values())
        failing += shuffled(rng, others)[:_OTHER_FAILURES]
        spectrum = Spectrum(self.game.name, failing, passing, contradicted)
        return Fault(shortest, spectrum.suspects(), spectrum.excuse(listed))

    def _ask_nearby(
        self, failure: Difference, rng: Random
    ) -> tuple[list[Evidence], list[Evidence]]:
        """Play games near a failure, and near each of those that fails in its turn.

        It gives the evidence of those that fail, this one first, and of those that pass.
        """
        longest = len(failure.record.steps) + _LONGER_BY
        failures = [failure]
        passed: list[Record] = []
        asked = {failure.record}
        for _ in self._in_time(range(min(_NEARBY_GAMES, _NEARBY_STEPS // longest + 1))):
            origin = pick(rng, failures)
            record = nearby_game(origin.record, self.claim.options, longest, rng)
            if record in asked:
                continue
            asked.add(record)
            level = self.claim.level
            if found := first_difference(self.client, record, level, origin.tried, origin.record):
                failures.append(found)
            else:
                passed.append(record)
        return [evidence_of(each) for each in failures], [evidence_of_pass(each) for each in passed]

    @cached_property
    def _examples(self) -> _Examples:
        """Put every worked example that suits the engine to it, whatever the run has left out."""
        examples = _Examples([], {})
        for case in self._in_time(fitted_cases(self.game, self.claim, "example")[0]):
            failure = check_case(self.client, case, self.claim.level, Prober())
            if failure is None:
                examples.passing.append(evidence_of_pass(record_of(case)))
            elif contradicts(self.client, case, self.claim.level):
                examples.contradicting.setdefault(failure, set()).add(case["clause"])
        return examples

    def _in_time(self, items: Iterable[T]) -> Iterator[T]:
        """Yield these items until the examiner's patience runs out."""
        deadline = monotonic() + self.patience
        return takewhile(lambda _: monotonic() < deadline, items)
