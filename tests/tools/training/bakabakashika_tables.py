"""The network's inputs and the rules of thumb, as tables, to play many games at once.

A hand's number has a digit for each position. To its holder a card is one of the first four kinds,
and the last position may be empty. A rival's unseen card is one of the last two.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika import hand_value, head_to_head
from cardrules.bots.games.bakabakashika.hand_value import SURE, Guess

DEER, HORSE, INWARD, UNKNOWN, EMPTY, UNSEEN_DEER, UNSEEN_HORSE = range(7)
FIELDS, SITUATIONS = (3, 3, 3, SURE + 1), (3, 3, 3, 3, PATIENCE + 1)
_TRUE = {
    DEER: hand_value.KNOWN_DEER,
    HORSE: hand_value.KNOWN_HORSE,
    INWARD: hand_value.INWARD,
    UNSEEN_DEER: hand_value.KNOWN_DEER,
    UNSEEN_HORSE: hand_value.KNOWN_HORSE,
}


def number(cards):
    return cards @ 7 ** np.arange(5)


def _hands(kinds):
    return [(number(np.array(h)), h) for h in product(*[kinds] * 4, (*kinds, EMPTY))]


def _known(hand, belief):
    return tuple(_TRUE[card] if card < UNKNOWN else Guess(belief) for card in hand if card != EMPTY)


class Tables(NamedTuple):
    """Lookup tables, of which the first four are the network's inputs.

    Those for hands are indexed by the belief in an unknown card, and by the hand's number.
    """

    ours: np.ndarray
    rivals: np.ndarray
    fields: np.ndarray
    situations: np.ndarray
    costs: np.ndarray  # of each flip, discard, and kind of card to take
    to_go: np.ndarray
    gain: np.ndarray


@cache
def tables():
    ours, rivals = (
        np.zeros((SURE + 1, 7**5, width), np.float32)
        for width in (head_to_head.OUR_INPUTS, head_to_head.RIVAL_INPUTS)
    )
    costs, (to_go, gain) = np.full((3, SURE + 1, 7**5, 5), 99.0), np.zeros((2, SURE + 1, 7**5))
    for belief, (at, hand) in product(range(SURE + 1), _hands(range(EMPTY))):
        known = _known(hand, belief)
        ours[belief, at] = head_to_head.our_inputs(known)
        if len(known) == 4:
            costs[2, belief, at, :3] = [
                hand_value.take_cost(known, Guess(c)) for c in (0, SURE, belief)
            ]
            continue
        to_go[belief, at], gain[belief, at] = (
            hand_value.calls_to_go(known),
            hand_value.umashi_gain(known),
        )
        for move, each in enumerate(
            (hand_value.flip_costs(known), hand_value.discard_costs(known))
        ):
            costs[move, belief, at, [*each]] = [*each.values()]
    for belief, (at, hand) in product(range(SURE + 1), _hands([*_TRUE])):
        true = tuple(_TRUE[card] for card in hand if card != EMPTY)
        rivals[belief, at] = head_to_head.rival_inputs(
            head_to_head.Rival(true, _known(hand, belief))
        )
    fields = [
        head_to_head.field_inputs(head_to_head.FieldCounts(*each)) for each in np.ndindex(FIELDS)
    ]
    situations = [
        head_to_head.situation_inputs(head_to_head.Situation(*three, rivals + 1, trades))
        for *three, rivals, trades in np.ndindex(SITUATIONS)
    ]
    shaped = np.reshape(fields, (*FIELDS, -1)), np.reshape(situations, (*SITUATIONS, -1))
    return Tables(ours, rivals, *(each.astype(np.float32) for each in shaped), costs, to_go, gain)
