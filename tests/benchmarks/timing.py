"""Processor times, and speeds as ratios within one run, so that the machine's mood cancels out."""

import os
import platform
import time
from statistics import median


def seconds(work, times=3):
    """Give the median processor time of some work."""
    spans = []
    for _ in range(times):
        began = time.process_time()
        work()
        spans.append(time.process_time() - began)
    return median(spans)


def rate(work, seconds):
    """Give the units a second, where each call of `work` says how many units it did."""
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        done += work()
    return done / spent


def interleaved(works, rounds=9, seconds=0.15):
    """Give each work's rate in each round."""
    rates = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            rates[name].append(rate(work, seconds))
    return rates


def ratio(rates, name, baseline):
    return median(a / b for a, b in zip(rates[name], rates[baseline], strict=True))


def duration(seconds):
    """Write a time to two or three figures."""
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.0f} ms" if seconds >= 0.01 else f"{1000 * seconds:.2g} ms"


def machine():
    system = f"{platform.system()} {platform.machine()}"
    return f"Python {platform.python_version()} on {system}, with {os.cpu_count()} cores"
