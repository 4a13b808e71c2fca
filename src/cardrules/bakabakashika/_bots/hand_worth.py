"""How good a hand is, as its holder knows it.

That is each card's odds of being a horse, in eighths, or `INWARD` for a horse that shows.
"""

from collections.abc import Callable
from functools import lru_cache

from cardrules.bakabakashika._cards import DEER
from cardrules.bakabakashika._rules.views import View

Known = tuple[int, ...]
SURE, INWARD, UNKNOWN = 8, 9, 5

_MISS = 3.5  # the calls lost when a card that we counted on is a deer
_CAUGHT = 14.0  # what it costs, in calls, to show the pattern to a pointer
_ENOUGH = 2**16


def belief(odds: float) -> int:
    """Only certainty gives 0 or `SURE`."""
    return (
        round(odds * SURE) if odds < 1e-9 or odds > 1 - 1e-9 else min(max(round(odds * SURE), 1), 7)
    )


def known_hand(view: View, seat: int, belief_in: Callable[[str], int]) -> Known:
    faces = enumerate(zip(view.hands[seat].inward, view.hands[seat].outward, strict=True))
    return tuple(_card(*both, belief_in(f"hands.{seat}.{at}")) for at, both in faces)


def _card(inward: object, outward: object, belief: int) -> int:
    if inward is not None:
        return belief if inward is DEER else INWARD
    # Another's horse that shows us a deer has been turned inward.
    return SURE if outward is not DEER else INWARD if belief == SURE else 0


@lru_cache(_ENOUGH)
def calls_to_go(hand: Known) -> float:
    """The quickest plan: two cards that discards can bring to positions 0 and 2, turned inward."""
    cards, plans = (*hand, UNKNOWN, UNKNOWN), []
    for one in range(len(hand)):
        for other in range(one + 2, len(cards)):
            discards, chosen = other - 2, (cards[one], cards[other])
            flips = 2 + hand.count(INWARD) - 2 * chosen.count(INWARD)
            doubt = sum(1 - min(card, SURE) / SURE for card in chosen)
            # Umashi never comes twice running.
            plans.append(max(2 * flips - 0.5, discards + flips) + 0.3 * discards + _MISS * doubt)
    return min(plans)


def exposure(four: Known) -> float:
    """The odds that these read deer, horse, deer, horse outward."""
    a, b, c, d = (0 if card == INWARD else card / SURE for card in four)
    return (1 - a) * b * (1 - c) * d


@lru_cache(_ENOUGH)
def discard_costs(hand: Known) -> dict[int, float]:
    fours = {at: hand[:at] + hand[at + 1 :] for at, card in enumerate(hand) if card != INWARD}
    return {
        at: calls_to_go((*four, UNKNOWN)) + _CAUGHT * exposure(four) for at, four in fours.items()
    }


def _before_shikashi(hand: Known) -> float:
    return min(discard_costs(hand).values(), default=calls_to_go((UNKNOWN,) * 5))


@lru_cache(_ENOUGH)
def flip_costs(hand: Known) -> dict[int, float]:
    def after(at: int, card: int) -> float:
        flipped = (*hand[:at], card, *hand[at + 1 :])
        return (calls_to_go(flipped) + _before_shikashi(flipped)) / 2

    return {
        at: after(at, SURE)
        if card == INWARD
        else card / SURE * after(at, INWARD) + (1 - card / SURE) * after(at, 0)
        for at, card in enumerate(hand)
    }


@lru_cache(_ENOUGH)
def take_cost(four: Known, card: int) -> float:
    """Of equal cards, a known one is better."""
    return _before_shikashi((*four, card)) + calls_to_go((*four, card)) - 0.01 * abs(card - 4)


@lru_cache(_ENOUGH)
def umashi_gain(hand: Known) -> float:
    """How much more this hand gets from a flip than from a trade."""
    return _before_shikashi(hand) - min(flip_costs(hand).values())


def prefers_umashi(ours: Known, others: list[Known]) -> bool:
    """The call that helps us more than it helps the seat that is nearest to going out."""
    return umashi_gain(ours) > umashi_gain(min(others, key=calls_to_go))
