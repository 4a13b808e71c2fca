"""Learns Bakabakashika's value function from games of several sizes against a mix of rivals.

What the network said after a seat's last choice is drawn toward what it says of the next one.
"""

from typing import NamedTuple

import numpy as np

from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika.hand_value import SURE
from cardrules.bots.games.bakabakashika.head_to_head import DISCARDED, FLIPPED, INPUTS, OTHER, TAKEN
from tests.tools.training.bakabakashika_games import Games, without
from tests.tools.training.bakabakashika_tables import (
    DEER,
    EMPTY,
    HORSE,
    INWARD,
    UNKNOWN,
    number,
    tables,
)
from tests.tools.training.network import Network

SEED, ROUNDS = 1, 2800
AT_ONCE = {2: 1280, 4: 192, 6: 24}  # by players
LONGEST = 60  # calls
HIDDEN, BATCHES, RATE = (160, 32), 48, 3e-3
DISCOUNT = 0.998  # what is left of a lead after a choice


class Style(NamedTuple):
    """How a seat plays. `calls` and `moves` are the shares of each that go by the network."""

    calls: float
    moves: float
    random_moves: float
    gives_in: bool  # after `PATIENCE`
    share: float  # of the rivals


STYLES = (
    Style(1, 1, 0.01, False, 0.06),  # the learner's own
    Style(0, 0, 0, True, 0.78),  # greedy
    Style(0.8, 0.4, 0, True, 0.12),
    Style(0.3, 0.3, 0.15, False, 0.04),
)
CALLS, MOVES, RANDOM_MOVES, GIVES_IN, SHARES = np.array(STYLES).T


