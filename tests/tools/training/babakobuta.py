"""Learns Babakobuta's value function by playing hundreds of games at once.

A game here is twelve cards, each with a kind and a spot, and seat 0 is the day's first player. A
seat chooses by the network's mean over ways in which the cards that it does not know may lie. The
opponent is `greedy`, the network itself, or each by turns. Nobody peeks.
`tests/bots/test_training.py` holds this model to the rules.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardrules.babakobuta._beliefs.sightings import SECRET, SEEN, SET, SPOTS, TOLD, UNSEEN
from cardrules.babakobuta._cards import ORDER, SWAP
from cardrules.babakobuta._rules.setup import HOUSE_CARDS
from cardrules.bots.games.babakobuta import day_value
from cardrules.bots.games.babakobuta.day_value import UNDEALT
from tests.tools.training import babakobuta_greedy as greedy
from tests.tools.training.network import Network

SEED, DAYS_PLAYED, AT_ONCE, WORLDS = 1, 1900, 768, 6
KINDS = np.array([ORDER[card] for card in HOUSE_CARDS], np.int8)
DEALT = np.array(
    [spot + SPOTS * s for s in (0, 1) for spot in [UNSEEN] * 4 + [SECRET] * 2], np.int8
)
WOLVES, TYPHOON = np.array([1, 1, 1, 3, 1], np.int8), 4
ATTACKS, STRENGTHS = np.array([1, 2, 3, 0, 0], np.int8), np.array([1, 2, 3, 0, 0], np.int8)
TWOS = np.array([*combinations(range(6), 2)])
OPPONENTS = (1, 1, 1, 1, 0.6, 0)
TRUST = 0.4  # in what then happened, against the network's own estimate, at each step back
F = np.float32


class Games(NamedTuple):
    """Many games at once, with a row for each in every array."""

    kinds: np.ndarray
    spots: np.ndarray
    pigs: np.ndarray
    wolves: np.ndarray  # how many of each are to come
    us: np.ndarray  # the seat that learns
    greedy_share: np.ndarray  # the share of its opponent's moves that are greedy's

    def at(self, rows):
        return Games(*(part[rows] for part in self))

    def repeated(self, times):
        return Games(*(np.repeat(part, times, 0) for part in self))

    def where(self, chosen, other):
        return Games(*(np.where(chosen[:, None], *both) for both in zip(self, other, strict=True)))

    def turned(self):
        """The same games with the seats exchanged."""
        spots = (self.spots + SPOTS) % (2 * SPOTS)
        return Games(
            self.kinds, spots, self.pigs[:, ::-1], self.wolves, 1 - self.us, self.greedy_share
        )

    def dealt(self, rng):
        kinds = rng.permuted(np.tile(KINDS, (len(self.kinds), 1)), axis=1)
        return self._replace(kinds=kinds, spots=np.tile(DEALT, (len(kinds), 1)))


def new_games(count, rng):
    pigs, wolves = np.full((count, 2), 3, np.int8), np.tile(WOLVES, (count, 1))
    us, greedy_share = rng.integers(2, size=(count, 1)), rng.choice(OPPONENTS, (count, 1))
    return Games(pigs, pigs, pigs, wolves, us, greedy_share).dealt(rng)


def features(games, phase):
    """The network's inputs for each game, laid out as in `day_value`."""
    count = len(games.kinds)
    rows, table = np.arange(count), np.zeros((day_value.INPUTS, count), np.int8)
    cells = (games.spots.astype(np.intp) * 5 + games.kinds).T * count + rows
    for card in cells:
        table.ravel()[card] += 1
    held = table[: day_value.PAIRS_AT].reshape(2, SPOTS, 5, count)
    every = held.sum(1, dtype=np.int8)
    groups = (every, every - held[:, UNSEEN], held[:, SECRET] + held[:, TOLD], held[:, SET])
    table[day_value.PAIRS_AT : day_value.STRAW_AT] = (np.stack(groups, 1) > 1).reshape(-1, count)
    table[day_value.STRAW_AT + every[0, 0], rows] = 1
    table[day_value.PIGS_AT + 3 * games.pigs[:, 0].astype(int) + games.pigs[:, 1] - 4, rows] = 1
    table[day_value.WOLVES_AT : day_value.US_AT] = games.wolves.T
    table[day_value.US_AT + games.us[:, 0], rows] = 1
    table[day_value.PHASE_AT + phase] = 1
    table[: day_value.PIGS_AT] *= phase != UNDEALT
    return np.ascontiguousarray(table.T)


