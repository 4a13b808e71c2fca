"""Our search bot against OpenSpiel's Python IS-MCTS, which gets 100 ms a move.

    python tests/benchmarks/against_ismcts.py GAME [GAMES]

Each deal is played from both seats. IS-MCTS's budget is adjusted as the games go, so that its mean
time on a move with a choice stays there. That is the most that our bot may take.
"""

import sys
import time
from random import Random
from statistics import mean, stdev

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from cardrules.adapters import openspiel
from cardrules.bots import SearchBot

SECONDS = 0.1


def play(game, seed, our_seat, ours, theirs):
    state, luck, rng, bot = game.new_initial_state(), Random(seed), Random(-seed), SearchBot()
    numpy_rng = np.random.RandomState(seed)
    while not state.is_terminal():
        seat, began = state.current_player(), time.process_time()
        if state.is_chance_node():
            [action] = luck.choices(*zip(*state.chance_outcomes(), strict=True))
        elif len(numbers := state.legal_actions()) == 1:
            [action] = numbers
        elif seat == our_seat:
            legal = [game.encoding.action(seat, number) for number in numbers]
            choice = bot.choose(openspiel.view(state, seat), openspiel.log(state, seat), legal, rng)
            action = game.encoding.number(choice)
            ours.append(time.process_time() - began)
        else:
            each = sum(t for t, _ in theirs) / sum(n for _, n in theirs) if theirs else 0.002
            budget = max(2, round(SECONDS / each))
            rollouts = mcts.RandomRolloutEvaluator(1, numpy_rng)
            action = ismcts.ISMCTSBot(game, rollouts, 2.0, budget, random_state=numpy_rng).step(
                state
            )
            theirs.append((time.process_time() - began, budget))
        state.apply_action(int(action))
    return None if openspiel.is_truncated(state) else (state.returns()[our_seat] + 1) / 2


def main(name, games=200):
    game = pyspiel.load_game(f"cardrules_{name}", {"players": 2} if name == "bakabakashika" else {})
    ours, theirs = [], []
    deals = [
        [play(game, seed, seat, ours, theirs) for seat in (0, 1)] for seed in range(int(games) // 2)
    ]
    scores = [mean(deal) for deal in deals if None not in deal]
    score, margin = mean(scores), 1.96 * stdev(scores) / len(scores) ** 0.5
    print(f"{name}: {score:.3f} ({score - margin:.3f} to {score + margin:.3f})")
    print(f"{2 * len(scores)} games; {len(deals) - len(scores)} deal(s) left out as truncated")
    seconds, simulations = map(mean, zip(*theirs, strict=True))
    print(f"ours: {1000 * mean(ours):.0f} ms a move")
    print(f"IS-MCTS: {1000 * seconds:.0f} ms and {simulations:.0f} simulations a move")


if __name__ == "__main__":
    main(*sys.argv[1:])
