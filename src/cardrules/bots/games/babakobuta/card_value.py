"""The greedy bot's rules of thumb: the value of a hand, a draw and a set, roughly in pigs.

Only a pair builds a house or has an effect, so a hand is valued by its best two pairs. A draw is
valued by the hands that it leaves both players, and a set by the pigs that it may expect to save.
"""

from functools import cache, lru_cache

from cardrules._core.randomness import stable_sum
from cardrules.babakobuta._cards import (
    ATTACK,
    BRICK,
    DREAM,
    STRAW,
    SWAP,
    WOOD,
    Card,
    Cards,
    Hand,
    Wolf,
    in_card_order,
    without,
)
from cardrules.babakobuta._rules.wolves import strength

_PAIR_VALUES = {BRICK: 3.0, WOOD: 2.0, SWAP: 2.0, STRAW: 1.0, DREAM: 0.3}
_SECOND_PAIR_WEIGHT = 0.3  # it is a reserve, for when the best pair is drawn from
_EXPOSED_PAIR_WEIGHT = 0.5  # the opponent can see one of its cards, and so draw it
_HELD_STRAW_VALUE = 0.1  # straw in hand breaks a tie
_SET_STRAW_COST = 0.6  # straw that is set does not
_TURNED_INWARD_VALUE = 0.1  # for each outward card that a set brings back inward
_BLIND_SWAP_VALUE = 1.5  # of a swap pair that is set before the opponent has chosen


@cache
def hand_value(inward: Cards, outward: Cards) -> float:
    """Value a hand by its best pair, its second pair and its straw."""
    cards = inward + outward
    pair_values = []
    for card, value in _PAIR_VALUES.items():
        if inward.count(card) > 1:
            pair_values.append(value)
        elif cards.count(card) > 1:
            pair_values.append(value * _EXPOSED_PAIR_WEIGHT)
    pair_values.sort(reverse=True)
    best = pair_values[0] if pair_values else 0
    second = pair_values[1] if len(pair_values) > 1 else 0
    return best + _SECOND_PAIR_WEIGHT * second + _HELD_STRAW_VALUE * cards.count(STRAW)


@lru_cache(2**16)
def draw_values(ours: Hand, theirs: Hand) -> list[float]:
    """List the value of drawing each of their outward cards, and then of any blind draw.

    The value is our hand's less theirs, so a good draw completes our pair or breaks theirs.
    """
    our_inward, our_outward = ours
    their_inward, their_outward = theirs

    def lead_after(drawn: Card, inward_left: Cards, outward_left: Cards) -> float:
        our_value = hand_value(in_card_order((*our_inward, drawn)), in_card_order(our_outward))
        return our_value - hand_value(inward_left, in_card_order(outward_left))

    values = [
        lead_after(card, their_inward, without(their_outward, card)) for card in their_outward
    ]
    blind = [lead_after(card, without(their_inward, card), their_outward) for card in their_inward]
    if blind:
        values.append(stable_sum(blind) / len(blind))
    return values


@cache
def set_value(cards: Cards, outward: int, their_cards: Cards, attacks: tuple[int, ...]) -> float:
    """Value setting these two cards, of which `outward` were held outward.

    `their_cards` are what the opponent has set, if it has. `attacks` are the strengths of the
    wolves still to come.
    """

    def pigs_saved(house: int) -> float:
        return sum(min(house, attack) for attack in attacks) / len(attacks)

    if their_cards == (SWAP, SWAP):  # they will take our house
        value = -pigs_saved(strength(cards))
    elif cards == (SWAP, SWAP):  # we gain their house, and they lose it
        value = 2 * pigs_saved(strength(their_cards)) if their_cards else _BLIND_SWAP_VALUE
    elif cards == (DREAM, DREAM):
        value = _PAIR_VALUES[DREAM]
    else:
        value = pigs_saved(strength(cards))
    outward_after = 2 if cards[0] is cards[1] else 0  # only a pair comes back outward
    turned_inward = outward - outward_after
    return value + _TURNED_INWARD_VALUE * turned_inward - _SET_STRAW_COST * cards.count(STRAW)


def should_switch(today: Wolf, other: Wolf, their_house: int) -> bool:
    """Say whether a dreamer should switch today's wolf for the other one that it has peeked at.

    A dreamer has no house, so it wants the wolf that the opponent's house stops least of.
    """
    return min(ATTACK.get(other, 0), their_house) < min(ATTACK.get(today, 0), their_house)
