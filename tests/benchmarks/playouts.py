"""Random playouts against OpenSpiel, in player decisions a second. Chance is timed, not counted."""

import gc
import tracemalloc
from functools import partial
from random import Random
from statistics import median

from cardrules import GAMES
from tests.benchmarks.timing import interleaved, ratio

rng = Random(0)
choice = rng.choice


def playout(game, options, advance=None):
    turn, chance, legal_actions = game.turn, game.chance, game.legal_actions
    advance = advance or game.apply
    state, decisions = game.start(options), 0
    while True:
        now = turn(state)
        if seats := now.seats:
            seat = seats[0] if len(seats) == 1 else choice(seats)
            state = advance(state, choice(legal_actions(state, seat)))
            decisions += 1
        elif now.asks:
            state = advance(state, chance(state).sample(rng))
        else:
            return decisions


def spiel_playout(game, in_place):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            [action] = rng.choices(outcomes, odds)
        else:
            action = choice(state.legal_actions())
            decisions += 1
        if in_place:
            state.apply_action(action)
        else:
            state = state.child(action)
    return decisions


def with_events(game, state, action):
    step = game.step(state, action)
    for seat in range(state.options.players):
        step.events(seat)
    return step.state


def kept_states(game, options, games=300):
    kept = []

    def keep(state, action):
        kept.append(game.apply(state, action))
        return kept[-1]

    for _ in range(games):
        playout(game, options, keep)
    return kept


def bytes_per_state(game, options):
    gc.collect()
    tracemalloc.start()
    kept = kept_states(game, options)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def rows():
    import open_spiel.python.games  # noqa: F401  (registers python_kuhn_poker)
    import pyspiel

    hanabi, kuhn = pyspiel.load_game("hanabi"), pyspiel.load_game("python_kuhn_poker")
    theirs = {
        "C++ `hanabi` in place": partial(spiel_playout, hanabi, True),
        "C++ `hanabi` by `child()`": partial(spiel_playout, hanabi, False),
        "`python_kuhn_poker`": partial(spiel_playout, kuhn, True),
    }
    works = dict(theirs)
    for name, game in GAMES.items():
        states = kept_states(game, game.options(), games=20)
        works[name] = partial(playout, game, game.options())
        works[name, "step"] = partial(playout, game, game.options(), partial(with_events, game))
        works[name, "view"] = lambda g=game, kept=states: len([g.view(s, 0) for s in kept])
    rates = interleaved(works)
    for name, game in GAMES.items():
        against = ", ".join(f"{ratio(rates, name, each):.2f}x {each}" for each in theirs)
        yield f"Decisions of {name} a second", f"{round(median(rates[name]), -3):,.0f}: {against}"
        for what, key in (("with every seat's events", "step"), ("views a second", "view")):
            yield f"… {what}", f"{round(median(rates[name, key]), -3):,.0f}"
        yield "… bytes for each state that is kept", f"{bytes_per_state(game, game.options()):.0f}"
