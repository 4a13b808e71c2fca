"""From four opened cards to the next morning. Every worth is the first player's score."""

from collections.abc import Mapping
from math import fsum

from cardrules.babakobuta._beliefs.sightings import SEEN, SET, TOLD, Holding
from cardrules.babakobuta._cards import ATTACK, ORDER, STRAW, TYPHOON, Card, Cards, Wolf
from cardrules.babakobuta._rules.effects import SWAP_PAIR
from cardrules.babakobuta._rules.end import is_due
from cardrules.babakobuta._rules.wolves import survivors
from cardrules.bots.games.babakobuta.day_worth import FIRST_DRAWS, Day, after_typhoon, worth

_CARDS = tuple(Card)


def opened(day: Day, today: Mapping[Wolf, float]) -> float:
    """With these odds for today's wolf. A seat that may swap does what suits it."""
    for seat, best in enumerate((max, min)):
        if _set_in(day.hands[seat]) == SWAP_PAIR:
            return best(overnight(day, today), overnight(swapped(day), today))
    return overnight(day, today)


def swapped(day: Day) -> Day:
    one, other = day.hands  # what is set sorts last
    return day._replace(hands=(one[:-2] + other[-2:], other[:-2] + one[-2:]))


def overnight(day: Day, today: Mapping[Wolf, float]) -> float:
    return fsum(odds * after(day, wolf) for wolf, odds in today.items())


def after(day: Day, wolf: Wolf) -> float:
    (one, other), pigs = day.hands, day.pigs
    wolves = tuple(count - (each is wolf) for each, count in zip(Wolf, day.wolves, strict=True))
    if wolf in ATTACK:
        pigs = survivors(pigs[0], wolf, _set_in(one)), survivors(pigs[1], wolf, _set_in(other))
        if is_due(tuple(each for each, left in zip(Wolf, wolves, strict=True) if left), pigs):
            ours, theirs = (pigs[0], _straw_in(one)), (pigs[1], _straw_in(other))
            return 0.5 if ours == theirs else float(ours > theirs)
    morning = Day(FIRST_DRAWS, (_taken_back(one), _taken_back(other)), pigs, wolves, day.us)
    turned = Day(FIRST_DRAWS, morning.hands[::-1], pigs[::-1], wolves, 1 - day.us)
    value = after_typhoon if wolf is TYPHOON else worth
    return (value(morning) + 1 - value(turned)) / 2  # the arrow may point at either


def _set_in(hand: Holding) -> Cards:
    return tuple(_CARDS[kind] for _, kind in hand[-2:])


def _straw_in(hand: Holding) -> int:
    return sum(kind == ORDER[STRAW] for spot, kind in hand if spot != SET)


def _taken_back(hand: Holding) -> Holding:
    *kept, (_, one), (_, other) = hand
    spot = SEEN if one == other else TOLD
    return tuple(sorted([*kept, (spot, one), (spot, other)]))
