"""A seat's own outward cards that it has never seen.

They lie at the front of its outward row, and any order of them is as likely as any other. So we
keep them in card order, and ask which lies at a position only when that card is drawn or set.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import factorial, prod
from random import Random
from typing import NamedTuple

from attrs import Factory, define

from cardrules._core.randomness import shuffled
from cardrules.babakobuta._cards import Cards, Hand, in_card_order, without
from cardrules.babakobuta._rules.setup import HOUSE_CARDS


class Split(NamedTuple):
    """One way to share the hidden cards between our outward row and our opponent's inward cards."""

    ours: Cards
    theirs: Cards
    ways: int  # to choose them, if like cards are told apart

    @property
    def rows(self) -> int:
        """How many different rows our cards can make."""
        return factorial(len(self.ours)) // prod(map(factorial, Counter(self.ours).values()))


def hidden_beside(seen: Cards) -> Cards:
    """List the house cards that are not among these, in card order."""
    return in_card_order(tuple((Counter(HOUSE_CARDS) - Counter(seen)).elements()))


@cache
def splits(hidden: Cards, count: int) -> list[Split]:
    """List each way in which so many of the hidden cards may be ours."""
    return [
        Split(ours, _less(hidden, ours), ways)
        for ours, ways in Counter(combinations(hidden, count)).items()
    ]


@cache
def picks(unseen: Cards, count: int) -> list[tuple[Cards, Cards, float]]:
    """List what may lie at so many positions: those cards, the others, and the odds."""
    if count == 0:
        return [((), unseen, 1.0)]
    return [
        ((card, *more), rest, odds * copies / len(unseen))
        for card, copies in Counter(unseen).items()
        for more, rest, odds in picks(without(unseen, card), count - 1)
    ]


def rows_with(
    outward: Cards, unseen: int, positions: Sequence[int]
) -> Iterator[tuple[Cards, Cards, float]]:
    """Yield each choice of cards for these unseen positions, with the whole row and the odds."""
    for cards, rest, odds in picks(outward[:unseen], len(positions)):
        row = [*rest, *outward[unseen:]]
        for at, card in zip(positions, cards, strict=True):  # the positions rise
            row.insert(at, card)
        yield cards, tuple(row), odds


def _less(cards: Cards, some: Cards) -> Cards:
    for card in some:
        cards = without(cards, card)
    return cards


class Origin(NamedTuple):
    """What one world says of the cards that a deal or a position hid."""

    split: Split
    taken: Cards = ()  # those of ours that have since been drawn or set, in that order


@define
class FirstHands:
    """What a seat saw of the hands of a deal or a position, and where its unseen cards lay."""

    our_inward: Cards
    their_outward: Cards
    #: The first position of each card that it has yet to see, and of each that has been taken.
    unseen_from: list[int]
    taken_from: list[int] = Factory(list)

    def take(self, positions: Sequence[int]) -> None:
        """Note that the unseen cards at these positions have left the row."""
        self.taken_from += [self.unseen_from[at] for at in positions]
        self.unseen_from = [at for at in self.unseen_from if at not in self.taken_from]

    def sample(self, origin: Origin, rng: Random) -> tuple[Hand, Hand]:
        """Give our first hand and our opponent's, with the cards that nobody took in any order."""
        left = shuffled(rng, _less(origin.split.ours, origin.taken))
        places = zip(self.taken_from + self.unseen_from, (*origin.taken, *left), strict=True)
        our_outward = tuple(card for _, card in sorted(places))
        return (self.our_inward, our_outward), (origin.split.theirs, self.their_outward)
