"""Simulations, the bots' moves, and drawing a history that fits a log."""

import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random
from statistics import median

from cardrules import GAMES, Table, bots
from cardrules.simulation import simulate
from tests.benchmarks import resampling
from tests.benchmarks.playouts import playout
from tests.benchmarks.timing import duration, interleaved, ratio, seconds

RUNS = [
    ("babakobuta", "greedy", 2, 20),
    ("babakobuta", "random", 2, 200),
    ("bakabakashika", "random", 4, 50),
    ("bakabakashika", "normal", 8, 4),
]
ALL_HIDDEN = (
    "hand 0 straw straw wood brick swap dream, "
    "hand 1 straw-in straw-in wood-in brick-in swap-in dream-in, "
    "wolves rest youngest middle typhoon eldest rest rest, arrows 0 0 0 0 0 0 0, day 1, pigs 3 3, "
    "first 0"
)
_SEEDS = count(2027)


def simulated(name, bot, options, games, executor=None):
    simulate(name, [bot], games, options=options, seed=next(_SEEDS), executor=executor)
    return games


def simulations():
    for name, bot, players, games in RUNS:
        game = GAMES[name]
        options = game.options(players=players)
        works = {
            "simulate": partial(simulated, name, bot, options, games),
            "bare": lambda game=game, options=options: bool(playout(game, options)),
        }
        rates = interleaved(works, rounds=7)
        yield (
            f"`simulate {name} --bots {bot}`, {players} players",
            f"{duration(1 / median(rates['simulate']))} a game: "
            f"{ratio(rates, 'bare', 'simulate'):.1f} times a bare random playout",
        )


def workers():
    def wall(executor):
        began = time.perf_counter()
        simulate("babakobuta", ["greedy"], 400, executor=executor)
        return time.perf_counter() - began

    def peak(games, executor):
        tracemalloc.start()
        simulate("babakobuta", ["random"], games, executor=executor)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most / 1000

    with ProcessPoolExecutor(2) as two:
        wall(None), wall(two)  # to warm every process's caches
        yield "Two workers", f"{median(wall(None) / wall(two) for _ in range(3)):.1f}x one process"
        few, many = peak(2000, two), peak(20_000, two)
    yield "Peak memory of gathering 2,000 games, and 20,000", f"{few:.0f} kB and {many:.0f} kB"


def search_moves(table, rng):
    """Time each move of `search` at seat 0, through one game against `greedy`."""
    players = [bots.create("search"), bots.create("greedy")]
    while not table.outcome:
        [seat] = table.turn.seats
        arguments = table.view(seat), table.log(seat), table.legal_actions(seat), rng
        began = time.process_time()
        move = players[seat].choose(*arguments)
        if seat == 0:
            yield time.process_time() - began
        table = table.play(seat, move)


def searches():
    rng = Random(0)
    games = [[*search_moves(Table("babakobuta", seed=seed), rng)] for seed in range(41)]
    usual = [span for game in games[1:] for span in game]  # the first loads the network
    slowest = median(map(max, games[1:]))
    yield (
        "A move of `search` in Babakobuta",
        f"{duration(median(usual))}, {duration(max(usual))} at worst",
    )
    hidden = (Table("babakobuta", position=ALL_HIDDEN, seed=seed) for seed in range(9))
    worst = median(max(search_moves(table, rng)) for table in hidden)
    yield (
        "Its slowest in a game from a position that hides all twelve cards",
        f"{duration(worst)}: {worst / slowest:.1f} times its slowest in a usual game",
    )


def resamples():
    for what, make in (
        ("hard eight-player logs of 800 steps", resampling.hard_table),
        ("whole games of Babakobuta", resampling.random_table),
    ):
        spans = []
        for table in map(make, range(60)):
            resample = partial(table.game.resample, table.options, 0, table.log(0), Random(0))
            spans.append(seconds(resample, times=1))
        yield (
            f"`resample`, on 60 {what}",
            f"{duration(median(spans))}, {duration(max(spans))} at worst",
        )
    tables = [resampling.hard_table(seed, steps) for seed in range(100) for steps in (300, 800)]
    errors = [each for each in map(resampling.worst_error, tables) if each is not None]
    result = f"Exact in {len(tables) - len(errors)}"
    if errors:
        result += f", and off by {max(errors):.3f} at worst in the rest"
    yield f"The odds of `Beliefs`, on {len(tables)} such eight-player logs", result


def rows():
    for part in (simulations, workers, searches, resamples):
        yield from part()
