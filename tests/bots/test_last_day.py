"""Scores on Babakobuta's last day, against a plain search of the real rules."""

from functools import cache
from itertools import permutations
from random import Random

import pytest
from attrs import evolve

from cardrules import Table, babakobuta
from cardrules._core.values import score
from cardrules.bots import Beliefs, move_scores
from cardrules.bots._beliefs import knowledge_in
from cardrules.bots.games.babakobuta import last_day
from tests.support.planting import plant


@cache
def minimax(state):
    """Give seat 0's score with best play by both, when both know every card."""
    if outcome := babakobuta.outcome(state):
        return score(outcome, 0)
    if not (seats := babakobuta.turn(state).seats):
        chance = babakobuta.chance(state)
        results = [minimax(babakobuta.apply(state, chance.action([card]))) for card in chance.bag]
        return sum(results) / len(results)
    moves = babakobuta.legal_actions(state, seats[0])
    return (min if seats[0] else max)(minimax(babakobuta.apply(state, move)) for move in moves)


def on_day_7(seed):
    """Set out a last morning, with few cards that a seat cannot deduce."""
    rng = Random(seed)
    cards = ["straw"] * 4 + ["wood", "brick", "swap", "dream"] * 2
    rng.shuffle(cards)
    brothers = rng.sample(["youngest", "middle", "eldest"], 3)
    outward = rng.choice([0, 0, 1, 2])
    hands = [
        " ".join(card + "-in" * (at >= outward) for at, card in enumerate(six))
        for six in (cards[:6], cards[6:])
    ]
    position = (
        f"* position hand 0 {hands[0]}, hand 1 {hands[1]}, "
        f"wolves rest rest rest typhoon {' '.join(brothers)}, arrows 0 0 0 0 0 {seed % 2} 0, "
        f"day 7, pigs {rng.randint(1, 3)} {rng.randint(1, 3)}, first {seed % 2}"
    )
    return Table("babakobuta", position=position, seed=seed)


def compare(count):
    """Compare every score, at each choice of some last days. Give how many differed from a draw."""
    decided = 0
    for seed in range(count):
        table, rng = on_day_7(seed), Random(seed)
        while not table.outcome:
            [seat] = table.turn.seats
            view, log, legal = table.view(seat), table.log(seat), table.legal_actions(seat)
            worlds = knowledge_in(Beliefs(table.options, seat, log))[1].worlds
            board = table.state.board
            states = [each for world in worlds for each in every_order(world, board, seat)]
            total = sum(weight for weight, _ in states)
            for move, ours in move_scores(view, log, legal).items():
                due = sum(w * minimax(babakobuta.apply(state, move)) for w, state in states) / total
                assert ours == pytest.approx(1 - due if seat else due, abs=1e-5), (seed, move)
                decided += ours != 0.5
            table = table.play(seat, rng.choice(legal))
    return decided


def every_order(world, board, seat):
    """Yield a world's state with the real wolves, and its seat's outward cards in each order."""
    hands = list(world.state.hands)
    inward, outward = hands[seat]
    orders = list(permutations(outward))
    for order in orders:
        hands[seat] = inward, order
        yield world.weight / len(orders), evolve(world.state, board=board, hands=tuple(hands))


def test_every_score_on_day_7_is_that_of_best_play():
    assert compare(12) > 100


def test_an_opponent_that_plays_its_worst_is_caught(monkeypatch):
    plant(monkeypatch, last_day._value.__wrapped__, "_BEST_FOR[seat](values)", "max(values)")
    last_day._value.cache_clear()
    with pytest.raises(AssertionError):
        compare(12)
    last_day._value.cache_clear()
