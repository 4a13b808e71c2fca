"""The network's inputs and the rules of thumb, as tables, to play many games at once.

A hand's number has a digit for each position. To its holder a card is one of the first four kinds,
and the last position may be empty. A rival's unseen card is one of the last two.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika import hand_worth, pair_worth
from cardrules.bots.games.bakabakashika.hand_worth import SURE, Guess

DEER, HORSE, INWARD, UNKNOWN, EMPTY, UNSEEN_DEER, UNSEEN_HORSE = range(7)
FIELDS, MOMENTS = (3, 3, 3, SURE + 1), (3, 3, 3, 3, PATIENCE + 1)
_TRUE = {
    DEER: hand_worth.KNOWN_DEER,
    HORSE: hand_worth.KNOWN_HORSE,
    INWARD: hand_worth.INWARD,
    UNSEEN_DEER: hand_worth.KNOWN_DEER,
    UNSEEN_HORSE: hand_worth.KNOWN_HORSE,
}


def number(cards):
    return cards @ 7 ** np.arange(5)


def _hands(kinds):
    return [(number(np.array(h)), h) for h in product(*[kinds] * 4, (*kinds, EMPTY))]


def _known(hand, belief):
    return tuple(_TRUE[card] if card < UNKNOWN else Guess(belief) for card in hand if card != EMPTY)


class Tables(NamedTuple):
    """The first four are inputs. Hands go by the belief in an unknown card, and number."""

    ours: np.ndarray
    rivals: np.ndarray
    fields: np.ndarray
    moments: np.ndarray
    costs: np.ndarray  # of each flip, discard, and kind of card to take
    to_go: np.ndarray
    gain: np.ndarray


@cache
def tables():
    ours, rivals = (
        np.zeros((SURE + 1, 7**5, width), np.float32)
        for width in (pair_worth.OUR_INPUTS, pair_worth.RIVAL_INPUTS)
    )
    costs, (to_go, gain) = np.full((3, SURE + 1, 7**5, 5), 99.0), np.zeros((2, SURE + 1, 7**5))
    for belief, (at, hand) in product(range(SURE + 1), _hands(range(EMPTY))):
        known = _known(hand, belief)
        ours[belief, at] = pair_worth.our_inputs(known)
        if len(known) == 4:
            costs[2, belief, at, :3] = [
                hand_worth.take_cost(known, Guess(c)) for c in (0, SURE, belief)
            ]
            continue
        to_go[belief, at], gain[belief, at] = (
            hand_worth.calls_to_go(known),
            hand_worth.umashi_gain(known),
        )
        for move, each in enumerate(
            (hand_worth.flip_costs(known), hand_worth.discard_costs(known))
        ):
            costs[move, belief, at, [*each]] = [*each.values()]
    for belief, (at, hand) in product(range(SURE + 1), _hands([*_TRUE])):
        true = tuple(_TRUE[card] for card in hand if card != EMPTY)
        rivals[belief, at] = pair_worth.rival_inputs(pair_worth.Rival(true, _known(hand, belief)))
    fields = [pair_worth.field_inputs(pair_worth.Field(*each)) for each in np.ndindex(FIELDS)]
    moments = [
        pair_worth.timing_inputs(pair_worth.Timing(*three, rivals + 1, trades))
        for *three, rivals, trades in np.ndindex(MOMENTS)
    ]
    shaped = np.reshape(fields, (*FIELDS, -1)), np.reshape(moments, (*MOMENTS, -1))
    return Tables(ours, rivals, *(each.astype(np.float32) for each in shaped), costs, to_go, gain)
