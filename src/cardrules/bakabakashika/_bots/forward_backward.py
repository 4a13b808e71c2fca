"""The weight of every account of some unseen counts, carried through steps and back.

An account is one integer. A step says what each may become, and how likely that is.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from cardrules._core.randomness import Lottery, added

Weights = dict[int, float]
Step = Callable[[int], Iterable[tuple[int, float]]]


class Accounts:
    """Beyond `most` at once, a fair sample stands for the less likely ones."""

    def __init__(self, steps: Sequence[Step], most: int) -> None:
        self.exact = True
        self._steps, self._before = steps, []
        self._boosts: list[Weights | None] = []
        weights, rng = {0: 1.0}, Random(0)
        for step in steps:
            boosts = _thinned(weights, most, rng) if len(weights) > most else None
            if boosts:
                weights, self.exact = {a: weights[a] * boost for a, boost in boosts.items()}, False
            self._before.append(weights)
            self._boosts.append(boosts)
            after: Weights = {}
            for account, weight in weights.items():
                for result, factor in step(account):
                    after[result] = after.get(result, 0.0) + weight * factor
            weights = _scaled(after)
        self.possible = bool(weights)
        #: After each step, how well each account explains all that follows.
        self._fits = [dict.fromkeys(weights, 1.0)]
        for number in reversed(range(1, len(steps))):
            boosts, fits = self._boosts[number], self._fits_before(number, self._fits[-1])
            fits = (
                {account: fit * boosts[account] for account, fit in fits.items()}
                if boosts
                else fits
            )
            self._fits.append(_scaled(fits))
        self._fits.reverse()

    def _fits_before(self, number: int, later: Weights) -> Weights:
        fits: Weights = {}
        for account in self._before[number]:
            for result, factor in self._steps[number](account):
                if result in later:
                    fits[account] = fits.get(account, 0.0) + factor * later[result]
        return fits

    def odds_before(self, number: int) -> Weights:
        """Of each account before this step, given every step."""
        before, fits = self._before[number], self._fits_before(number, self._fits[number])
        return _scaled({account: before[account] * fit for account, fit in fits.items()})

    def sample(self, rng: Random) -> list[int]:
        """The account before each step, and after the last."""
        path = [0]
        for step, fits in zip(self._steps, self._fits, strict=False):
            ways = [(each, factor * fits[each]) for each, factor in step(path[-1]) if each in fits]
            path.append(ways[0][0] if len(ways) == 1 else Lottery(ways).draw(rng))
        return path


def _scaled(weights: Weights) -> Weights:
    total = added(weights.values())
    return {account: weight / total for account, weight in weights.items() if weight}


def _thinned(weights: Weights, most: int, rng: Random) -> Weights:
    """Those that are kept, and how many times each then counts. No expected weight changes."""
    order, rest = sorted(weights, key=weights.__getitem__, reverse=True), 1.0
    sure = 0
    while sure < most - 1 and weights[order[sure]] * (most - sure) >= rest:
        rest, sure = rest - weights[order[sure]], sure + 1
    share = added(map(weights.__getitem__, order[sure:])) / (most - sure)
    boosts, due = dict.fromkeys(order[:sure], 1.0), rng.random() * share
    for account in sorted(order[sure:]):  # so that like accounts stand for each other
        due -= weights[account]
        if due < 0:
            boosts[account], due = share / weights[account], due + share
    return boosts
