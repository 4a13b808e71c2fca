"""Whether a table's step, and reading a record, cost the same however long the game is."""

import tracemalloc
from functools import partial

from timing import interleaved, machine, ratio

from cardrules import Table, records


def idle(table, steps):
    for _ in range(steps):
        seat = table.turn.seats[0]
        table = table.play(seat, table.default_action(seat), at=table.moment)
        table.events(seat)
    return table


def hundred_steps(table):
    return idle(table, 100).moment - table.moment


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
    works = {
        "early": partial(hundred_steps, early),
        "late": partial(hundred_steps, late),
        "short": partial(read, short),
        "long": partial(read, long),
    }
    rates = interleaved(works, rounds=9)
    print(machine())
    print(f"a step at 100,000 costs {ratio(rates, 'early', 'late'):.2f}x a step at 100")
    print(f"a line of 100,000 costs {ratio(rates, 'short', 'long'):.2f}x a line of 5,000")
    print(f"peak bytes a line: {peak_per_step(short):.0f} and {peak_per_step(long):.0f}")


if __name__ == "__main__":
    main()
