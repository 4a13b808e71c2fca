"""What one more call may make of a hand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from cardrules.bakabakashika._bots.hand_worth import INWARD, SURE, Known, exposure
from cardrules.bakabakashika._rules.board import replaced
from cardrules.bakabakashika._rules.going_out import BAKABAKASHIKA


def has_pattern(hand: Known) -> bool:
    return tuple(card == INWARD for card in hand) == BAKABAKASHIKA


def flipped(hand: Known, at: int) -> Known:
    """If the card is a horse, unless it is known not to be."""
    return replaced(hand, at, SURE if hand[at] == INWARD else hand[at] and INWARD)


def discarded(hand: Known, at: int) -> Known:
    return hand[:at] + hand[at + 1 :]


@lru_cache(2**12)
def by_a_flip(hand: Known) -> float:
    """The odds of the pattern after the best flip."""
    ways = (card for at, card in enumerate(hand) if has_pattern(flipped(hand, at)))
    return max((min(card or SURE, SURE) / SURE for card in ways), default=0)


@lru_cache(2**12)
def by_a_trade(hand: Known) -> float:
    """The odds of the pattern after the best discard, with no right point on the way."""
    fours = (discarded(hand, at) for at, card in enumerate(hand) if card != INWARD)
    return max((1 - exposure(four) for four in fours if has_pattern((*four, 0))), default=0)


def truths(hand: Known) -> Iterator[tuple[float, Known]]:
    """What the hand may really be, with the odds."""
    cards = ([(c / SURE, SURE), (1 - c / SURE, 0)] if 0 < c < SURE else [(1, c)] for c in hand)
    for way in product(*cards):
        yield prod(odds for odds, _ in way), tuple(card for _, card in way)
