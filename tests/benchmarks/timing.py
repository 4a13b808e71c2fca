"""Speeds as ratios within one run, so that the machine's mood cancels out."""

import platform
import time
from statistics import median


def rate(work, seconds):
    """Units a second, where each call of `work` says how many units it did."""
    done, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < seconds:
        done += work()
    return done / spent


def interleaved(works, rounds=15, seconds=0.25):
    """Each work's rate in each round."""
    rates = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            rates[name].append(rate(work, seconds))
    return rates


def ratio(rates, name, baseline):
    return median(a / b for a, b in zip(rates[name], rates[baseline], strict=True))


def machine():
    return f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
