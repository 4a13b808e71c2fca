"""Hundreds of games of Bakabakashika at once, with no options, and with every point right.

A seat's beliefs are the share of horses among the cards that it has not seen. Most methods take
the numbers of some games, and a seat in each.
"""

import numpy as np

from cardrules.bakabakashika._cards import Card
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bots.games.bakabakashika.hand_value import SURE
from tests.tools.training.bakabakashika_tables import (
    DEER,
    EMPTY,
    HORSE,
    INWARD,
    UNKNOWN,
    UNSEEN_DEER,
)


class Games:
    def __init__(self, count, players, rng):
        self.players, self.rng = players, rng
        self.deck = np.array([card is not Card.DEER for card in deck(players)])
        self.none = len(self.deck)  # a card more, which fills a short hand
        self.horse, self.turned, self.field = np.zeros((3, count, self.none + 1), bool)
        self.seen = np.zeros((count, players, self.none + 1), bool)
        self.hands = np.zeros((count, players, 5), int)
        self.is_in = np.zeros((count, players), bool)
        self.caller, self.calls, self.trades = np.zeros((3, count), int)

    def deal(self, rows):
        held = 5 * self.players
        self.horse[rows, :-1] = self.rng.permuted(np.tile(self.deck, (len(rows), 1)), axis=1)
        self.hands[rows], holder = np.arange(held).reshape(-1, 5), np.arange(self.none + 1) // 5
        self.field[rows, :held], self.field[rows, held:-1] = False, True
        self.seen[rows] = (holder != np.arange(self.players)[:, None]) & (holder < self.players)
        self.seen[rows, :, -1], self.turned[rows], self.is_in[rows] = True, False, True
        self.caller[rows] = self.rng.integers(self.players, size=len(rows))
        self.calls[rows] = self.trades[rows] = 0

    def odds(self, rows, seats):
        """The share of horses among the cards that each seat has not seen."""
        unseen = ~self.seen[rows, seats]
        return (unseen & self.horse[rows]).sum(1) / unseen.sum(1).clip(1)

    def belief(self, rows, seats):
        return in_eighths(self.odds(rows, seats))

    def guess(self, rows, seats, rivals):
        """Each seat's guess at a rival's belief, in eighths."""
        known = np.where(self.seen[rows, seats], self.horse[rows], self.odds(rows, seats)[:, None])
        unseen = ~self.seen[rows, rivals]
        return in_eighths((known * unseen).sum(1) / unseen.sum(1).clip(1))

    def as_it_is(self, rows, seats):
        at = rows[:, None], self.hands[rows, seats]
        return np.where(
            at[1] == self.none, EMPTY, np.where(self.turned[at], INWARD, self.horse[at])
        )

    def _seen(self, rows, seats):
        return self.seen[rows[:, None], seats[:, None], self.hands[rows, seats]]

    def as_known(self, rows, seats):
        return np.where(self._seen(rows, seats), self.as_it_is(rows, seats), UNKNOWN)

    def as_a_rival(self, rows, seats):
        return self.as_it_is(rows, seats) + UNSEEN_DEER * ~self._seen(rows, seats)

    def on_the_field(self, rows, seats):
        """The cards that are known deer, known horses, and unknown."""
        field, horse = self.field[rows], self.horse[rows]
        known = self.seen[rows, seats] | (self.odds(rows, seats) % 1 == 0)[:, None]
        return np.stack([field & known & ~horse, field & known & horse, field & ~known], 1)

    def next_caller(self, rows):
        later = (self.caller[rows, None] + 1 + np.arange(self.players)) % self.players
        return later[np.arange(len(rows)), self.is_in[rows[:, None], later].argmax(1)]

    def flip(self, rows, seats, positions):
        cards = self.hands[rows, seats, positions]
        self.turned[rows, cards] ^= self.horse[rows, cards]
        self.seen[rows, :, cards] = True

    def discard(self, rows, seats, positions):
        self.field[rows, self.hands[rows, seats, positions]] = True
        self.hands[rows, seats] = without(self.hands[rows, seats], positions, self.none)

    def take(self, rows, seats, kinds):
        choice = self.on_the_field(rows, seats)[np.arange(len(rows)), kinds]
        cards = (choice * (1 + self.rng.random(choice.shape))).argmax(1)
        self.hands[rows, seats, 4], self.field[rows, cards] = cards, False
        self.seen[rows, :, cards] |= np.arange(self.players) != seats[:, None]

    def shuffle(self, rows, seats):
        cards = self.hands[rows, seats] = self.rng.permuted(self.hands[rows, seats], axis=1)
        self.turned[rows[:, None], cards] = self.seen[rows[:, None], seats[:, None], cards] = False

    def go_out(self, rows, seats):
        at = rows[:, None], self.hands[rows, seats]
        self.is_in[rows, seats], self.turned[at], self.field[at] = False, False, True
        self.seen[at[0], :, at[1]] = False
        self.field[rows, -1], self.seen[rows, :, -1] = False, True

    def has_pattern(self, rows, seats):
        return ((self.as_it_is(rows, seats) == INWARD) == BAKABAKASHIKA).all(1)

    def shows_baka(self, rows, seats):
        hands = self.as_it_is(rows, seats)
        return ((hands[:, :4] == HORSE) == BAKA[::-1]).all(1) & (hands[:, 4] == EMPTY)

    def has_deer(self, rows, seats):
        return np.isin(self.as_it_is(rows, seats), (DEER, HORSE)).any(1)


def without(hands, positions, filler):
    longer = np.column_stack([hands, np.full(len(hands), filler)])
    return np.take_along_axis(longer, np.arange(5) + (np.arange(5) >= positions[:, None]), 1)


def in_eighths(odds):
    return np.where(odds % 1, np.round(odds * SURE).clip(1, SURE - 1), odds * SURE).astype(int)
