"""Steps a second through each adapter, against games that come with its library."""

from functools import partial
from random import Random
from statistics import median

import open_spiel.python.games  # noqa: F401  (registers python_kuhn_poker)
import pyspiel
from pettingzoo.classic import leduc_holdem_v4

from cardrules import GAMES
from cardrules.adapters import gymnasium, openspiel  # noqa: F401  (registers our games)
from cardrules.adapters.pettingzoo import env
from tests.benchmarks.playouts import spiel_playout
from tests.benchmarks.timing import interleaved, ratio

rng = Random(0)


def episode(environment):
    """Play at random and count the moves, but not the closing steps of finished agents."""
    moves = 0
    environment.reset()
    for _ in environment.agent_iter():
        seen, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            legal = seen["action_mask"].nonzero()[0]
            environment.step(legal[rng.randrange(len(legal))])
            moves += 1
    return moves


def gymnasium_episode(environment):
    """Play at random against random bots, and count the agent's steps."""
    steps, is_done = 0, False
    seen, _ = environment.reset()
    while not is_done:
        legal = seen["action_mask"].nonzero()[0]
        seen, _, terminated, truncated, _ = environment.step(legal[rng.randrange(len(legal))])
        steps, is_done = steps + 1, terminated or truncated
    return steps


def rows():
    works = {
        "leduc": partial(episode, leduc_holdem_v4.env()),
        "kuhn": partial(spiel_playout, pyspiel.load_game("python_kuhn_poker"), True),
    }
    for name in GAMES:
        works[name, "PettingZoo"] = partial(episode, env(name))
        works[name, "memory"] = partial(episode, env(name, memory=True))
        works[name, "Gymnasium"] = partial(gymnasium_episode, gymnasium.env(name, bots="random"))
        works[name, "OpenSpiel"] = partial(
            spiel_playout, pyspiel.load_game(f"cardrules_{name}"), True
        )
    rates = interleaved(works, rounds=7)

    def speed(key, baseline=None, called=""):
        steps = f"{round(median(rates[key]), -2):,.0f}"
        return f"{steps}: {ratio(rates, key, baseline):.2f}x {called}" if baseline else steps

    for name in GAMES:
        leduc = "leduc", "`leduc_holdem_v4`"
        yield f"Steps of {name} a second in PettingZoo", speed((name, "PettingZoo"), *leduc)
        yield "… with `memory=True`", speed((name, "memory"), *leduc)
        yield "… in Gymnasium, with the random bots' moves between", speed((name, "Gymnasium"))
        yield "… in OpenSpiel", speed((name, "OpenSpiel"), "kuhn", "`python_kuhn_poker`")
