"""The first player's expected score at any point of a day, estimated by a neural network.

A `Day` is a position with every card known. It becomes the network's inputs, most of them 0 or 1:
where each card is, which pairs there are, the pigs, the wolves to come, and the phase.
`tests/tools/training/babakobuta.py` lays out the same inputs, and trains the network by play.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardrules.babakobuta._beliefs.sightings import (
    SECRET,
    SEEN,
    SET,
    SPOTS,
    TOLD,
    UNSEEN,
    HandBySpot,
)
from cardrules.babakobuta._cards import ORDER, Card, Wolf
from cardrules.babakobuta._rules import setup
from cardrules.bots._network import Network, Row

_NETWORK = Network(__package__)

#: The phases of a day, in order. `UNDEALT` is a morning after the typhoon, before the new deal.
FIRST_DRAWS, SECOND_DRAWS, SECOND_SETS, FIRST_SETS, OPENED, UNDEALT = range(6)

#: A pair has an input for each of these groups of spots, which is on if both cards are in it.
_PAIR_GROUPS = (
    (SECRET, TOLD, SEEN, UNSEEN, SET),  # anywhere
    (SECRET, TOLD, SEEN, SET),  # known to its holder
    (SECRET, TOLD),  # inward
    (SET,),
)
_KINDS = len(Card)
_SEATS = 2
_MOST_PIGS = max(setup.PIGS)
_NO_HANDS = ((), ())

# The inputs come in runs. The first is the cards, by seat, spot and kind. These are the indexes at
# which the others start.
PAIRS_AT = _SEATS * SPOTS * _KINDS
STRAW_AT = PAIRS_AT + _SEATS * len(_PAIR_GROUPS) * _KINDS  # the first player's, from none to all
PIGS_AT = STRAW_AT + setup.HOUSE_CARDS.count(Card.STRAW) + 1
WOLVES_AT = PIGS_AT + _MOST_PIGS**_SEATS
US_AT = WOLVES_AT + len(Wolf)
PHASE_AT = US_AT + _SEATS
INPUTS = PHASE_AT + UNDEALT + 1


class Day(NamedTuple):
    """A position within a day. Seat 0 is the day's first player, and seat 1 its second."""

    phase: int
    hands: tuple[HandBySpot, HandBySpot]
    pigs: tuple[int, int]
    wolves: tuple[int, ...]  # how many of each are to come
    us: int  # the seat that plays by this network; the other may play in any way


#: One card of a `HandBySpot`: its spot, and its kind.
HeldCard = tuple[int, int]


def changed(
    hand: HandBySpot, *, remove: Sequence[HeldCard] = (), add: Sequence[HeldCard] = ()
) -> HandBySpot:
    """Give a hand with some cards taken out, and others put in."""
    cards = [*hand, *add]
    for card in remove:
        cards.remove(card)
    return tuple(sorted(cards))


@lru_cache(2**10)
def value(day: Day) -> float:
    """Estimate the first player's score, from 0 to 1."""
    return _NETWORK.odds(
        _table_sums(day._replace(hands=_NO_HANDS)),
        _hand_sums(day.hands[0], 0),
        _hand_sums(day.hands[1], 1),
    )


def value_before_deal(day: Day) -> float:
    """Estimate the first player's score if both hands are to be dealt anew."""
    return value(day._replace(phase=UNDEALT, hands=_NO_HANDS))


@lru_cache(2**10)
def _hand_sums(hand: HandBySpot, seat: int) -> Row:
    """What one hand adds to the network's first layer."""
    if not hand:
        return ()
    # The indexes of the inputs that are 1: for each card, each pair, and the count of straw.
    active = [(SPOTS * seat + spot) * _KINDS + kind for spot, kind in hand]
    for group, spots in enumerate(_PAIR_GROUPS):
        start = PAIRS_AT + (len(_PAIR_GROUPS) * seat + group) * _KINDS
        kinds = Counter(kind for spot, kind in hand if spot in spots)
        active += [start + kind for kind, copies in kinds.items() if copies > 1]
    if seat == 0:  # the other seat has the rest of the straw
        active.append(STRAW_AT + sum(kind == ORDER[Card.STRAW] for _, kind in hand))
    return _NETWORK.partial_sums((index, 1) for index in active)


@lru_cache(2**9)
def _table_sums(day: Day) -> Row:
    """What everything but the hands adds to the network's first layer."""
    first_pigs, second_pigs = day.pigs  # each has at least one, or the game would be over
    # The indexes of the inputs that are on. There is one for each pair of pig counts.
    active = [PIGS_AT + _MOST_PIGS * (first_pigs - 1) + (second_pigs - 1)]
    for wolf, count in enumerate(day.wolves):
        active += [WOLVES_AT + wolf] * count
    active += [US_AT + day.us, PHASE_AT + day.phase]
    return _NETWORK.partial_sums((index, 1) for index in active)
