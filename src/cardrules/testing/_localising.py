"""Ranking the clauses that may be behind a failure.

The principle is that a faulty clause is at work in every game that it spoils, and stands out there.
A clause gets up to a point for each of two things that the engine shows of it:

- the games that pass do without it;
- the engine contradicts one of its own worked examples.

It gets up to half a point for each of three hints:

- it decides the very thing that differs;
- it refuses the step that differs;
- it has a ruling, which is where a port most often goes another way.

The sum is multiplied by the share of the failing games that the clause could have spoilt. Of two
that tie, the one that ran later comes first. Nothing here knows a rule of either game.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from cardrules.testing._evidence import Evidence
from cardrules_spec import RULEBOOKS

_MOST_NAMED = 3
_CLEAR_LEAD = 0.5  # points
_CLEARLY_MORE = 1.25  # times


class Suspects(NamedTuple):
    """The three clauses that are likeliest to be at fault, in order."""

    clauses: tuple[str, ...]
    #: False if only the first is both contradicted and in every failing game, and it leads clearly.
    is_guess: bool


class Spectrum:
    """How each clause is spread over the games that failed and those that passed.

    `contradicted` has the clauses with a worked example of which the engine denies a fact.
    """

    def __init__(
        self,
        game: str,
        failing: Sequence[Evidence],
        passing: Sequence[Evidence],
        contradicted: Collection[str],
    ) -> None:
        self.clauses = RULEBOOKS[game].clauses
        self.failing = failing
        self.passing = passing
        self.contradicted = contradicted

    def suspects(self) -> Suspects:
        """Rank the clauses that are at work in the first of the failing games."""
        scores = {clause: self._score(clause) for clause in self.failing[0].in_game}
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        named = (best, *others)[:_MOST_NAMED]
        # One clause's fault can spoil another's example, so two such suspects leave it in doubt.
        is_sure = [each for each in named if self._could_explain_all(each)] == [best] and all(
            scores[best] - scores[other] >= _CLEAR_LEAD for other in others
        )
        return Suspects(named, is_guess=not is_sure)

    def _could_explain_all(self, clause: str) -> bool:
        """Say whether a clause's own example fails, and it ran in every failing game."""
        return clause in self.contradicted and all(clause in each.in_game for each in self.failing)

    def _score(self, clause: str) -> float:
        failing = self.failing
        shown = 1 - _share(clause in each.in_game for each in self.passing)
        shown += clause in self.contradicted
        hints = _share(clause in each.at_difference for each in failing)
        hints += _share(clause == each.refusing for each in failing)
        hints += clause in self.clauses and bool(self.clauses[clause].rulings)  # or it is a law
        return _share(clause in each.in_game for each in failing) * (shown + hints / 2)

    def excuse(self, listed: Collection[str]) -> str | None:
        """Give the clause, among those `listed` as known to fail, that excuses this failure.

        A guess alone excuses nothing, unless every clause that it names is listed.
        """
        suspects = self.suspects()
        best = suspects.clauses[0]
        rivals = [clause for clause in suspects.clauses if clause not in listed]
        if best in listed and best in self.contradicted:
            rivals = [each for each in rivals if suspects.is_guess and each in self.contradicted]
        if not rivals:
            return best
        return next((each for each in sorted(listed) if self._accounts_for_it(each, rivals)), None)

    def _accounts_for_it(self, clause: str, rivals: Iterable[str]) -> bool:
        """Say whether a clause is plainly broken, and the failure never comes without it.

        A rival that is in every failing game too must be clearly more common in those that pass.
        """
        if clause not in self.contradicted:
            return False
        if not all(clause in each.in_effect for each in self.failing):
            return False
        own = _share(clause in each.in_effect for each in self.passing)
        return all(
            _share(rival in each.in_game for each in self.passing) > _CLEARLY_MORE * own
            for rival in rivals
            if all(rival in each.in_game for each in self.failing)
        )


def _share(answers: Iterable[bool]) -> float:
    """Give the share of these that are true, or 0 if there are none."""
    answers = list(answers)
    return sum(answers) / len(answers) if answers else 0
