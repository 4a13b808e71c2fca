"""The odds that we go out before one rival, just after a choice of ours, by a learned network."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from cardrules.bakabakashika._cards import HAND_SIZE
from cardrules.bots._network import Network, Row
from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika import hand_worth
from cardrules.bots.games.bakabakashika.hand_worth import (
    KNOWN_DEER,
    KNOWN_HORSE,
    SURE,
    Guess,
    Known,
    discarded,
    flipped,
    refilled,
)
from cardrules.bots.games.bakabakashika.prospects import by_a_flip, by_a_trade, has_pattern, truths

_NETWORK = Network(__package__)

#: What we have just done. In the first two, the rival has yet to do the same.
FLIPPED, DISCARDED, TAKEN = range(3)
US, THEM, OTHER = range(3)
_INPUTS_A_CARD = 5
#: Thresholds that part the commonest values of `umashi_gain`.
_GAINS = (-0.62, -0.5, -0.3, -0.1, 0.1, 0.45, 0.8, 0.9, 1.45, 1.8)


class Rival(NamedTuple):
    hand: Known  # as it is
    as_it_knows: Known


class Field(NamedTuple):
    """The cards that we know to be deer or horses, and the others: 0, 1 or more of each."""

    deer: int
    horses: int
    others: int
    belief: int  # the best odds of a horse among the others, in eighths


class Timing(NamedTuple):
    """Where the game stands."""

    done: int  # `FLIPPED`, `DISCARDED` or `TAKEN`
    caller: int  # `US`, `THEM` or `OTHER`
    next_caller: int
    rivals: int  # 1, 2 or more
    trades: int  # calls of shikashi running, up to `PATIENCE`


def _one_hot(count: int, which: int | None) -> list[float]:
    return [float(at == which) for at in range(count)]


def _prospects(hand: Known) -> list[float]:
    five = refilled(hand)
    odds = [has_pattern(five), by_a_flip(five), by_a_trade(five)]
    return [hand_worth.calls_to_go(five) / 5, hand_worth.umashi_gain(five) / 2, *odds]


def _keenness(hand: Known) -> list[float]:
    """Rules of thumb call umashi when the caller is keener on it than the other seat."""
    gain = hand_worth.umashi_gain(refilled(hand))
    return [gain > step for step in _GAINS]


def _kind_of(card: Guess) -> list[float]:
    return [card == KNOWN_DEER, card == KNOWN_HORSE, card.is_inward]


def our_inputs(hand: Known) -> list[float]:
    inputs: list[float] = []
    for card in hand:
        inputs += [*_kind_of(card), card.is_in_doubt, card.horse if card.is_in_doubt else 0]
    inputs = _padded(inputs) + _prospects(hand)
    # The others can see what the hand really is.
    keenness = ([odds * each for each in _keenness(true)] for odds, true in truths(hand))
    inputs += map(fsum, zip(*keenness, strict=True))
    inputs.append(4 * hand_worth.exposure(hand) if len(hand) < HAND_SIZE else 0)
    return inputs


def _padded(inputs: list[float]) -> list[float]:
    """A short hand has zeros for its missing card."""
    return inputs + [0] * (HAND_SIZE * _INPUTS_A_CARD - len(inputs))


def rival_inputs(rival: Rival) -> list[float]:
    inputs: list[float] = []
    for card, guess in zip(rival.hand, rival.as_it_knows, strict=True):
        is_unknown = card != guess
        inputs += [*_kind_of(card), is_unknown, is_unknown and card == KNOWN_HORSE]
    inputs = _padded(inputs) + _prospects(rival.hand) + _prospects(rival.as_it_knows)
    return inputs + _keenness(rival.as_it_knows) + _habits(rival)


def _habits(rival: Rival) -> list[float]:
    """Its flip and its discard by rule of thumb, and what would come of them."""
    hand, known = map(refilled, rival)
    flips = hand_worth.flip_costs(known)
    discards = hand_worth.discard_costs(known)
    flip = min(flips, key=flips.__getitem__)
    discard = min(discards, key=discards.__getitem__, default=0)
    turned = flipped(hand, flip)
    four = discarded(hand, discard)
    return [
        *_one_hot(HAND_SIZE, flip),
        *_one_hot(HAND_SIZE, discard),
        *_prospects(turned),
        *_prospects(four),
        hand_worth.exposure(four),
        hand_worth.exposure(rival.hand) if len(rival.hand) < HAND_SIZE else 0,
    ]


def field_inputs(field: Field) -> list[float]:
    counts = [
        float(count > least)
        for count in (field.deer, field.horses, field.others)
        for least in (0, 1)
    ]
    return [*counts, field.belief / SURE if field.others else 0]


def timing_inputs(timing: Timing) -> list[float]:
    threes = (timing.done, timing.caller, timing.next_caller, timing.rivals - 1)
    return [x for each in threes for x in _one_hot(3, each)] + _one_hot(PATIENCE + 1, timing.trades)


def field_of(cards: Sequence[Guess]) -> Field:
    others = [card.eighths for card in cards if card.is_in_doubt]
    deer, horses = cards.count(KNOWN_DEER), cards.count(KNOWN_HORSE)
    return Field(min(deer, 2), min(horses, 2), min(len(others), 2), max(others, default=0))


# The network's inputs are ours, the rival's, the field's and the timing's, in that order.
_ANY_HAND = (KNOWN_DEER,) * HAND_SIZE
OUR_INPUTS = len(our_inputs(_ANY_HAND))
RIVAL_INPUTS = len(rival_inputs(Rival(_ANY_HAND, _ANY_HAND)))
_OTHER_INPUTS = len(field_inputs(field_of([])) + timing_inputs(Timing(TAKEN, US, THEM, 1, 0)))
INPUTS = OUR_INPUTS + RIVAL_INPUTS + _OTHER_INPUTS


@lru_cache(2**10)
def _our_part(hand: Known) -> Row:
    return _NETWORK.part(enumerate(our_inputs(hand)))


@lru_cache(2**10)
def _rival_part(rival: Rival) -> Row:
    return _NETWORK.part(enumerate(rival_inputs(rival), OUR_INPUTS))


@lru_cache(2**10)
def _rest_part(field: Field, timing: Timing) -> Row:
    inputs = field_inputs(field) + timing_inputs(timing)
    return _NETWORK.part(enumerate(inputs, OUR_INPUTS + RIVAL_INPUTS))


@lru_cache(2**12)
def ahead(hand: Known, rival: Rival, field: Field, timing: Timing) -> float:
    return _NETWORK.odds(_our_part(hand), _rival_part(rival), _rest_part(field, timing))
