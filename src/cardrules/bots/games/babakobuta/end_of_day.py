"""The value of a day whose four cards are open, found by playing it through to the next morning.

Each wolf that may come attacks the houses that were set. If that ends the game, the value is exact.
Otherwise the cards go back to their hands, and `day_value` values the morning. Every value is the
first player's score.
"""

from collections.abc import Mapping
from math import fsum

from cardrules.babakobuta._beliefs.sightings import SEEN, SET, TOLD, HandBySpot
from cardrules.babakobuta._cards import ATTACK, ORDER, STRAW, TYPHOON, Card, Cards, Wolf
from cardrules.babakobuta._rules.effects import SWAP_PAIR
from cardrules.babakobuta._rules.end import is_due as is_game_over
from cardrules.babakobuta._rules.wolves import survivors
from cardrules.bots.games.babakobuta.day_value import FIRST_DRAWS, Day, value, value_before_deal

_CARDS = tuple(Card)
_DRAWN_GAME = 0.5


def value_before_swap(day: Day, wolf_odds: Mapping[Wolf, float]) -> float:
    """Value a day that has just been opened. A seat that may swap does whichever suits it."""
    for seat, best in ((0, max), (1, min)):  # seat 1 wants seat 0's score to be low
        if set_cards(day.hands[seat]) == SWAP_PAIR:
            kept = value_before_wolf(day, wolf_odds)
            return best(kept, value_before_wolf(swapped(day), wolf_odds))
    return value_before_wolf(day, wolf_odds)


def value_before_wolf(day: Day, wolf_odds: Mapping[Wolf, float]) -> float:
    """Value a day whose effects are settled, given the odds of each wolf being today's."""
    return fsum(odds * value_after_wolf(day, wolf) for wolf, odds in wolf_odds.items())


def value_after_wolf(day: Day, wolf: Wolf) -> float:
    """Value a day that ends with this wolf."""
    first, second = day.hands
    pigs = day.pigs
    wolves = tuple(
        count - 1 if each is wolf else count for each, count in zip(Wolf, day.wolves, strict=True)
    )
    if wolf in ATTACK:
        pigs = (
            survivors(pigs[0], wolf, set_cards(first)),
            survivors(pigs[1], wolf, set_cards(second)),
        )
        if is_game_over(wolves_after(day, wolf), pigs):
            return _final_score(day.hands, pigs)
    hands = (_taken_back(first), _taken_back(second))
    # Either seat may be first tomorrow, so take the mean. After the typhoon, hands are dealt anew.
    same_order = Day(FIRST_DRAWS, hands, pigs, wolves, day.us)
    other_order = Day(FIRST_DRAWS, hands[::-1], pigs[::-1], wolves, 1 - day.us)
    value_of = value_before_deal if wolf is TYPHOON else value
    return (value_of(same_order) + 1 - value_of(other_order)) / 2


def wolves_after(day: Day, wolf: Wolf) -> tuple[Wolf, ...]:
    """List the wolves that are still to come once this one has."""
    to_come = [each for each, count in zip(Wolf, day.wolves, strict=True) for _ in range(count)]
    to_come.remove(wolf)
    return tuple(to_come)


def swapped(day: Day) -> Day:
    """Exchange the two seats' set cards."""
    first, second = day.hands  # what is set sorts last
    return day._replace(hands=(first[:-2] + second[-2:], second[:-2] + first[-2:]))


def _final_score(hands: tuple[HandBySpot, HandBySpot], pigs: tuple[int, int]) -> float:
    """Score a finished game: more pigs win, and then more straw in hand."""
    first = (pigs[0], _straw_held(hands[0]))
    second = (pigs[1], _straw_held(hands[1]))
    return _DRAWN_GAME if first == second else float(first > second)


def set_cards(hand: HandBySpot) -> Cards:
    """Give the two cards that are set from a hand."""
    return tuple(_CARDS[kind] for _, kind in hand[-2:])


def _straw_held(hand: HandBySpot) -> int:
    return sum(kind == ORDER[STRAW] for spot, kind in hand if spot != SET)


def _taken_back(hand: HandBySpot) -> HandBySpot:
    """Return the set cards to the hand: a pair outward, and any other two inward."""
    *kept, (_, one), (_, other) = hand
    spot = SEEN if one == other else TOLD
    return tuple(sorted([*kept, (spot, one), (spot, other)]))
