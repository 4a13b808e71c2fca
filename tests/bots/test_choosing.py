"""Bots choose among what they are given, and their games end."""

from random import Random

import pytest

from cardrules import Table, bots


@pytest.mark.parametrize("name", ["random", "greedy", "search", "easy"])
def test_a_bot_chooses_among_any_moves_in_any_order(game, name):
    rng = Random(0)
    asked = set()
    for seed in range(12 if game.name == "babakobuta" else 2):
        table = Table(game, seed=seed)
        players = [bots.create(name) for _ in range(table.options.players)]
        while table.outcome is None and table.moment < 80:
            seat = rng.choice(table.turn.seats)
            legal = table.legal_actions(seat)
            some = rng.sample(legal, min(len(legal), rng.randint(2, 3)))
            assert players[seat].choose(table.view(seat), table.log(seat), some, rng) in some
            asked.add(table.turn.asks)
            table = table.play(seat, rng.choice(legal))
    assert len(asked) >= 3


def test_the_order_of_the_moves_does_not_turn_a_choice_round():
    asked = set()
    for seed in range(150):
        table = Table("babakobuta", seed=seed)
        while table.outcome is None and len(asked) < 3:
            [seat] = table.turn.seats
            given = (table.view(seat), table.log(seat))
            legal = table.legal_actions(seat)
            if table.turn.asks in ("swap", "peek", "switch"):
                asked.add(table.turn.asks)
                one, other = (
                    bots.create("greedy").choose(*given, each, Random(0))
                    for each in (legal, legal[::-1])
                )
                assert one == other
            table = table.play(seat, Random(seed + table.moment).choice(legal))
    assert asked == {"swap", "peek", "switch"}


@pytest.mark.parametrize("seed", [7, *range(5)])
def test_two_search_bots_finish(seed):
    table = Table("bakabakashika", players=2, seed=seed)
    players = {seat: bots.create("search") for seat in (0, 1)}
    assert bots.let_play(table, players, Random(seed), moves=1000).outcome


def test_search_does_not_give_in_to_a_patient_opponent():
    class Patient(bots.SearchBot):
        """A search bot whose class is not ours, so that no lots are drawn."""

    players = {0: bots.create("search"), 1: Patient()}
    tables = (Table("bakabakashika", players=2, seed=seed) for seed in range(30))
    assert any(
        bots.let_play(each, players, Random(0), moves=400).outcome is None for each in tables
    )
