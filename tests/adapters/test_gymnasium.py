import copy
from random import Random

import pytest
from gymnasium.utils.env_checker import check_env

from cardrules import UsageError
from cardrules.adapters.gymnasium import env


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasiums_own_check(setting):
    name, options = setting
    check_env(env(name, bots="random", memory=True, seat=1, render_mode="ansi", **options))


def play(game, seed):
    """Play an episode, and give how many actions were legal at each turn, and how it ended."""
    (seen, _), rng, widths = game.reset(seed=seed), Random(seed), []
    while True:
        assert seen["action_mask"].tolist() == game.action_masks().tolist()
        widths.append(seen["action_mask"].sum())
        seen, reward, *ends, info = game.step(rng.choice(seen["action_mask"].nonzero()[0]))
        assert not info
        if any(ends):
            return widths, reward, ends
        assert reward == 0


def test_our_bots_beat_a_random_agent_and_forced_moves_can_be_skipped():
    asked, spared = (
        [play(env("bakabakashika", players=2, skip_forced=skip), seed) for seed in range(12)]
        for skip in (False, True)
    )
    assert [min(min(widths) for widths, _, _ in games) for games in (asked, spared)] == [1, 2]
    assert sum(reward for _, reward, _ in asked + spared) < -12


def test_an_illegal_action_forfeits(game):
    environment = env(game)
    seen, _ = environment.reset(seed=0)
    assert environment.step(seen["action_mask"].argmin())[1:4] == (-1, True, False)
    with pytest.raises(UsageError, match="reset"):
        environment.step(0)


def test_the_step_cap_is_truncation():
    assert play(env("bakabakashika", max_steps=12), 0)[1:] == (0, [False, True])


def test_a_copy_plays_on_identically(game):
    original = env(game, memory=True)
    move = original.reset(seed=3)[0]["action_mask"].argmax()
    one, other = (each.step(move)[0] for each in (copy.deepcopy(original), original))
    assert one["memory"].tolist() == other["memory"].tolist()
