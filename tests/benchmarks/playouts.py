"""Random playouts against OpenSpiel, in player decisions a second. Chance is timed, not counted."""

import gc
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from importlib.metadata import version
from random import Random
from statistics import median

import open_spiel.python.games  # noqa: F401  (registers python_kuhn_poker)
import pyspiel
from timing import interleaved, machine, ratio

from cardrules import GAMES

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


def import_ms(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    with tempfile.TemporaryDirectory() as cache:  # with bytecode, as pip installs it
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", code]
        return 1000 * median(float(subprocess.check_output(command)) for _ in range(15))


def main():
    hanabi, kuhn = pyspiel.load_game("hanabi"), pyspiel.load_game("python_kuhn_poker")
    theirs = {
        "hanabi by child()": partial(spiel_playout, hanabi, False),
        "python_kuhn_poker in place": partial(spiel_playout, kuhn, True),
        "hanabi in place": partial(spiel_playout, hanabi, True),
    }
    works = dict(theirs)
    for name, game in GAMES.items():
        states = kept_states(game, game.options(), games=20)
        works[name] = partial(playout, game, game.options())
        works[f"{name} step"] = partial(playout, game, game.options(), partial(with_events, game))
        works[f"{name} view"] = lambda g=game, kept=states: len([g.view(s, 0) for s in kept])
    rates = interleaved(works)

    print(f"{machine()}, OpenSpiel {version('open-spiel')}")
    for name in theirs:
        print(f"{name}: {median(rates[name]):,.0f} decisions/s")
    print(f"import cardrules: {import_ms('cardrules'):.0f} ms")
    for name, game in GAMES.items():
        print(f"\n{name}, {game.options().players} players")
        print(f"  apply: {median(rates[name]):,.0f} decisions/s")
        for baseline in theirs:
            print(f"    {ratio(rates, name, baseline):.2f}x {baseline}")
        print(f"  step with all seats' events: {median(rates[f'{name} step']):,.0f} decisions/s")
        print(f"  view: {median(rates[f'{name} view']):,.0f} a second")
        print(f"  a kept state: {bytes_per_state(game, game.options()):.0f} bytes")
        print(f"  import cardrules.{name}: {import_ms(f'cardrules.{name}'):.0f} ms")


if __name__ == "__main__":
    main()
