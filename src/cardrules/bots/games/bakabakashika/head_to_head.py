"""The odds that we go out before one rival, estimated by a neural network.

The position is taken just after a choice of ours. Its inputs come in four runs: our hand, the
rival's hand, the field, and the situation. Beside the cards themselves, they hold what the rules of
thumb in `hand_value` make of each hand. `tests/tools/training/bakabakashika.py` trains the network
by play, on these same inputs.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from cardrules.bakabakashika._cards import HAND_SIZE
from cardrules.bots._network import Network, Row
from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika import hand_value
from cardrules.bots.games.bakabakashika.hand_value import (
    KNOWN_DEER,
    KNOWN_HORSE,
    SURE,
    Guess,
    KnownHand,
    discarded,
    flipped,
    refilled,
)
from cardrules.bots.games.bakabakashika.pattern_odds import (
    has_pattern,
    pattern_odds_by_flip,
    pattern_odds_by_trade,
    possible_hands,
)

_NETWORK = Network(__package__)

#: What we have just done. In the first two, the rival has yet to do the same.
FLIPPED, DISCARDED, TAKEN = range(3)
#: Who a caller is: we, the rival in question, or a third seat.
US, THEM, OTHER = range(3)
#: The network tells apart this many rivals, and this many field cards of a kind. More count alike.
MOST_RIVALS = 3
_MOST_OF_A_KIND = 2
_INPUTS_PER_CARD = 5
#: Thresholds that part the commonest values of `umashi_gain`.
_UMASHI_GAIN_STEPS = (-0.62, -0.5, -0.3, -0.1, 0.1, 0.45, 0.8, 0.9, 1.45, 1.8)
# These bring inputs to about the range from 0 to 1.
_CALLS_SCALE = 5
_UMASHI_GAIN_SCALE = 2
_BAKA_ODDS_WEIGHT = 4


class Rival(NamedTuple):
    """Another seat's hand, which we can see better than it can."""

    hand: KnownHand  # as it is
    as_it_knows: KnownHand


class FieldCounts(NamedTuple):
    """How many field cards we know to be deer, know to be horses, and do not know."""

    deer: int
    horses: int
    others: int
    best_odds: int  # of a horse among the others, in eighths


class Situation(NamedTuple):
    """Where the game stands, apart from the cards."""

    done: int  # `FLIPPED`, `DISCARDED` or `TAKEN`
    caller: int  # `US`, `THEM` or `OTHER`
    next_caller: int
    rivals: int  # from 1 to `MOST_RIVALS`
    trades: int  # calls of shikashi running, up to `PATIENCE`


def _one_hot(count: int, which: int) -> list[float]:
    return [float(at == which) for at in range(count)]


def _progress_inputs(hand: KnownHand) -> list[float]:
    """Inputs for how near a hand is to going out."""
    five = refilled(hand)
    return [
        hand_value.calls_to_go(five) / _CALLS_SCALE,
        hand_value.umashi_gain(five) / _UMASHI_GAIN_SCALE,
        has_pattern(five),
        pattern_odds_by_flip(five),
        pattern_odds_by_trade(five),
    ]


def _umashi_inputs(hand: KnownHand) -> list[float]:
    """Inputs for how much a hand gains by umashi, which decides a greedy bot's call."""
    gain = hand_value.umashi_gain(refilled(hand))
    return [gain > step for step in _UMASHI_GAIN_STEPS]


def _card_inputs(card: Guess) -> list[float]:
    return [card == KNOWN_DEER, card == KNOWN_HORSE, card.is_inward]


def our_inputs(hand: KnownHand) -> list[float]:
    """The network's inputs for our own hand."""
    inputs: list[float] = []
    for card in hand:
        inputs += [*_card_inputs(card), card.is_in_doubt, card.horse if card.is_in_doubt else 0]
    inputs = _padded(inputs) + _progress_inputs(hand)
    # The others can see what the hand really is, so these are a mean over what it may be.
    weighted = [
        [odds * each for each in _umashi_inputs(possible)]
        for odds, possible in possible_hands(hand)
    ]
    inputs += [fsum(column) for column in zip(*weighted, strict=True)]
    inputs.append(_BAKA_ODDS_WEIGHT * _present_baka_odds(hand))
    return inputs


def _present_baka_odds(hand: KnownHand) -> float:
    """The odds that a hand can be pointed at now, which only a short one can."""
    return hand_value.baka_odds(hand) if len(hand) < HAND_SIZE else 0


