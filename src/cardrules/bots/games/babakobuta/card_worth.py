"""What cards are worth, roughly in pigs."""

from functools import cache, lru_cache

from cardrules._core.randomness import added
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

_PAIR = {BRICK: 3.0, WOOD: 2.0, SWAP: 2.0, STRAW: 1.0, DREAM: 0.3}
_RESERVE = 0.3  # a second pair, for when the first is drawn from
_EXPOSED = 0.5  # a pair with a card that the opponent can see, and so draw
_STRAW_HELD = 0.1  # for the tie-break
_STRAW_SET = 0.6
_SHELTER = 0.1  # for each outward card that comes back inward
_SWAP_UNSEEN = 1.5  # a swap pair that is set before the opponent has chosen


@cache
def hand_worth(inward: Cards, outward: Cards) -> float:
    cards = inward + outward
    pairs = [
        worth * (1 if inward.count(card) > 1 else _EXPOSED)
        for card, worth in _PAIR.items()
        if cards.count(card) > 1
    ]
    best, second, *_ = [*sorted(pairs, reverse=True), 0, 0]
    return best + _RESERVE * second + _STRAW_HELD * cards.count(STRAW)


@lru_cache(2**16)
def draw_worths(ours: Hand, theirs: Hand) -> list[float]:
    """For each position, and then blind: complete a pair of ours, or break one of theirs."""

    def worth(card: Card, inward: Cards, outward: Cards) -> float:
        kept = hand_worth(in_card_order((*ours[0], card)), in_card_order(ours[1]))
        return kept - hand_worth(inward, in_card_order(outward))

    inward, outward = theirs
    worths = [worth(card, inward, without(outward, card)) for card in outward]
    blind = [worth(card, without(inward, card), outward) for card in inward]
    return [*worths, added(blind) / len(blind)] if blind else worths


@cache
def set_worth(cards: Cards, outward: int, facing: Cards, threat: tuple[int, ...]) -> float:
    """`outward` of these cards were held so. `facing` is what the opponent has set, if it has.
    `threat` is the attacks still to come.
    """

    def saved(house: int) -> float:
        return sum(min(house, attack) for attack in threat) / len(threat)

    worth = saved(strength(cards))
    if facing == (SWAP, SWAP):
        worth = -worth
    elif cards == (SWAP, SWAP):
        worth = 2 * saved(strength(facing)) if facing else _SWAP_UNSEEN
    elif cards == (DREAM, DREAM):
        worth = 0.3
    sheltered = outward if cards[0] is not cards[1] else outward - 2
    return worth + _SHELTER * sheltered - _STRAW_SET * cards.count(STRAW)


def should_switch(today: Wolf, other: Wolf, their_house: int) -> bool:
    """A dreamer has no house, so it wants the wolf that the opponent's house stops least of."""
    return min(ATTACK.get(other, 0), their_house) < min(ATTACK.get(today, 0), their_house)
