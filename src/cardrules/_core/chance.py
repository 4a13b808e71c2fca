"""Chance, as a draw from a bag."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from cardrules._core.actions import Action, ChanceAction, HandChance
from cardrules._core.errors import UsageError, quoted

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random


@frozen
class Chance:
    """What chance is about to draw. The bag may hold secrets."""

    _step: type[ChanceAction]
    bag: tuple[Any, ...]  #: Each item is as likely as any other.
    count: int  #: How many are drawn, in order.
    replace: bool = False  #: Whether each is put back.
    _holder: int | None = None

    def action(self, items: Iterable[Any]) -> ChanceAction:
        """The step that draws these items. `apply` judges whether the bag can give them."""
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise UsageError(f"Expected a sequence of items, not {quoted(items)}.")
        return self._build(tuple(items))

    def sample(self, rng: "Random") -> ChanceAction:
        """A step drawn at its true odds."""
        # Only random() is promised to give the same numbers on every Python.
        try:
            random = rng.random
        except AttributeError:
            raise UsageError(f"Expected a random.Random, not {quoted(rng)}.") from None
        bag, size = list(self.bag), len(self.bag)
        if self.replace:
            items = [bag[int(random() * size)] for _ in range(self.count)]
        else:
            items = [bag.pop(int(random() * left)) for left in range(size, size - self.count, -1)]
        return self._build(tuple(items))

    def probability(self, action: Action) -> "Fraction":
        """The exact odds of a step: 0 if this draw cannot give it."""
        from fractions import Fraction

        if not isinstance(action, Action):
            raise UsageError(f"Expected an action, not {quoted(action)}.")
        if not (isinstance(action, self._step) and self._is_for(action) and self._gives(action)):
            return Fraction(0)
        odds, bag = Fraction(1), list(self.bag)
        for item in action.items:
            odds *= Fraction(bag.count(item), len(bag))
            if not self.replace:
                bag.remove(item)
        return odds

    def _build(self, items: tuple[Any, ...]) -> ChanceAction:
        if self._holder is not None and issubclass(self._step, HandChance):
            return self._step(items, self._holder)
        return self._step(items)

    def _is_for(self, action: ChanceAction) -> bool:
        return not isinstance(action, HandChance) or action.holder == self._holder

    def _gives(self, action: ChanceAction) -> bool:
        """chance.possible"""
        if len(action.items) != self.count:
            return False
        if self.replace:
            return set(action.items) <= set(self.bag)
        bag = list(self.bag)
        try:
            for item in action.items:
                bag.remove(item)
        except ValueError:
            return False
        return True
