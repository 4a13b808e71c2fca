"""The odds that we go out before one rival, just after a choice of ours, by a learned network."""

from collections.abc import Iterable
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from cardrules._interfaces.tactics import PATIENCE
from cardrules._network import Network, Row
from cardrules.bakabakashika._bots import hand_worth
from cardrules.bakabakashika._bots.hand_worth import INWARD, SURE, UNKNOWN, Known
from cardrules.bakabakashika._bots.prospects import (
    by_a_flip,
    by_a_trade,
    discarded,
    flipped,
    has_pattern,
    truths,
)
from cardrules.bakabakashika._cards import HAND_SIZE

_NETWORK = Network(__package__)

#: What we have just done. In the first two, the rival has yet to do the same.
FLIPPED, DISCARDED, TAKEN = range(3)
US, THEM, OTHER = range(3)
_GAINS = (-0.62, -0.5, -0.3, -0.1, 0.1, 0.45, 0.8, 0.9, 1.45, 1.8)  # between the commonest


class Rival(NamedTuple):
    hand: Known  # as it is
    as_it_knows: Known


class Field(NamedTuple):
    """The cards that we know to be deer or horses, and the others: 0, 1 or more of each."""

    deer: int
    horses: int
    others: int
    belief: int  # in the best of the others


class Moment(NamedTuple):
    done: int
    caller: int
    next_caller: int
    rivals: int  # 1, 2 or more
    trades: int  # calls of shikashi running, up to `PATIENCE`


def _one_of(count: int, which: int | None) -> list[float]:
    return [float(at == which) for at in range(count)]


def _prospects(hand: Known) -> list[float]:
    five = (*hand, UNKNOWN)[:HAND_SIZE]
    odds = [has_pattern(five), by_a_flip(five), by_a_trade(five)]
    return [hand_worth.calls_to_go(five) / 5, hand_worth.umashi_gain(five) / 2, *odds]


def _keenness(hand: Known) -> list[float]:
    """Rules of thumb call umashi when the caller is keener on it than the other seat."""
    gain = hand_worth.umashi_gain((*hand, UNKNOWN)[:HAND_SIZE])
    return [gain > step for step in _GAINS]


def our_inputs(hand: Known) -> list[float]:
    inputs: list[float] = []
    for card in (*hand, None)[:HAND_SIZE]:
        doubt = card is not None and 0 < card < SURE
        inputs += [card == 0, card == SURE, card == INWARD, doubt, doubt * (card or 0) / SURE]
    seen = ([odds * each for each in _keenness(true)] for odds, true in truths(hand))
    exposure = hand_worth.exposure(hand) if len(hand) < HAND_SIZE else 0
    return [*inputs, *_prospects(hand), *map(fsum, zip(*seen, strict=True)), 4 * exposure]


def rival_inputs(rival: Rival) -> list[float]:
    inputs: list[float] = []
    for card, known in [*zip(*rival, strict=True), (None, None)][:HAND_SIZE]:
        inputs += [card == 0, card == SURE, card == INWARD, card != known, card == SURE != known]
    inputs += [*_prospects(rival.hand), *_prospects(rival.as_it_knows)]
    return inputs + _keenness(rival.as_it_knows) + _habits(rival)


def _habits(rival: Rival) -> list[float]:
    """Its flip and its discard by rule of thumb, and what would come of them."""
    hand, known = ((*each, UNKNOWN)[:HAND_SIZE] for each in rival)
    flips, discards = hand_worth.flip_costs(known), hand_worth.discard_costs(known) or {0: 0}
    flip, discard = (min(costs, key=costs.__getitem__) for costs in (flips, discards))
    turned, four = flipped(hand, flip), discarded(hand, discard)
    return [
        *_one_of(HAND_SIZE, flip),
        *_one_of(HAND_SIZE, discard),
        *_prospects(turned),
        *_prospects(four),
        hand_worth.exposure(four),
        len(rival.hand) < HAND_SIZE and hand_worth.exposure(rival.hand),
    ]


def field_inputs(field: Field) -> list[float]:
    counts = [float(count > least) for count in field[:3] for least in (0, 1)]
    return [*counts, field.belief / SURE if field.others else 0]


def moment_inputs(moment: Moment) -> list[float]:
    threes = (moment.done, moment.caller, moment.next_caller, moment.rivals - 1)
    return [x for each in threes for x in _one_of(3, each)] + _one_of(PATIENCE + 1, moment.trades)


def field_of(cards: Iterable[int]) -> Field:
    beliefs = list(cards)
    others = [card for card in beliefs if 0 < card < SURE]
    counts = (beliefs.count(0), beliefs.count(SURE), len(others))
    deer, horses, unknown = (min(count, 2) for count in counts)
    return Field(deer, horses, unknown, max(others, default=0))


_RIVAL, _FIELD, INPUTS = 41, 108, 134  # where each one's inputs begin


@lru_cache(2**10)
def _our_part(hand: Known) -> Row:
    return _NETWORK.part(enumerate(our_inputs(hand)))


@lru_cache(2**10)
def _rival_part(rival: Rival) -> Row:
    return _NETWORK.part(enumerate(rival_inputs(rival), _RIVAL))


@lru_cache(2**10)
def _rest_part(field: Field, moment: Moment) -> Row:
    return _NETWORK.part(enumerate(field_inputs(field) + moment_inputs(moment), _FIELD))


@lru_cache(2**12)
def ahead(hand: Known, rival: Rival, field: Field, moment: Moment) -> float:
    return _NETWORK.odds(_our_part(hand), _rival_part(rival), _rest_part(field, moment))
