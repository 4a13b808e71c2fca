"""Two of OpenSpiel's own algorithms, unchanged, on both games. It needs the extra `openspiel`."""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.bots import uniform_random

import cardrules.adapters.openspiel  # noqa: F401  (registers the games)

rng = np.random.RandomState(0)
for name in ("cardrules_babakobuta", "cardrules_bakabakashika(players=2,max_steps=200)"):
    game = pyspiel.load_game(name)

    searcher = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 30, random_state=rng
    )
    bots = [searcher, uniform_random.UniformRandomBot(1, rng)]
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(outcomes, p=odds))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    print(f"{name}: IS-MCTS against random play returned {state.returns()}")

    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(50):
        solver.iteration()
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    policy = solver.average_policy().action_probabilities(state)
    print(f"{name}: after 50 rounds of MCCFR, a first move has {len(policy)} choices")