def _padded(inputs: list[float]) -> list[float]:
    """Add zeros for a short hand's missing card."""
    return inputs + [0] * (HAND_SIZE * _INPUTS_PER_CARD - len(inputs))


def rival_inputs(rival: Rival) -> list[float]:
    """The network's inputs for a rival's hand, as it is and as the rival knows it."""
    inputs: list[float] = []
    for card, guess in zip(rival.hand, rival.as_it_knows, strict=True):
        is_unknown = card != guess  # to the rival
        inputs += [*_card_inputs(card), is_unknown, is_unknown and card == KNOWN_HORSE]
    inputs = _padded(inputs) + _progress_inputs(rival.hand) + _progress_inputs(rival.as_it_knows)
    return inputs + _umashi_inputs(rival.as_it_knows) + _greedy_move_inputs(rival)


def _greedy_move_inputs(rival: Rival) -> list[float]:
    """Inputs for the flip and discard that a greedy rival would choose, and their results."""
    hand = refilled(rival.hand)
    known = refilled(rival.as_it_knows)
    # It chooses by what it knows, but the results follow from the hand as it is.
    flips = hand_value.flip_costs(known)
    discards = hand_value.discard_costs(known)
    flip = min(flips, key=lambda at: flips[at])
    discard = min(discards, key=lambda at: discards[at], default=0)
    turned = flipped(hand, flip)
    four = discarded(hand, discard)
    return [
        *_one_hot(HAND_SIZE, flip),
        *_one_hot(HAND_SIZE, discard),
        *_progress_inputs(turned),
        *_progress_inputs(four),
        hand_value.baka_odds(four),
        _present_baka_odds(rival.hand),
    ]


def field_inputs(field: FieldCounts) -> list[float]:
    """The network's inputs for the field."""
    # For each kind of card: whether there is at least one, and whether there are at least two.
    counts = [
        float(count >= least)
        for count in (field.deer, field.horses, field.others)
        for least in range(1, _MOST_OF_A_KIND + 1)
    ]
    return [*counts, field.best_odds / SURE if field.others else 0]


def situation_inputs(situation: Situation) -> list[float]:
    """The network's inputs for the situation."""
    return [
        *_one_hot(len((FLIPPED, DISCARDED, TAKEN)), situation.done),
        *_one_hot(len((US, THEM, OTHER)), situation.caller),
        *_one_hot(len((US, THEM, OTHER)), situation.next_caller),
        *_one_hot(MOST_RIVALS, situation.rivals - 1),
        *_one_hot(PATIENCE + 1, situation.trades),
    ]


def count_field(cards: Sequence[Guess]) -> FieldCounts:
    """Reduce the field's cards to the counts that the network takes."""
    others = [card.eighths for card in cards if card.is_in_doubt]
    return FieldCounts(
        deer=min(cards.count(KNOWN_DEER), _MOST_OF_A_KIND),
        horses=min(cards.count(KNOWN_HORSE), _MOST_OF_A_KIND),
        others=min(len(others), _MOST_OF_A_KIND),
        best_odds=max(others, default=0),
    )


# The network's inputs are ours, the rival's, the field's and the situation's, in that order.
_ANY_HAND = (KNOWN_DEER,) * HAND_SIZE
OUR_INPUTS = len(our_inputs(_ANY_HAND))
RIVAL_INPUTS = len(rival_inputs(Rival(_ANY_HAND, _ANY_HAND)))
_OTHER_INPUTS = len(
    field_inputs(count_field([])) + situation_inputs(Situation(TAKEN, US, THEM, 1, 0))
)
INPUTS = OUR_INPUTS + RIVAL_INPUTS + _OTHER_INPUTS


@lru_cache(2**10)
def _our_sums(hand: KnownHand) -> Row:
    return _NETWORK.partial_sums(enumerate(our_inputs(hand)))


@lru_cache(2**10)
def _rival_sums(rival: Rival) -> Row:
    return _NETWORK.partial_sums(enumerate(rival_inputs(rival), OUR_INPUTS))


@lru_cache(2**10)
def _table_sums(field: FieldCounts, situation: Situation) -> Row:
    inputs = field_inputs(field) + situation_inputs(situation)
    return _NETWORK.partial_sums(enumerate(inputs, OUR_INPUTS + RIVAL_INPUTS))


@lru_cache(2**12)
def odds_of_beating(
    hand: KnownHand, rival: Rival, field: FieldCounts, situation: Situation
) -> float:
    """Estimate the odds that we go out before this rival."""
    return _NETWORK.odds(_our_sums(hand), _rival_sums(rival), _table_sums(field, situation))
