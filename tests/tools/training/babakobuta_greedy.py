"""Babakobuta's rules of thumb as tables, to play `greedy` in many games at once."""

from functools import cache
from itertools import product

import numpy as np

from cardrules.babakobuta._cards import Card
from cardrules.bots.games.babakobuta.card_value import hand_value, set_value

CARDS = tuple(Card)
_PLACE = np.array([81, 27, 9, 3, 1])
_BAGS = [*product(range(5), *[range(3)] * 4)]


@cache
def _hands():
    table = np.zeros((len(_BAGS),) * 2, np.float32)
    cards = [sum(((card,) * n for card, n in zip(CARDS, bag, strict=True)), ()) for bag in _BAGS]
    for (i, inward), (j, outward) in product(enumerate(cards), repeat=2):
        if len(inward + outward) <= 7:
            table[i, j] = hand_value(inward, outward)
    return table


def hand_values(kinds, inward, outward):
    return _hands()[(_PLACE[kinds] * inward).sum(1), (_PLACE[kinds] * outward).sum(1)]


@cache
def _sets():
    twos = [*product(CARDS, repeat=2)]
    threats = [tuple(n for n in (1, 2, 3) if bits >> n - 1 & 1) or (1,) for bits in range(8)]
    ways = product(twos, range(3), [*twos, ()], threats)
    return np.reshape([set_value(*way) for way in ways], (25, 3, 26, 8))


def set_values(cards, outward, facing, wolves):
    facing = 25 if facing is None else 5 * facing[0] + facing[1]
    return _sets()[5 * cards[0] + cards[1], outward, facing, wolves[:, :3] @ (1, 2, 4)]
