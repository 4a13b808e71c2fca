"""The trainers' quick models of the games, held to the library."""

from importlib.resources import files

import numpy as np
import pytest

from cardrules.babakobuta._cards import Wolf
from cardrules.bots import _network as network
from cardrules.bots.games.babakobuta import day_value, end_of_day
from tests.tools.training import babakobuta
from tests.tools.training.network import Network


def shipped(game):
    """The trainer's network, with the package's weights."""
    layers = network.read_layers(
        (files(f"cardrules.bots.games.{game}") / network.FILE).read_bytes()
    )
    net = Network((1, 1), np.random.default_rng(0))
    net.parts = [np.float32(part) for layer in layers for part in (layer[:-1], layer[-1])]
    return net


def day_of(games, row, phase):
    cards = sorted(zip(games.spots[row].tolist(), games.kinds[row].tolist(), strict=True))
    hands = tuple(tuple((at % 5, kind) for at, kind in cards if at // 5 == seat) for seat in (0, 1))
    pigs, wolves = tuple(games.pigs[row].tolist()), tuple(games.wolves[row].tolist())
    return day_value.Day(phase, hands, pigs, wolves, int(games.us[row, 0]))


def test_the_trainer_and_the_bot_agree_on_babakobuta():
    rng, net = np.random.default_rng(0), shipped("babakobuta")
    games = babakobuta.new_games(40, rng)
    for _ in range(3):
        games, _, _ = babakobuta.play_a_day(net, games, rng, 0.1)
    for phase in range(1, 5):
        games = babakobuta.choose(net, games, phase - 1, rng, 0.1)
        days = [day_of(games, row, phase) for row in range(40)]
        due = net(babakobuta.features(games, phase))
        assert [*map(day_value.value, days)] == pytest.approx(due, abs=1e-4)
    odds = [{w: n / sum(d.wolves) for w, n in zip(Wolf, d.wolves, strict=True) if n} for d in days]
    due = babakobuta.value_before_wolf(net, games, rng)
    assert [*map(end_of_day.value_before_wolf, days, odds)] == pytest.approx(due, abs=1e-4)


def test_the_babakobuta_network_expects_to_win_and_plays_as_it_expects():
    rng, net = np.random.default_rng(0), shipped("babakobuta")
    games = babakobuta.new_games(500, rng)
    expected = net(babakobuta.features(games, 0))
    for phase in range(4):
        games = babakobuta.choose(net, games, phase, rng, 1e-4)
    _, at_end_of_day = babakobuta.swaps(net, games, rng)
    ours = [np.where(games.us[:, 0], 1 - each, each).mean() for each in (expected, at_end_of_day)]
    assert ours[0] == pytest.approx(ours[1], abs=0.02)
    assert ours[1] > 0.62


def test_the_networks_are_small():
    games = ("babakobuta", "bakabakashika")
    assert (
        sum(len((files(f"cardrules.bots.games.{g}") / network.FILE).read_bytes()) for g in games)
        < 3e5
    )
