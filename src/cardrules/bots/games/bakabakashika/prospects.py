"""What one more call may make of a hand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from cardrules.bakabakashika._rules.going_out import BAKABAKASHIKA
from cardrules.bots.games.bakabakashika.hand_worth import (
    KNOWN_DEER,
    KNOWN_HORSE,
    Known,
    discarded,
    exposure,
    flipped,
)


def has_pattern(hand: Known) -> bool:
    return tuple(card.is_inward for card in hand) == BAKABAKASHIKA


@lru_cache(2**12)
def by_a_flip(hand: Known) -> float:
    """The odds of the pattern after the best flip."""
    odds = [0.0]
    for at, card in enumerate(hand):
        if has_pattern(flipped(hand, at)):
            odds.append(card.horse if card.is_in_doubt else 1.0)
    return max(odds)


@lru_cache(2**12)
def by_a_trade(hand: Known) -> float:
    """The odds of the pattern after the best discard, with no right point on the way."""
    fours = (discarded(hand, at) for at, card in enumerate(hand) if not card.is_inward)
    return max(
        (1 - exposure(four) for four in fours if has_pattern((*four, KNOWN_DEER))), default=0
    )


def truths(hand: Known) -> Iterator[tuple[float, Known]]:
    """What the hand may really be, with the odds."""
    cards = (
        [(card.horse, KNOWN_HORSE), (1 - card.horse, KNOWN_DEER)]
        if card.is_in_doubt
        else [(1, card)]
        for card in hand
    )
    for way in product(*cards):
        yield prod(odds for odds, _ in way), tuple(card for _, card in way)