class SelfPlay:
    """Many games of one size, which yield examples to learn from. Seat 0 is the learner."""

    def __init__(self, net, players, count, rng):
        self.net, self.rng, self.games = net, rng, Games(count, players, rng)
        self.styles = np.zeros((count, players), int)
        self.last_inputs = np.zeros((count, players, INPUTS), np.float32)  # by rival
        self.waits = np.zeros((count, players), bool)
        self.examples, self.noise = [], 0

    def inputs(self, rows, seats, rivals, hands, fields, done):
        games, belief = self.games, self.games.belief(rows, seats)
        roles = [
            np.where(each == seats, 0, np.where(each == rivals, 1, OTHER))
            for each in (games.caller[rows], games.next_caller(rows))
        ]
        trades = (games.trades[rows] + (done == DISCARDED)).clip(0, PATIENCE) * (done != FLIPPED)
        crowd = (games.is_in[rows].sum(1) - 2).clip(0, 2)
        guess = games.guess(rows, seats, rivals)
        parts = (
            tables().ours[belief[:, None], number(hands)],
            tables().rivals[guess, number(games.as_a_rival(rows, rivals))][:, None],
            tables().fields[(*fields.clip(0, 2).transpose(2, 0, 1), belief[:, None])],
            tables().situations[done, *roles, crowd, trades][:, None],
        )
        shape = hands.shape[:2]
        return np.concatenate([np.broadcast_to(p, (*shape, p.shape[2])) for p in parts], 2)

    def results_of(self, rows, seats, done):
        """For each choice: whether it is legal, our hand and the field. A flip may go two ways."""
        games, own = self.games, self.games.as_known(rows, seats)
        field = games.on_the_field(rows, seats).sum(2)[:, None]
        if done == FLIPPED:
            ways = [np.array([DEER, INWARD, HORSE, each])[own] for each in (INWARD, DEER)]
            hands = [np.where(np.eye(5, dtype=bool), way[:, None], own[:, None]) for way in ways]
            return own < EMPTY, np.concatenate(hands, 1), field
        if done == DISCARDED:
            hands = np.stack([without(own, np.full(len(own), at), EMPTY) for at in range(5)], 1)
            sure = np.array([DEER, *[2] * (SURE - 1), HORSE])[games.belief(rows, seats), None]
            return own != INWARD, hands, field + np.eye(3, dtype=int)[np.where(own > 1, sure, own)]
        hands = np.repeat(own[:, None], 3, 1)
        hands[:, :, 4] = DEER, HORSE, UNKNOWN
        return field[:, 0] > 0, hands, field - np.eye(3, dtype=int)

    def weigh(self, rows, seats, done):
        """Each choice's value against each seat, and the inputs that gave them."""
        games = self.games
        _, hands, fields = self.results_of(rows, seats, done)
        inputs = np.zeros((len(rows), games.players, hands.shape[1], INPUTS), np.float32)
        is_rival = games.is_in[rows] & (np.arange(games.players) != seats[:, None])
        at, rivals = np.nonzero(is_rival)
        found = inputs[at, rivals] = self.inputs(
            rows[at], seats[at], rivals, hands[at], fields[at], done
        )
        values = np.zeros(inputs.shape[:3])
        values[at, rivals] = self.net(found.reshape(-1, INPUTS)).reshape(found.shape[:2])
        if done == FLIPPED:
            odds = games.odds(rows, seats)[:, None, None]
            values = odds * values[:, :, :5] + (1 - odds) * values[:, :, 5:]
        return values, inputs

    def lot(self, rows, seats, shares):
        """Draw for each game whether something happens, at the share that the seat's style has."""
        return self.rng.random(len(rows)) < shares[self.styles[rows, seats]]

    def choose(self, rows, seats, done):
        """Choose each seat's flip, discard or take, and learn from seat 0's."""
        games, legal = self.games, self.results_of(rows, seats, done)[0]
        at = done, games.belief(rows, seats), number(games.as_known(rows, seats))
        merits = -tables().costs[at][:, : legal.shape[1]]
        thinks = self.lot(rows, seats, MOVES)
        values, inputs = self.weigh(rows[thinks], seats[thinks], done)
        merits[thinks] = values.sum(1)
        best = np.where(legal, merits, -999).argmax(1)
        merits[thinks] += self.noise * self.rng.gumbel(size=merits[thinks].shape)
        merits += 500 * self.rng.random(merits.shape) * self.lot(rows, seats, RANDOM_MOVES)[:, None]
        chosen = np.where(legal, merits, -999).argmax(1)
        ours, learns = np.flatnonzero(seats[thinks] == 0), seats == 0
        rows, way = rows[learns], chosen[learns]
        self.settle(rows, slice(None), 0.5 + DISCOUNT * (values[ours, :, best[learns]] - 0.5))
        if done == FLIPPED:
            way = way + 5 * ~games.horse[rows, games.hands[rows, 0, way]]
        self.last_inputs[rows] = inputs[ours, :, way]
        self.waits[rows, 1:] = games.is_in[rows, 1:]
        return chosen

    def settle(self, rows, rivals, values):
        """Make examples of the learner's last inputs against these rivals, with these targets."""
        waits = self.waits[rows, rivals]
        values = np.broadcast_to(values, waits.shape)
        self.examples.append(
            (self.last_inputs[rows, rivals][waits], values[waits].astype(np.float32))
        )
        self.waits[rows, rivals] = False

    def calls_umashi(self, rows):
        games, seats = self.games, self.games.caller[rows]
        hands = [number(games.as_it_is(rows, np.full(len(rows), s))) for s in range(games.players)]
        hands, others = np.transpose(hands), np.arange(games.players) != seats[:, None]
        nearest = np.where(games.is_in[rows] & others, tables().to_go[0, hands], 99).argmin(1)
        gain = tables().gain[games.belief(rows, seats), number(games.as_known(rows, seats))]
        umashi = gain > tables().gain[0, hands[np.arange(len(rows)), nearest]]
        thinks = self.lot(rows, seats, CALLS)
        at = rows[thinks], seats[thinks]
        flips, trades = (
            (self.weigh(*at, done)[0].sum(1) * self.results_of(*at, done)[0]).max(1)
            for done in (FLIPPED, DISCARDED)
        )
        umashi[thinks] = flips + self.noise * self.rng.logistic(size=len(flips)) > trades
        umashi ^= self.lot(rows, seats, RANDOM_MOVES / 2)
        return umashi | (self.lot(rows, seats, GIVES_IN) & (games.trades[rows] >= PATIENCE))

    def in_turn(self, rows):
        """Each seat that is in a game that goes on, in an order that is drawn by lot."""
        games = self.games
        for seats in self.rng.permuted(np.tile(np.arange(games.players), (len(rows), 1)), axis=1).T:
            on = games.is_in[rows, seats] & (games.is_in[rows].sum(1) > 1)
            yield rows[on], seats[on]

    def sealed(self, rows, done):
        """Have every seat flip or discard. Give the games and seats that had nothing to discard."""
        at, seats = np.nonzero(self.games.is_in[rows])
        rows = rows[at]
        able = self.games.has_deer(rows, seats) | (done == FLIPPED)
        rows, seats, owing = rows[able], seats[able], (rows[~able], seats[~able])
        move = self.games.flip if done == FLIPPED else self.games.discard
        move(rows, seats, self.choose(rows, seats, done))
        return owing

    def go_out(self, rows, seats):
        self.games.go_out(rows, seats)
        self.settle(rows[seats == 0], slice(None), 1)
        self.settle(rows, seats, 0)

    def trade(self, rows):
        """Play a call of shikashi: discards, points, takes and shuffles."""
        games, owes = self.games, np.zeros_like(self.waits)
        owes[self.sealed(rows, DISCARDED)] = True
        games.trades[rows] += 1
        for some, seats in self.in_turn(rows):
            caught = games.shows_baka(some, seats)
            at = some[caught], seats[caught]
            quickness = games.is_in[at[0]] * (1 + self.rng.random((len(at[0]), games.players)))
            quickness[np.arange(len(quickness)), at[1]], owes[at] = 0, True
            self.go_out(at[0], quickness.argmax(1))
        for some, seats in self.in_turn(rows):
            short = games.hands[some, seats, 4] == games.none
            at = some[short], seats[short]
            games.take(*at, self.choose(*at, TAKEN))
        games.shuffle(*np.nonzero(owes & games.is_in & (games.is_in.sum(1) > 1)[:, None]))

    def play_a_call(self):
        games, rows = self.games, np.arange(len(self.styles))
        stuck = (games.calls >= LONGEST) | (games.trades > 2 * PATIENCE)
        over = rows[~games.is_in[:, 0] | (games.is_in.sum(1) < 2) | stuck]
        self.settle(over, slice(None), 0.5)
        games.deal(over)
        self.styles[over, 1:] = self.rng.choice(len(STYLES), (len(over), 1), p=SHARES)
        free, umashi = rows[(games.trades > 0) | (games.calls == 0)], np.zeros(len(rows), bool)
        umashi[free] = self.calls_umashi(free)
        self.sealed(rows[umashi], FLIPPED)
        games.trades[umashi] = 0
        self.trade(rows[~umashi])
        for some, seats in self.in_turn(rows):
            declares = games.has_pattern(some, seats) & (seats != games.caller[some])
            self.go_out(some[declares], seats[declares])
        games.caller[:], games.calls[:] = games.next_caller(rows), games.calls + 1


def train(rounds=ROUNDS):
    """Train a network from the seed, and give its layers."""
    rng = np.random.default_rng(SEED)
    net, recent = Network((INPUTS, *HIDDEN, 1), rng), []
    batches = [SelfPlay(net, players, count, rng) for players, count in AT_ONCE.items()]
    for number_of_round in range(rounds):
        to_go, examples = 1 - number_of_round / rounds, []
        for batch in batches:
            batch.noise, batch.examples = 0.004 + 0.03 * to_go**2, examples
            batch.play_a_call()
        recent = [*recent[-30:], [*map(np.concatenate, zip(*examples, strict=True))]]
        net.study(recent, batches=BATCHES, rate=RATE * to_go + 2e-5)
    return net.matrices()
