"""Simulation: how much a second worker gives, and whether memory grows with the games."""

import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from timing import machine

from cardrules.simulation import simulate


def seconds(executor):
    began = time.perf_counter()
    simulate("babakobuta", ["greedy"], 300, executor=executor)
    return time.perf_counter() - began


def peak_bytes(games, executor):
    tracemalloc.start()
    simulate("babakobuta", ["random"], games, executor=executor)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    print(machine())
    with ProcessPoolExecutor(2) as two:
        seconds(None), seconds(two)  # warm every process's caches
        gain = median(seconds(None) / seconds(two) for _ in range(5))
        print(f"two workers: {gain:.2f}x one process")
        few, many = peak_bytes(8000, two), peak_bytes(32_000, two)
    print(f"peak memory, less the workers: {few:,} bytes for 8,000 games, {many:,} for 32,000")


if __name__ == "__main__":
    main()
