"""Train a small Babakobuta agent by policy gradient, then score it against random play.

    python examples/train_pettingzoo.py [GAMES]

It needs the extra `pettingzoo`, and one CPU.
"""

import sys
from typing import Any

import numpy as np

from cardrules.adapters.pettingzoo import env

game = env("babakobuta")
rng = np.random.default_rng(0)
inputs = game.observation_space("player_0")["observation"].shape[0]
weights = np.zeros((inputs, game.action_space("player_0").n))


def play(seed: int, *, learning: bool) -> float:
    """One game against random play, from alternate seats. Gives 1, a half or 0."""
    ours = f"player_{seed % 2}"
    result = 0.0
    gradients: list[tuple[Any, Any, Any]] = []
    game.reset(seed=seed)
    for agent in game.agent_iter():
        seen, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            if agent == ours:
                result = reward
            game.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        if agent != ours:
            game.step(rng.choice(legal))
            continue
        features = np.flatnonzero(seen["observation"])
        liking = weights[features][:, legal].sum(axis=0)
        # Adding Gumbel noise and taking the best is a draw from the softmax.
        noise = rng.gumbel(size=len(legal)) if learning else 0
        choice = np.argmax(liking + noise)
        game.step(legal[choice])
        if learning:
            odds = np.exp(liking - liking.max())
            gradients.append((features, legal, (legal == legal[choice]) - odds / odds.sum()))
    for features, legal, gradient in gradients:
        weights[np.ix_(features, legal)] += 0.01 * result * gradient
    return (result + 1) / 2


games = int(sys.argv[1]) if sys.argv[1:] else 60_000
for seed in range(games):
    play(seed, learning=True)
scores = [play(games + seed, learning=False) for seed in range(2000)]
mean = np.mean(scores)
margin = 1.96 * np.std(scores) / len(scores) ** 0.5
print(f"Score against random: {mean:.3f} ({mean - margin:.3f} to {mean + margin:.3f})")
