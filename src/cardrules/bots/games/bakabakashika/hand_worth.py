"""How good a hand is, as its holder knows it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardrules.bakabakashika._cards import DEER, HAND_SIZE, Card
from cardrules.bakabakashika._rules.board import replaced
from cardrules.bakabakashika._rules.views import View

SURE = 8  # eighths
_MISS = 3.5  # the calls lost when a card that we counted on is a deer
_CAUGHT = 14.0  # what it costs, in calls, to show the pattern to a pointer
_EACH_DISCARD = 0.3  # a plan with fewer is less often upset
_CACHED = 2**16


class Guess(NamedTuple):
    """What someone knows of one card. The odds are coarse, so that results can be cached."""

    eighths: int  # the odds that it is a horse
    is_inward: bool = False  # it is a horse, and shows to its holder

    @property
    def horse(self) -> float:
        return self.eighths / SURE

    @property
    def is_in_doubt(self) -> bool:
        return 0 < self.eighths < SURE

    def turned_outward(self) -> "Guess":
        return Guess(self.eighths)


KNOWN_DEER = Guess(0)
KNOWN_HORSE = Guess(SURE)
INWARD = Guess(SURE, is_inward=True)
UNKNOWN = Guess(5)  # as in the deck, where three cards in five are horses
Known = tuple[Guess, ...]  # a hand, by position


def guess_at(horse: float) -> Guess:
    """From the odds of a horse. Only certainty gives a known card."""
    eighths = round(horse * SURE)
    if 1e-9 <= horse <= 1 - 1e-9:
        eighths = min(max(eighths, 1), SURE - 1)
    return Guess(eighths)


def known_hand(view: View, seat: int, guess_in: Callable[[str], Guess]) -> Known:
    faces = enumerate(zip(view.hands[seat].inward, view.hands[seat].outward, strict=True))
    return tuple(_card(*both, guess_in(f"hands.{seat}.{at}")) for at, both in faces)


def _card(inward: Card | None, outward: Card | None, guess: Guess) -> Guess:
    if inward is not None:  # it is our own
        return guess if inward is DEER else INWARD
    if outward is not DEER:
        return KNOWN_HORSE
    # Another's horse that shows us a deer has been turned inward.
    return INWARD if guess == KNOWN_HORSE else KNOWN_DEER


def refilled(hand: Known) -> Known:
    return (*hand, UNKNOWN)[:HAND_SIZE]


def flipped(hand: Known, at: int) -> Known:
    """If the card is a horse, unless it is known not to be."""
    if hand[at] == KNOWN_DEER:
        return hand
    return replaced(hand, at, KNOWN_HORSE if hand[at].is_inward else INWARD)


def discarded(hand: Known, at: int) -> Known:
    return hand[:at] + hand[at + 1 :]


@lru_cache(_CACHED)
def calls_to_go(hand: Known) -> float:
    """The quickest plan: two cards that discards can bring to positions 0 and 2, turned inward."""
    cards = (*hand, UNKNOWN, UNKNOWN)  # the next two to be taken
    plans = []
    for one in range(len(hand)):
        for other in range(one + 2, len(cards)):
            chosen = (cards[one], cards[other])
            discards = other - 2
            to_turn_in = 2 - chosen.count(INWARD)
            to_turn_out = hand.count(INWARD) - chosen.count(INWARD)
            flips = to_turn_in + to_turn_out
            calls = max(2 * flips - 0.5, discards + flips)  # umashi never comes twice running
            doubt = sum(1 - card.horse for card in chosen)
            plans.append(calls + _EACH_DISCARD * discards + _MISS * doubt)
    return min(plans)


def exposure(four: Known) -> float:
    """The odds that these read deer, horse, deer, horse outward."""
    a, b, c, d = (0 if card.is_inward else card.horse for card in four)
    return (1 - a) * b * (1 - c) * d


@lru_cache(_CACHED)
def discard_costs(hand: Known) -> dict[int, float]:
    """By position, in calls to go."""
    fours = {at: discarded(hand, at) for at, card in enumerate(hand) if not card.is_inward}
    return {
        at: calls_to_go(refilled(four)) + _CAUGHT * exposure(four) for at, four in fours.items()
    }


def _before_shikashi(hand: Known) -> float:
    after_a_shuffle = calls_to_go((UNKNOWN,) * HAND_SIZE)
    return min(discard_costs(hand).values(), default=after_a_shuffle)


@lru_cache(_CACHED)
def flip_costs(hand: Known) -> dict[int, float]:
    """By position, in calls to go."""

    def after(at: int, card: Guess) -> float:
        turned = replaced(hand, at, card)
        return (calls_to_go(turned) + _before_shikashi(turned)) / 2

    costs = {}
    for at, card in enumerate(hand):
        if card.is_inward:
            costs[at] = after(at, KNOWN_HORSE)
        else:
            costs[at] = card.horse * after(at, INWARD) + (1 - card.horse) * after(at, KNOWN_DEER)
    return costs


@lru_cache(_CACHED)
def take_cost(four: Known, card: Guess) -> float:
    hand = (*four, card)
    certainty = abs(card.eighths - SURE // 2)  # of equal cards, a known one is better
    return _before_shikashi(hand) + calls_to_go(hand) - 0.01 * certainty


@lru_cache(_CACHED)
def umashi_gain(hand: Known) -> float:
    """How much more this hand gets from a flip than from a trade."""
    return _before_shikashi(hand) - min(flip_costs(hand).values())


def prefers_umashi(ours: Known, others: list[Known]) -> bool:
    """The call that helps us more than it helps the seat that is nearest to going out."""
    return umashi_gain(ours) > umashi_gain(min(others, key=calls_to_go))
