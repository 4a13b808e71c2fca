"""The first player's expected score at any point of a day, from a network that play has taught."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from cardrules.babakobuta._beliefs.sightings import SECRET, SEEN, SET, SPOTS, TOLD, UNSEEN, Holding
from cardrules.babakobuta._cards import ORDER, Card, Wolf
from cardrules.babakobuta._rules import setup
from cardrules.bots._network import Network, Row

_NETWORK = Network(__package__)

FIRST_DRAWS, SECOND_DRAWS, SECOND_SETS, FIRST_SETS, OPENED, UNDEALT = range(6)

#: A pair counts once for each of these sets of spots that holds both its cards.
_PAIRED_IN = ((SECRET, TOLD, SEEN, UNSEEN, SET), (SECRET, TOLD, SEEN, SET), (SECRET, TOLD), (SET,))
_KINDS = len(Card)
_SEATS = 2
_MOST_PIGS = max(setup.PIGS)

# The network's inputs come in runs. The first is the cards, by seat, spot and kind. Each of these
# is where another begins, just after the one before.
PAIRS = _SEATS * SPOTS * _KINDS
STRAW = PAIRS + _SEATS * len(_PAIRED_IN) * _KINDS  # the first player's, from none to all
PIGS = STRAW + setup.HOUSE_CARDS.count(Card.STRAW) + 1
WOLVES = PIGS + _MOST_PIGS**_SEATS
US = WOLVES + len(Wolf)
PHASE = US + _SEATS
FEATURES = PHASE + UNDEALT + 1


class Day(NamedTuple):
    """Each pair is the first player's, and then the second's."""

    phase: int
    hands: tuple[Holding, Holding]
    pigs: tuple[int, int]
    wolves: tuple[int, ...]  # how many of each are to come
    us: int  # the one that plays by this network; the other may play in any way


def _of_hand(hand: Holding, seat: int) -> list[int]:
    """The inputs that are on."""
    on = [(SPOTS * seat + spot) * _KINDS + kind for spot, kind in hand]
    for group, spots in enumerate(_PAIRED_IN):
        first = PAIRS + (len(_PAIRED_IN) * seat + group) * _KINDS
        kinds = Counter(kind for spot, kind in hand if spot in spots)
        on += [first + kind for kind, copies in kinds.items() if copies > 1]
    if seat == 0:
        on.append(STRAW + sum(kind == ORDER[Card.STRAW] for _, kind in hand))
    return on


def _of_the_rest(day: Day) -> list[int]:
    firsts, seconds = day.pigs  # each has at least one, or the game would be over
    return [
        PIGS + _MOST_PIGS * (firsts - 1) + (seconds - 1),
        *(WOLVES + wolf for wolf, count in enumerate(day.wolves) for _ in range(count)),
        US + day.us,
        PHASE + day.phase,
    ]


@lru_cache(2**10)
def _hand_part(hand: Holding, seat: int) -> Row:
    return _NETWORK.part((at, 1) for at in _of_hand(hand, seat)) if hand else ()


@lru_cache(2**9)
def _rest_part(day: Day) -> Row:
    return _NETWORK.part((at, 1) for at in _of_the_rest(day))


@lru_cache(2**10)
def worth(day: Day) -> float:
    rest = _rest_part(day._replace(hands=((), ())))
    return _NETWORK.odds(rest, *map(_hand_part, day.hands, (0, 1)))


def after_typhoon(day: Day) -> float:
    return worth(day._replace(phase=UNDEALT, hands=((), ())))
