"""The odds that a hand has the winning pattern after one more call.

Each flip or discard is tried in turn, and the best one counts.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from cardrules.bakabakashika._rules.going_out import BAKABAKASHIKA
from cardrules.bots.games.bakabakashika.hand_value import (
    KNOWN_DEER,
    KNOWN_HORSE,
    Guess,
    KnownHand,
    baka_odds,
    discarded,
    flipped,
)


def has_pattern(hand: KnownHand) -> bool:
    """Say whether the hand's inward horses are just those that it needs to go out."""
    return tuple(card.is_inward for card in hand) == BAKABAKASHIKA


@lru_cache(2**12)
def pattern_odds_by_flip(hand: KnownHand) -> float:
    """The odds of the pattern after the best flip."""
    odds = [0.0]
    for at, card in enumerate(hand):
        if has_pattern(flipped(hand, at)):
            odds.append(card.horse if card.is_in_doubt else 1.0)
    return max(odds)


@lru_cache(2**12)
def pattern_odds_by_trade(hand: KnownHand) -> float:
    """The odds of the pattern after the best discard and a take, without being caught as baka."""
    odds = [0.0]
    for at, card in enumerate(hand):
        four = discarded(hand, at)
        # The card that is taken comes outward, so any will do.
        if not card.is_inward and has_pattern((*four, KNOWN_DEER)):
            odds.append(1 - baka_odds(four))
    return max(odds)


def possible_hands(hand: KnownHand) -> Iterator[tuple[float, KnownHand]]:
    """Each hand that this one may really be, with its odds."""
    for cards in product(*map(_possible_cards, hand)):
        yield prod(odds for odds, _ in cards), tuple(card for _, card in cards)


def _possible_cards(card: Guess) -> list[tuple[float, Guess]]:
    if card.is_in_doubt:
        return [(card.horse, KNOWN_HORSE), (1 - card.horse, KNOWN_DEER)]
    return [(1, card)]
