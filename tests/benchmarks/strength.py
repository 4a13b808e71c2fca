"""One bot against others: `strength.py GAME BOT OTHERS GAMES [SEED [OPTION=VALUE ...]]`."""

import gc
import json
import sys
import time
from statistics import mean, stdev

import cardrules
from cardrules._core.randomness import generator, pick
from cardrules._core.values import score
from cardrules.bots import create

MAX_STEPS = 2000


def play(table, bots, rng):
    """The outcome, and the seconds that each seat took over each real choice."""
    seconds = [[] for _ in bots]
    while table.outcome is None and table.moment < MAX_STEPS:
        seat = pick(rng, table.turn.seats)
        view, log, legal = table.view(seat), table.log(seat), table.legal_actions(seat)
        gc.disable()  # as timeit does
        began = time.process_time()
        action = bots[seat].choose(view, log, legal, rng)
        if len(legal) > 1:
            seconds[seat].append(time.process_time() - began)
        gc.enable()
        table = table.play(seat, action)
    return table.outcome, seconds


def main(name, ours, others, games, seed="0", *settings):
    options = {key: json.loads(value) for key, value in (each.split("=") for each in settings)}
    game = cardrules.GAMES[name]
    players = game.options(**options).players
    deals, spans, capped = [], [], 0
    for deal in range(int(games) // players):
        scores = []
        for us in range(players):
            rng = generator(seed, "bots", deal, us)
            bots = [create(ours if seat == us else others) for seat in range(players)]
            table = cardrules.Table(name, seed=int(seed) * 10**6 + deal, **options)
            outcome, seconds = play(table, bots, rng)
            scores.append(score(outcome, us) if outcome else 0.5)
            capped += outcome is None
            if deal > 0:  # the first one loads the bots
                spans += seconds[us]
        deals.append(mean(scores))
    middle, margin = mean(deals), 1.96 * stdev(deals) / len(deals) ** 0.5
    print(
        f"{name} {ours} against {others} {options}: {middle:.3f} "
        f"({middle - margin:.3f} to {middle + margin:.3f}), "
        f"mean rank {(1 - middle) * (players - 1):.2f}, {capped} capped and counted as even; "
        f"{1000 * mean(spans):.1f} ms a move, and {1000 * max(spans):.0f} ms at worst"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
