"""The greedy bot's rules of thumb: how far a hand is from going out, as its holder knows it.

A hand is a `Guess` for each card. It goes out with horses turned inward at positions 0 and 2 and
nowhere else, and `calls_to_go` estimates how many calls that will take. The cost of a flip, a
discard or a take is that estimate for the hand that it leaves, so lower is better. A *trade* is a
call of shikashi: a discard, and then a take.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardrules.bakabakashika._cards import DEER, HAND_SIZE, Card
from cardrules.bakabakashika._rules.board import replaced
from cardrules.bakabakashika._rules.views import View

#: Odds are kept in eighths, so this is certainty.
SURE = 8
_ROUNDING_ERROR = 1e-9
_CACHE_SIZE = 2**16

# These costs are in calls.
_WRONG_CARD_COST = 3.5  # when a card that a plan counted on turns out to be a deer
_POINTED_AT_COST = 14.0  # when our four cards read as baka to the others
_DISCARD_COST = 0.3  # for each discard, since a plan with fewer is less often upset
_CERTAINTY_BONUS = 0.01  # for each eighth from even odds: of equal cards, a known one is better
_CALLS_PER_FLIP = 2  # umashi never comes twice running
_FIRST_FLIP_SAVING = 0.5  # but the very next call may be one


class Guess(NamedTuple):
    """What someone knows of one card. The odds are coarse, so that results can be cached."""

    eighths: int  # the odds that it is a horse
    is_inward: bool = False  # it is a horse, and shows to its holder

    @property
    def horse(self) -> float:
        """The odds that it is a horse, from 0 to 1."""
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
#: What someone knows of a hand, by position. It has four cards between a discard and a take.
KnownHand = tuple[Guess, ...]


def guess_from_odds(horse: float) -> Guess:
    """Round the odds of a horse to a `Guess`. Only certainty gives a known card."""
    eighths = round(horse * SURE)
    if _ROUNDING_ERROR <= horse <= 1 - _ROUNDING_ERROR:
        eighths = min(max(eighths, 1), SURE - 1)
    return Guess(eighths)


def known_hand(view: View, seat: int, guess_for: Callable[[str], Guess]) -> KnownHand:
    """Work out a seat's hand from the view. `guess_for` gives the guess for a card's place."""
    hand = view.hands[seat]
    return tuple(
        _with_faces(guess_for(f"hands.{seat}.{at}"), inward, outward)
        for at, (inward, outward) in enumerate(zip(hand.inward, hand.outward, strict=True))
    )


def _with_faces(guess: Guess, inward: Card | None, outward: Card | None) -> Guess:
    """Refine the guess for a card by the face of it that the viewer sees. The other is `None`."""
    if inward is not None:  # it is our own, and a deer facing us may have a horse on its back
        return guess if inward is DEER else INWARD
    if outward is not DEER:
        return KNOWN_HORSE
    # Another's horse that shows us a deer has been turned inward.
    return INWARD if guess == KNOWN_HORSE else KNOWN_DEER


def refilled(hand: KnownHand) -> KnownHand:
    """Fill a short hand with an unknown card."""
    return (*hand, UNKNOWN)[:HAND_SIZE]


def flipped(hand: KnownHand, at: int) -> KnownHand:
    """The hand after a flip. The card is taken for a horse, unless it is known to be a deer."""
    if hand[at] == KNOWN_DEER:
        return hand
    return replaced(hand, at, KNOWN_HORSE if hand[at].is_inward else INWARD)


def discarded(hand: KnownHand, at: int) -> KnownHand:
    return hand[:at] + hand[at + 1 :]


@lru_cache(_CACHE_SIZE)
def calls_to_go(hand: KnownHand) -> float:
    """Estimate the calls that a hand needs to go out, by its quickest plan.

    A plan picks two cards, brings them to positions 0 and 2 by discards, turns them inward, and
    turns any other inward card back.
    """
    cards = (*hand, UNKNOWN, UNKNOWN)  # with the next two to be taken
    costs = []
    for one in range(len(hand)):
        for other in range(one + 2, len(cards)):
            chosen = (cards[one], cards[other])
            discards = other - 2  # every card before the second, but the first and one between
            to_turn_in = 2 - chosen.count(INWARD)
            to_turn_out = hand.count(INWARD) - chosen.count(INWARD)
            flips = to_turn_in + to_turn_out
            # Discards fit into the calls between flips, unless there are too many of them.
            calls = max(_CALLS_PER_FLIP * flips - _FIRST_FLIP_SAVING, discards + flips)
            expected_deer = sum(1 - card.horse for card in chosen)
            costs.append(calls + _DISCARD_COST * discards + _WRONG_CARD_COST * expected_deer)
    return min(costs)


def baka_odds(four: KnownHand) -> float:
    """The odds that four cards read deer, horse, deer, horse outward, and can be pointed at."""
    shows_horse = [0 if card.is_inward else card.horse for card in four]
    return (1 - shows_horse[0]) * shows_horse[1] * (1 - shows_horse[2]) * shows_horse[3]


@lru_cache(_CACHE_SIZE)
def discard_costs(hand: KnownHand) -> dict[int, float]:
    """The cost of discarding each card that may be discarded, by position."""
    costs = {}
    for at, card in enumerate(hand):
        if not card.is_inward:
            four = discarded(hand, at)
            costs[at] = calls_to_go(refilled(four)) + _POINTED_AT_COST * baka_odds(four)
    return costs


def _cost_after_discard(hand: KnownHand) -> float:
    """The cost of the best discard. A hand with none to make is shuffled instead."""
    after_a_shuffle = calls_to_go((UNKNOWN,) * HAND_SIZE)
    return min(discard_costs(hand).values(), default=after_a_shuffle)


@lru_cache(_CACHE_SIZE)
def flip_costs(hand: KnownHand) -> dict[int, float]:
    """The cost of flipping each card, by position.

    It is the mean of the hand's cost as the flip leaves it, and after the discard that must follow.
    """

    def cost_as(at: int, card: Guess) -> float:
        turned = replaced(hand, at, card)
        return (calls_to_go(turned) + _cost_after_discard(turned)) / 2

    costs = {}
    for at, card in enumerate(hand):
        if card.is_inward:
            costs[at] = cost_as(at, KNOWN_HORSE)
        else:
            if_horse, if_deer = cost_as(at, INWARD), cost_as(at, KNOWN_DEER)
            costs[at] = card.horse * if_horse + (1 - card.horse) * if_deer
    return costs


@lru_cache(_CACHE_SIZE)
def take_cost(four: KnownHand, card: Guess) -> float:
    """The cost of taking this card from the field."""
    hand = (*four, card)
    certainty = abs(card.eighths - SURE // 2)  # how far it is from even odds
    return _cost_after_discard(hand) + calls_to_go(hand) - _CERTAINTY_BONUS * certainty


@lru_cache(_CACHE_SIZE)
def umashi_gain(hand: KnownHand) -> float:
    """Estimate how many more calls this hand saves by a flip than by a trade."""
    return _cost_after_discard(hand) - min(flip_costs(hand).values())


def prefers_umashi(ours: KnownHand, others: list[KnownHand]) -> bool:
    """Say whether umashi helps us more than it helps the seat that is nearest to going out."""
    return umashi_gain(ours) > umashi_gain(min(others, key=calls_to_go))
