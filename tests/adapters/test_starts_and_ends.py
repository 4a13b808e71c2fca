"""Positions, truncation and registration."""

import gymnasium
import pytest

from cardrules import Table
from cardrules.adapters import Encoding
from cardrules.adapters import gymnasium as single
from cardrules.adapters import pettingzoo as several


@pytest.mark.parametrize("max_steps", range(1, 9))
def test_a_truncated_game_still_shows_what_is_legal(game, max_steps):
    env = several.env(game, max_steps=max_steps)
    env.reset(seed=0)
    while not any(env.truncations.values()):
        env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
    assert env.last()[0]["action_mask"].any()

    env = single.env(game, max_steps=max_steps)
    seen, _ = env.reset(seed=0)
    truncated = False
    while not truncated:
        seen, _, _, truncated, _ = env.step(seen["action_mask"].nonzero()[0][-1])
        assert seen["action_mask"].any()
    assert env.action_masks().any()


def test_gymnasium_makes_each_game(game):
    env = gymnasium.make(f"cardrules/{game.name.capitalize()}-v2", render_mode="ansi_list")
    env.reset(seed=0)
    assert [type(frame) for frame in env.render()] == [str]


@pytest.mark.parametrize("by_reset", [False, True])
def test_an_environment_starts_from_a_position(game, by_reset):
    table = Table(game, seed=5, chance=["* first 0"])
    position = {"position": str(game.position(table.state))}
    at_env, at_reset = ({}, position) if by_reset else (position, None)
    expected = list(Encoding(table.options).tensor(table.view(0)))

    env = several.env(game, memory=True, **at_env)
    env.reset(options=at_reset)
    assert list(env.observe("player_0")["observation"]) == expected
    seen, _ = single.env(game, memory=True, **at_env).reset(options=at_reset)
    assert list(seen["observation"]) == expected