def cards_of(games, seat):
    return np.nonzero(games.spots // SPOTS == seat)[1].reshape(len(games.kinds), -1)


def drawn(games, seat, cards):
    rows, spots = np.arange(len(cards)), games.spots.copy()
    source = spots[rows, cards] % SPOTS
    spots[rows, cards] = SPOTS * seat + np.where(source == UNSEEN, SECRET, TOLD)
    return games._replace(spots=spots)


def placed(games, seat, cards):
    spots = games.spots.copy()
    spots[np.arange(len(cards))[:, None], cards] = SPOTS * seat + SET
    return games._replace(spots=spots)


def resampled(games, seat, rng):
    """Shuffle the cards that this seat does not know."""
    unknown = (games.spots == SPOTS * seat + UNSEEN) | (games.spots == SPOTS * (1 - seat) + SECRET)
    keys = np.where(unknown, rng.random(unknown.shape), 2)
    order, kinds = np.argsort(~unknown, 1, kind="stable"), games.kinds.copy()
    mixed = np.take_along_axis(games.kinds, np.argsort(keys, 1, kind="stable"), 1)
    np.put_along_axis(kinds, order, mixed, 1)
    return games._replace(kinds=kinds)


def greedy_values(before, after, seat, phase):
    """Value the move from `before` to `after` in each game, as `greedy` would."""
    if phase < 2:
        ours, theirs = (
            greedy.hand_values(after.kinds, (at >= 0) & (at < SEEN), (at >= SEEN) & (at < SET))
            for at in (after.spots - SPOTS * seat, after.spots - SPOTS * (1 - seat))
        )
        return ours - theirs
    outward = ((after.spots == SPOTS * seat + SET) & (before.spots % SPOTS >= SEEN)).sum(1)
    facing = None if seat else set_cards(after, 1)
    return greedy.set_values(set_cards(after, seat), outward, facing, after.wolves)


def choose(net, games, phase, rng, noise):
    """Play this phase's move in every game, and return the games."""
    seat, count = (0, 1, 1, 0)[phase], len(games.kinds)
    move = drawn if phase < 2 else placed
    options = cards_of(games, 1 - seat) if phase < 2 else cards_of(games, seat)[:, TWOS]
    width = options.shape[1]
    is_greedy = (games.us[:, 0] != seat) & (rng.random(count) < games.greedy_share[:, 0])
    values = np.empty((count, width))
    for rows in (is_greedy, ~is_greedy):
        worlds = resampled(games.at(rows).repeated(WORLDS), seat, rng).repeated(width)
        tried = np.repeat(options[rows], WORLDS, 0).reshape(-1, *options.shape[2:])
        after = move(worlds, seat, tried)
        if rows is is_greedy:
            each = 10 * greedy_values(worlds, after, seat, phase)  # out of the noise's reach
        else:
            after.us[:] = seat
            each = net(features(after, phase + 1)) * (1 - 2 * seat)
        values[rows] = each.reshape(-1, WORLDS, width).mean(1)
    if phase < 2:  # a blind draw gets any inward card
        blind = np.isin(np.take_along_axis(games.spots, options, 1) % SPOTS, (SECRET, TOLD))
        mean = (values * blind).sum(1, keepdims=True) / blind.sum(1, keepdims=True).clip(1)
        values = np.where(blind, mean, values)
    best = (values + noise * rng.gumbel(size=values.shape)).argmax(1)
    return move(games, seat, options[np.arange(count), best])


def set_cards(games, seat):
    return games.kinds[games.spots == SPOTS * seat + SET].reshape(-1, 2).T


def after_wolf(games, wolves, rng):
    """Give the next morning, before the arrow; and seat 0's score if the game is over, or nan."""
    pigs, spots, left = games.pigs.copy(), games.spots.copy(), games.wolves.copy()
    straw = [((games.kinds == 0) & (spots // SPOTS == s) & (spots % SPOTS != SET)) for s in (0, 1)]
    for seat in (0, 1):
        one, other = set_cards(games, seat)
        pigs[:, seat] -= (ATTACKS[wolves] - STRENGTHS[one] * (one == other)).clip(0)
        back = SPOTS * seat + np.where(one == other, SEEN, TOLD).astype(np.int8)
        spots = np.where(games.spots == SPOTS * seat + SET, back[:, None], spots)
    left[np.arange(len(left)), wolves] -= 1
    pigs = pigs.clip(0)
    lead = 8 * (pigs[:, 0] - pigs[:, 1]) + straw[0].sum(1) - straw[1].sum(1)
    over = (pigs.min(1) == 0) | (left[:, :3].sum(1) == 0)
    morning = games._replace(spots=spots, pigs=pigs.clip(1), wolves=left)
    morning = morning.dealt(rng).where(wolves == TYPHOON, morning)
    return morning, np.where(over, (1 + np.sign(lead)) / 2, np.nan)


def value_before_wolf(net, games, rng):
    """Seat 0's expected score, over every wolf and arrow."""
    wolves = np.tile(np.arange(5), len(games.kinds))
    morning, score = after_wolf(games.repeated(5), wolves, rng)
    going_on = np.empty(len(wolves))
    for rows, phase in ((wolves != TYPHOON, 0), (wolves == TYPHOON, UNDEALT)):
        ours, theirs = (net(features(each.at(rows), phase)) for each in (morning, morning.turned()))
        going_on[rows] = (ours + 1 - theirs) / 2
    values = np.where(np.isnan(score), going_on, score).reshape(-1, 5)
    return (values * games.wolves).sum(1) / games.wolves.sum(1)


def swaps(net, games, rng):
    """Settle any swap, and give the games with their values."""
    value = value_before_wolf(net, games, rng)
    is_set = games.spots % SPOTS == SET
    swapped = games._replace(spots=np.where(is_set, games.turned().spots, games.spots))
    gain = value_before_wolf(net, swapped, rng) - value
    may = [(set_cards(games, seat) == ORDER[SWAP]).all(0) for seat in (0, 1)]
    pairs = np.equal(*set_cards(games, 0)) & np.equal(*set_cards(games, 1))
    is_greedy = (games.greedy_share[:, 0] == 1) & (may[0] == games.us[:, 0])
    wanted = (may[0] | may[1]) & np.where(is_greedy, pairs, (gain > 0) == may[0])
    return swapped.where(wanted, games), value + gain * wanted


def play_a_day(net, games, rng, noise):
    """Play one day of every game. Give the next mornings, and inputs and targets to learn from."""
    stages = [games]
    for phase in range(4):
        stages.append(choose(net, stages[-1], phase, rng, noise))
    games, value = swaps(net, stages[-1], rng)
    inputs, targets = [], []
    for phase in reversed(range(5)):
        inputs.append(features(stages[phase], phase))
        targets.append(value)
        value = value if phase == 4 else TRUST * value + (1 - TRUST) * net(inputs[-1])
    fresh = stages[0].at(slice(len(value) // 2)).dealt(rng)
    inputs.append(features(fresh, UNDEALT))
    targets.append(net(features(fresh, 0)))
    count = len(value)
    lot = rng.random((count, 1)) * games.wolves.sum(1, keepdims=True)
    morning, score = after_wolf(games, (games.wolves.cumsum(1) <= lot).sum(1), rng)
    morning = morning.turned().where(rng.random(count) < 0.5, morning)
    games = morning.where(np.isnan(score), new_games(count, rng))
    return games, np.concatenate(inputs), np.concatenate(targets).astype(F)


def train(days=DAYS_PLAYED):
    """Train a network from the seed, and give its layers."""
    rng = np.random.default_rng(SEED)
    net, games = Network((day_value.INPUTS, 128, 24, 1), rng), new_games(AT_ONCE, rng)
    recent = []
    for day in range(days):
        to_go = 1 - day / days
        games, *examples = play_a_day(net, games, rng, noise=0.005 + 0.02 * to_go**2)
        recent = [*recent[-40:], examples]
        net.study(recent, batches=64, rate=3e-3 * to_go + 2e-5)
    return net.matrices()
