import copy
import pickle
import subprocess
import sys
from collections import Counter
from functools import partial
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from cardrules import IllegalAction, UsageError
from cardrules.adapters.pettingzoo import env


# These warn of any observation that is a dict, unless the environment is one of their own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
def test_pettingzoos_own_tests(setting):
    name, options = setting
    api_test(env(name, render_mode="ansi", **options), num_cycles=100)
    seed_test(partial(env, name, **options), num_cycles=100)


def play(game, seed=0, moves=10_000):
    """Play an episode, and give what each agent met at each turn."""
    rng, met = Random(seed), []
    for agent in game.agent_iter(moves):
        seen, reward, terminated, truncated, _ = game.last()
        met.append((agent, seen["observation"].tobytes(), reward, terminated, truncated))
        assert seen["action_mask"].dtype == "int8"
        assert len({*game.terminations.values()}) == 1, "nobody finishes early"
        game.step(None if terminated or truncated else rng.choice(seen["action_mask"].nonzero()[0]))
    return met


def test_rewards_come_at_the_end_and_add_up_to_nothing(setting):
    game = env(setting[0], **setting[1])
    game.reset(seed=1)
    rewards, players = [reward for _, _, reward, _, _ in play(game)], len(game.possible_agents)
    assert not any(rewards[:-players])
    assert sorted(rewards[-players:]) == pytest.approx(
        [2 * k / (players - 1) - 1 for k in range(players)]
    )


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_identically(game, clone):
    original = env(game)
    original.reset(seed=2)
    play(original, moves=3)
    assert play(clone(original)) == play(original)


def test_the_step_cap_is_truncation():
    game = env("bakabakashika", max_steps=3)
    game.reset(seed=0)
    assert [each[2:] for each in play(game)] == [(0, False, False)] * 3 + [(0, False, True)] * 4
    with pytest.raises(UsageError, match="reset"):
        game.step(0)


def test_a_race_is_ordered_by_chance():
    game, first = env("bakabakashika"), Counter()
    for seed in range(400):
        game.reset(seed=seed)
        for text in ("call shikashi", *["discard 0"] * 4):
            game.step(game.encoding.actions.index(text))
        first[game.agent_selection] += 1
    assert all(70 <= first[agent] <= 130 for agent in game.agents)


def test_an_illegal_action_raises_and_changes_nothing(game):
    environment = env(game, render_mode="ansi")
    with pytest.raises(UsageError, match="reset"):
        environment.step(0)
    environment.reset(seed=0)
    twin = copy.deepcopy(environment)
    with pytest.raises(IllegalAction):
        environment.step(environment.last()[0]["action_mask"].argmin())
    assert "Seat 0" in environment.render()
    assert play(environment) == play(twin)


@pytest.mark.parametrize(
    ("module", "extra"),
    [("pettingzoo", "pettingzoo"), ("gymnasium", "gymnasium"), ("pyspiel", "openspiel")],
)
def test_without_the_extra_it_says_what_to_install(module, extra):
    code = f"import sys; sys.modules[{module!r}] = None; import cardrules.adapters.{extra}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert f'pip install ".[{extra}]"' in done.stderr


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
def test_memory_is_on_request_and_changes_nothing_else(game):
    plain, minded = env(game), env(game, memory=True)
    api_test(minded, num_cycles=20)
    for each in (plain, minded):
        each.reset(seed=5)
    assert minded.last()[0].keys() - plain.last()[0].keys() == {"memory"}
    assert play(pickle.loads(pickle.dumps(minded)), moves=12) == play(plain, moves=12)


def test_the_state_tells_apart_whatever_the_all_seeing_view_does(game):
    environment, found = env(game), set()
    for seed in range(3):
        environment.reset(seed=seed)
        while not any(environment.terminations.values()):
            assert environment.state_space.contains(environment.state())
            found.add((game.reveal(environment._state), environment.state().tobytes()))
            play(environment, seed + len(found), moves=1)
    assert len(found) == len({state for _, state in found}) == len({view for view, _ in found})


def test_the_state_holds_the_field():
    environment, states = env("bakabakashika", players=2), set()
    for field in ("blue deer", "deer blue"):
        game = environment.game
        deal = game.parse(f"* deal {'blue blue deer deer red ' * 2}{field}")
        states.add(
            bytes(environment._all_seeing_tensor(game.apply(game.start(environment.options), deal)))
        )
    assert len(states) == 2


def test_reset_heeds_its_options_or_says_why_not():
    game = env("bakabakashika")
    game.reset(seed=0, options={"genius": 1, "fool": 2})
    assert game.agent_selection == "player_2"
    game.reset(options={"scramble": False})
    with pytest.raises(UsageError, match="Give their number to env"):
        game.reset(options={"players": 5})
    with pytest.warns(UserWarning, match="no option 'player'"):
        game.reset(options={"player": 5})


def test_a_seeds_sign_counts_and_environments_share_no_list():
    games = [env("bakabakashika") for _ in range(2)]
    for game, seed in zip(games, (7, -7), strict=True):
        game.reset(seed=seed)
    assert games[0].state().tolist() != games[1].state().tolist()
    games[0].metadata["render_modes"].append("rgb_array")
    assert games[1].metadata["render_modes"] == ["ansi", "human"]
