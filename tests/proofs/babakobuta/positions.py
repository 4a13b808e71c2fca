"""Every well-formed position with up to seven cards in a hand, lawful or not, as lazy steps.

Each number can be anything from 0 to one more than the rules allow.
"""

from functools import cache
from itertools import combinations_with_replacement, product

from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import Card
from cardrules_spec.asking import Action
from tests.proofs.babakobuta.starts import SEATS, WOLVES, cards
from tests.proofs.lazy.values import build, lift, variable

_DAY = variable("day", tuple(range(9)))
_FIRST = variable("first", (0, 1, 2))
_PIGS = tuple(variable(f"pigs {seat} in a position", tuple(range(5))) for seat in SEATS)
_ARROWS = tuple(variable(f"arrow {at} in a position", (0, 1, 2)) for at in range(len(WOLVES)))


@cache
def _hand(seat, size, inward):
    """Make the words of a hand, with its inward cards sorted as a `Position` keeps them."""
    rows = combinations_with_replacement([f"{card}-in" for card in Card], inward)
    held = lift(tuple, variable(f"{inward} inward {seat} in a position", tuple(rows)))
    return (*(lift(str, card) for card in cards(f"outward {seat}", size - inward)), *held)


def every_position():
    """Yield a position of each form, as the library and the spec each read it."""
    splits = [(size, inward) for size in range(1, 8) for inward in range(size + 1)]
    for both in product(splits, repeat=2):
        hands = tuple(_hand(seat, *split) for seat, split in zip(SEATS, both, strict=True))
        ours = build(actions.Position, [hands, WOLVES, _ARROWS, _DAY, _PIGS, _FIRST])
        words = [word for part in ours._parts() for word in (*_words(part), ",")][:-1]
        yield ours, Action(None, "position", tuple(words))


def _words(part):
    name, *words = part
    title, *seat = name.split()  # as in `hand 0`
    return (title, *map(int, seat), *words)
