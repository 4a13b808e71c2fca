"""Steps a second in PettingZoo, observations included, against its own leduc_holdem_v4."""

from functools import partial
from importlib.metadata import version
from random import Random
from statistics import median

from pettingzoo.classic import leduc_holdem_v4
from timing import interleaved, machine, ratio

from cardrules import GAMES
from cardrules.adapters.pettingzoo import env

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


def main():
    environments = {"leduc_holdem_v4": leduc_holdem_v4.env(), **{name: env(name) for name in GAMES}}
    rates = interleaved(
        {name: partial(episode, each) for name, each in environments.items()}, 45, 0.15
    )
    print(f"{machine()}, PettingZoo {version('pettingzoo')}")
    for name in environments:
        times = ratio(rates, name, "leduc_holdem_v4")
        print(f"{name}: {median(rates[name]):,.0f} steps/s, {times:.1f}x")


if __name__ == "__main__":
    main()
