"""The first player's expected score at any point of a day, from a network that play has taught."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from cardrules._network import Network, Row

_NETWORK = Network(__package__)

#: Where in a seat's hand a card is: inward, and the opponent does not know it or does; outward,
#: and its holder has seen it or has not; or set.
SPOTS = 5
SECRET, TOLD, SEEN, UNSEEN, SET = range(SPOTS)
FIRST_DRAWS, SECOND_DRAWS, SECOND_SETS, FIRST_SETS, OPENED, UNDEALT = range(6)

# Where each run of the network's inputs begins.
PAIRS, STRAW, PIGS, WOLVES, US, PHASE, FEATURES = 50, 90, 95, 104, 109, 111, 117
_PAIRED_IN = ((SECRET, TOLD, SEEN, UNSEEN, SET), (SECRET, TOLD, SEEN, SET), (SECRET, TOLD), (SET,))

#: A hand's spots and kinds, rising. A kind is a place in card order.
Holding = tuple[tuple[int, int], ...]


class Day(NamedTuple):
    """Each pair is the first player's, and then the second's."""

    phase: int
    hands: tuple[Holding, Holding]
    pigs: tuple[int, int]
    wolves: tuple[int, ...]  # how many of each are to come
    us: int  # the one that plays by this network; the other may play in any way


def _of_hand(hand: Holding, seat: int) -> list[int]:
    on = [(SPOTS * seat + spot) * 5 + kind for spot, kind in hand]
    for group, spots in enumerate(_PAIRED_IN):
        kinds = Counter(kind for spot, kind in hand if spot in spots)
        on += [PAIRS + (4 * seat + group) * 5 + kind for kind in kinds if kinds[kind] > 1]
    return on if seat else [*on, STRAW + sum(kind == 0 for _, kind in hand)]


def _of_the_rest(day: Day) -> list[int]:
    return [
        PIGS + 3 * day.pigs[0] + day.pigs[1] - 4,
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
