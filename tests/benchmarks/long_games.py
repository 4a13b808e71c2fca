"""Whether a step, a save, a bot's log and a record's line cost the same however long the game."""

import time
import tracemalloc
from functools import partial

from timing import interleaved, machine, ratio

from cardrules import Table, bots, records


def idle(table, steps):
    for _ in range(steps):
        seat = table.turn.seats[0]
        table = table.play(seat, table.default_action(seat), at=table.moment)
        table.events(seat)
    return table


def hundred_steps(table):
    return idle(table, 100).moment - table.moment


def hundred_saves(table):
    for _ in range(100):
        stored, table = table, idle(table, 1)
        table.snapshot(since=stored)
    return 100


class Idle:
    def choose(self, view, log, legal, rng):
        assert log[-1]
        return next(each for each in legal if each.verb == legal[-1].verb)


def bot_seconds(steps):
    """Time the best of 30 runs of 10 moves, after the bots have caught up with so many steps."""
    table, seated = idle(Table("bakabakashika", seed=0), steps), dict.fromkeys(range(4), Idle())
    table, times = bots.let_play(table, seated, moves=20), []
    for _ in range(30):
        began = time.perf_counter()
        table = bots.let_play(table, seated, moves=10)
        times.append(time.perf_counter() - began)
    return min(times)


def read(text):
    return len(records.loads(text)[0].steps)


def peak_per_step(text):
    tracemalloc.start()
    steps = read(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / steps


def main():
    start = Table("bakabakashika", seed=0)
    early, late = idle(start, 100), idle(start, 100_000)
    short, long = (records.dumps(table.records) for table in (idle(start, 5000), late))
    late.snapshot()
    works = {
        "early": partial(hundred_steps, early),
        "late": partial(hundred_steps, late),
        "save early": partial(hundred_saves, early),
        "save late": partial(hundred_saves, late),
        "short": partial(read, short),
        "long": partial(read, long),
    }
    rates = interleaved(works, rounds=9)
    print(machine())
    print(f"a step at 100,000 costs {ratio(rates, 'early', 'late'):.2f}x a step at 100")
    print(f"saving at 100,000 costs {ratio(rates, 'save early', 'save late'):.2f}x saving at 100")
    print(f"a bot's move costs {bot_seconds(100_000) / bot_seconds(100):.2f}x as much there")
    print(f"a line of 100,000 costs {ratio(rates, 'short', 'long'):.2f}x a line of 5,000")
    print(f"peak bytes a line: {peak_per_step(short):.0f} and {peak_per_step(long):.0f}")


if __name__ == "__main__":
    main()
