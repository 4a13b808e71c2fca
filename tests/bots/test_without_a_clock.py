"""With no clock, a person still gets the chance to point, and to be pointed at."""

from random import Random

import pytest

from cardrules import Table, bots, records
from cardrules_spec.bakabakashika.run_ups import SCRAMBLING, TWO, shikashi
from tests.support.command import cardrules
from tests.support.playing import table_at


def greedy(*seats):
    return {seat: bots.create("greedy") for seat in seats}


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_person_can_point_in_every_scramble(players):
    scrambles, rng = 0, Random(0)
    for seed in range(12):
        table, seated = (
            Table("bakabakashika", players=players, seed=seed),
            greedy(*range(1, players)),
        )
        while not (table := bots.let_play(table, seated, rng)).outcome:
            legal, view = table.legal_actions(0), table.view(0)
            if legal[-1].verb == "take":
                scrambles += 1
                others = set(view.targets) - {0, *view.out}
                assert all(len(view.hands[seat].outward) < 5 for seat in others)
            table = table.play(0, table.default_action(0))
    assert scrambles > 20


def test_a_person_who_shows_the_pattern_is_pointed_at():
    for seed in range(10):
        table = bots.let_play(table_at(SCRAMBLING), greedy(0, 2), Random(seed))
        assert table.view(1).owing == (1,)


def test_a_right_point_at_a_bot_is_often_left_for_the_person():
    tables = [bots.let_play(table_at(SCRAMBLING), greedy(1, 2), Random(n)) for n in range(40)]
    left = sum("0 point 1" in map(str, table.legal_actions(0)) for table in tables)
    assert 10 < left < 35


def test_bots_wait_for_every_person_but_not_for_a_host_with_a_clock():
    table = table_at(SCRAMBLING).play(2, "take 0")
    assert bots.let_play(table, greedy(1)) == table
    assert bots.let_play(table, greedy(1), moves=1).history[-1].verb == "take"
    assert 1 not in bots.let_play(table.play(0, "take 1"), greedy(1)).turn.seats


@pytest.mark.parametrize(
    ("seat", "said"), [(0, "You went out!"), (1, "Seat 0 pointed at you")], ids=["points", "caught"]
)
def test_in_the_terminal(seat, said, tmp_path):
    for seed in range(4):
        records.save(table_at(TWO + shikashi(2, 0)).records, path := tmp_path / "game.txt")
        flags = ["--seat", seat, "--seed", seed, "--difficulty", "hard"]
        assert said in cardrules("play", "--resume", path, *flags, typed="point 1\n").stdout
