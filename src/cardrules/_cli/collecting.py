"""For the commands that make many short-lived objects, and almost no cycles."""

import gc


def collect_seldom() -> None:
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
