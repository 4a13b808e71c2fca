"""What a seat can work out about the row of wolves."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from math import factorial, perm
from random import Random

from attrs import frozen

from cardrules._core.randomness import pick, shuffled
from cardrules.babakobuta._cards import Wolf
from cardrules.babakobuta._rules.effects import exchanged
from cardrules.babakobuta._rules.setup import DAYS, WOLF_CARDS

_BOX = Counter(WOLF_CARDS)
WolvesAndArrows = tuple[tuple[Wolf, ...], tuple[int, ...]]


@frozen
class WolfRow:
    """What is known of the row. There is one for each way that secret switches may have gone."""

    #: By present position, the wolf and its arrow, or `None` if they have not been seen.
    known: tuple[tuple[Wolf, int] | None, ...] = (None,) * DAYS
    switches: tuple[tuple[int, int, int], ...] = ()  # each one's step and positions

    def seeing(self, position: int, wolf: Wolf, arrow: int) -> "WolfRow | None":
        """Add a sight of one wolf, or give `None` if it contradicts what is known."""
        if self.known[position] is not None:
            return self if self.known[position] == (wolf, arrow) else None
        known = (*self.known[:position], (wolf, arrow), *self.known[position + 1 :])
        return WolfRow(known, self.switches) if wolf in self.unplaced() else None

    def switched(self, step: int, one: int, other: int) -> "WolfRow":
        """Give the row after the step with this number has switched two positions."""
        return WolfRow(exchanged(self.known, one, other), (*self.switches, (step, one, other)))

    def unplaced(self) -> list[Wolf]:
        """List the wolves whose positions are not known."""
        wolves = list(WOLF_CARDS)
        for wolf, _ in filter(None, self.known):
            wolves.remove(wolf)
        return wolves

    def ways(self, positions: Sequence[int]) -> list[tuple[Wolf, ...]]:
        """List what may lie at these positions. Each way is as likely as any other."""
        known = [self.known[at] for at in positions]
        ways = []
        for guesses in permutations(self.unplaced(), known.count(None)):
            rest = iter(guesses)
            ways.append(tuple(each[0] if each else next(rest) for each in known))
        return ways

    def points_at(self, position: int, seat: int) -> float:
        """Give the odds that the arrow at this position points at this seat."""
        if (known := self.known[position]) is None:
            return 0.5
        _, arrow = known
        return 1.0 if arrow == seat else 0.0

    def weight(self) -> float:
        """Count the ways in which the set-up can give all that is known."""
        unknown = self.known.count(None)
        ways = factorial(unknown) * 2.0**unknown  # in any order, with each arrow either way
        for wolf, seen in self._placed().items():
            ways *= perm(_BOX[wolf], seen)  # which of its copies were the ones seen
        return ways

    def sample(self, rng: Random) -> WolvesAndArrows:
        """Pick at random a whole row, as it lies now, that agrees with what is known."""
        return self._filled(shuffled(rng, self.unplaced()), lambda: pick(rng, (0, 1)))

    def any_row(self) -> WolvesAndArrows:
        """Give a whole row that agrees with what is known, where it does not matter which."""
        return self._filled(self.unplaced(), lambda: 0)

    def _filled(self, wolves: list[Wolf], arrow: Callable[[], int]) -> WolvesAndArrows:
        row, arrows = zip(*(known or (wolves.pop(), arrow()) for known in self.known), strict=True)
        return row, arrows

    def as_laid(self, row: WolvesAndArrows) -> WolvesAndArrows:
        """Undo the switches, to give a row as it was first laid."""
        wolves, arrows = row
        for _, one, other in reversed(self.switches):
            wolves = exchanged(wolves, one, other)
            arrows = exchanged(arrows, one, other)
        return wolves, arrows

    def _placed(self) -> Counter[Wolf]:
        return Counter(each[0] for each in self.known if each)
