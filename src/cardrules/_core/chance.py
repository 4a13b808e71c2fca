"""Chance, as a draw from a bag."""

from collections.abc import Iterable
from math import floor
from typing import TYPE_CHECKING, Any

from attrs import frozen

from cardrules._core.actions import Action, ChanceAction, HandChance
from cardrules._core.errors import UsageError, quoted

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

# Looked up once, since `sample` is on the hot path.
_new, _set = object.__new__, object.__setattr__


@frozen
class Chance:
    """What chance is about to draw. The bag may hold secrets."""

    _step: type[ChanceAction]
    bag: tuple[Any, ...]  #: Each item is as likely as any other.
    count: int  #: How many are drawn, in order.
    replace: bool = False  #: Whether each is put back.
    _holder: int | None = None

    def action(self, items: Iterable[object]) -> ChanceAction:
        """The step that draws these items. `apply` judges whether the bag can give them."""
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise UsageError(f"Expected a sequence of items, not {quoted(items)}.")
        if self._holder is not None and issubclass(self._step, HandChance):
            return self._step(tuple(items), self._holder)
        return self._step(tuple(items))

    def sample(self, rng: "Random") -> ChanceAction:
        """A step drawn at its true odds."""
        try:
            random = rng.random  # the one method that gives the same numbers on every Python
        except AttributeError:
            raise UsageError(f"Expected a random.Random, not {quoted(rng)}.") from None
        bag = list(self.bag)
        items = []
        draw = bag.__getitem__ if self.replace else bag.pop
        for _ in range(self.count):
            items.append(draw(floor(random() * len(bag))))
        # The items come from our own bag, so the constructor's checks would only cost time.
        action = _new(self._step)
        _set(action, "items", tuple(items))
        if self._holder is not None:
            _set(action, "holder", self._holder)
        return action

    def probability(self, action: Action) -> "Fraction":
        """The exact odds of a step: 0 if this draw cannot give it."""
        from fractions import Fraction

        if not isinstance(action, Action):
            raise UsageError(f"Expected an action, not {quoted(action)}.")
        if not (isinstance(action, self._step) and can_draw(self, action)):
            return Fraction(0)
        odds = Fraction(1)
        bag = list(self.bag)
        for item in action.items:
            odds *= Fraction(bag.count(item), len(bag))
            if not self.replace:
                bag.remove(item)
        return odds


def names_the_awaited_hand(chance: Chance, action: ChanceAction) -> bool:
    """Say whether a step names the hand that chance is about to draw for, if any."""
    return chance._holder == getattr(action, "holder", None)


def can_draw(chance: Chance, action: ChanceAction) -> bool:
    """chance.possible"""
    if len(action.items) != chance.count:
        return False
    if chance._holder is not None and not names_the_awaited_hand(chance, action):
        return False
    if chance.replace:
        return set(chance.bag).issuperset(action.items)
    bag = list(chance.bag)
    try:
        for item in action.items:
            bag.remove(item)
    except ValueError:  # the bag has run out of that item
        return False
    return True
