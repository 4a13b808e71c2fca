"""The value of a day whose wolf will end the game, worked out to the end.

Both seats are taken to know every card, and to play as well as they can. Every value is the first
player's score.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from math import fsum

from cardrules.babakobuta._beliefs.sightings import SECRET, SEEN, SET, TOLD, UNSEEN, HandBySpot
from cardrules.babakobuta._cards import ATTACK, BRICK, WOOD, Wolf
from cardrules.babakobuta._rules.effects import DREAM_PAIR, SWAP_PAIR
from cardrules.babakobuta._rules.end import is_due as is_game_over
from cardrules.babakobuta._rules.wolves import survivors
from cardrules.bots.games.babakobuta.day_value import (
    FIRST_DRAWS,
    OPENED,
    SECOND_DRAWS,
    SECOND_SETS,
    Day,
    changed,
)
from cardrules.bots.games.babakobuta.end_of_day import (
    set_cards,
    value_after_wolf,
    value_before_swap,
    wolves_after,
)

_BEST_HOUSES = ((BRICK, BRICK), (WOOD, WOOD))
_BEST_FOR = (max, min)  # by seat: the second player wants the first's score to be low
#: Once all is known, a card's spot says only which way it faces, or that it is set.
_AS_KNOWN = {SECRET: TOLD, TOLD: TOLD, UNSEEN: SEEN, SEEN: SEEN, SET: SET}


def ends_the_game(day: Day, wolf: Wolf) -> bool:
    """Say whether this wolf would end the game tonight, whatever houses are built."""
    if wolf not in ATTACK:
        return False
    to_come = wolves_after(day, wolf)
    return all(
        is_game_over(
            to_come, (survivors(day.pigs[0], wolf, one), survivors(day.pigs[1], wolf, two))
        )
        for one, two in permutations(_BEST_HOUSES)
    )


def value_with_best_play(day: Day, wolf: Wolf) -> float:
    """Value any point of a day that will end with this wolf."""
    has_drawn = day.phase > SECOND_DRAWS  # after which it does not matter how a card faces
    spots = _AS_KNOWN | {UNSEEN: TOLD, SEEN: TOLD} if has_drawn else _AS_KNOWN
    first, second = (
        tuple(sorted((spots[spot], kind) for spot, kind in hand)) for hand in day.hands
    )
    return _value(day._replace(hands=(first, second)), wolf)


@lru_cache(2**14)
def _value(day: Day, wolf: Wolf) -> float:
    if day.phase == OPENED:
        return _opened_value(day, wolf)
    seat = 1 if day.phase in (SECOND_DRAWS, SECOND_SETS) else 0
    ours, theirs = day.hands[seat], day.hands[1 - seat]
    is_drawing = day.phase in (FIRST_DRAWS, SECOND_DRAWS)
    values = []
    for results in _draws(ours, theirs) if is_drawing else _sets(ours, theirs):
        days = (Day(day.phase + 1, hands[::-1] if seat else hands, *day[2:]) for hands in results)
        values.append(fsum(value_with_best_play(each, wolf) for each in days) / len(results))
    return _BEST_FOR[seat](values)


#: What one move may lead to, each as likely as any other: the mover's hand, and its opponent's.
_Results = list[tuple[HandBySpot, HandBySpot]]


def _draws(ours: HandBySpot, theirs: HandBySpot) -> Iterator[_Results]:
    """Yield the results of drawing each kind of outward card, and of drawing blind."""
    outward = {(card,) for card in theirs if card[0] == SEEN}
    inward = tuple(card for card in theirs if card[0] == TOLD)
    for cards in filter(None, (*outward, inward)):
        yield [
            (changed(ours, add=[(TOLD, kind)]), changed(theirs, remove=[(spot, kind)]))
            for spot, kind in cards
        ]


def _sets(ours: HandBySpot, theirs: HandBySpot) -> Iterator[_Results]:
    """Yield the result of setting each two kinds of card."""
    for two in set(combinations(ours, 2)):
        yield [(changed(ours, remove=two, add=[(SET, kind) for _, kind in two]), theirs)]


def _opened_value(day: Day, wolf: Wolf) -> float:
    """Value the four set cards. Before day 7, a dreamer may still switch the wolf for a later one.

    The game may then go on, so that much is an estimate.
    """
    value = value_before_swap(day, {wolf: 1})
    placed = [*map(set_cards, day.hands)]
    later = wolves_after(day, wolf)
    if DREAM_PAIR not in placed or SWAP_PAIR in placed or not later:
        return value
    best = _BEST_FOR[placed.index(DREAM_PAIR)]
    return fsum(best(value, value_after_wolf(day, other)) for other in later) / len(later)
