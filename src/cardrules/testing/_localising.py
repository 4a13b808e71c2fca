"""Spectrum-based fault localisation: blame what the failing cases share, and passing ones lack."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import sqrt

from attrs import evolve

from cardrules.testing._comparing import Difference

_FALLING = 0.85  # the weight of each of a step's suspects, against the one before
_EARLIER = 0.6  # that of a clause that took effect earlier in the game
_MOST_EARLIER = 3
_ENOUGH = 3  # failures


def reblamed(
    failures: Sequence[tuple[Difference, Collection[str]]], passed: Counter[str]
) -> list[Difference]:
    """Each failure comes with the clauses that took effect on the way to it. `passed` counts the
    passing cases in which each did.
    """
    spectra = [{*difference.clauses, *used} for difference, used in failures]
    result = []
    for difference, used in failures:
        # An engine may have several faults, so only failures that look alike count together.
        alike = [
            spectrum
            for spectrum, (other, _) in zip(spectra, failures, strict=True)
            if not {*other.clauses[:3]}.isdisjoint(difference.clauses[:3])
        ]
        weights = dict.fromkeys(used, _EARLIER)
        weights |= {
            clause: max(_FALLING**at, _EARLIER) for at, clause in enumerate(difference.clauses)
        }
        scores = {
            clause: weight * _ochiai(clause, alike, passed) for clause, weight in weights.items()
        }
        ranked = sorted(
            [*difference.clauses, *sorted({*used} - {*difference.clauses})],
            key=lambda c: -scores[c],
        )
        # What differs points at a clause or two itself. A spectrum may put one before them, unless
        # a refusal has named its own clause, or too few cases have failed to tell.
        at = 0 if difference.tried or len(alike) < _ENOUGH else 1
        pointed_at = [*difference.clauses[: 3 - at]]
        ranked = [*dict.fromkeys([*ranked[:at], *pointed_at, *ranked])]
        kept = [c for at, c in enumerate(ranked) if c in difference.clauses or at < _MOST_EARLIER]
        result.append(evolve(difference, clauses=kept))
    return result


def _ochiai(clause: str, failing: Sequence[Collection[str]], passed: Counter[str]) -> float:
    failed = sum(clause in spectrum for spectrum in failing)
    return failed / sqrt(len(failing) * (failed + passed[clause]))
