"""Random choices that come out the same in every process and on every Python."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import reduce
from hashlib import sha256
from itertools import accumulate
from operator import add
from random import Random
from typing import Generic, TypeVar

from cardrules._core.checks import as_whole_number
from cardrules._core.errors import UsageError, quoted

T = TypeVar("T")


def key_from_seed(seed: object) -> str:
    """Turn a user's seed into a key: ASCII text, to be passed to `generator`.

    Different seeds give different keys, even `1`, `"1"` and `b"1"`.
    """
    if (number := as_whole_number(seed)) is not None:
        return f"{number:x}"  # in hex, since Python refuses to write a huge int in decimal
    if type(seed) not in (str, bytes):
        # A seed is a secret, so the error names only its type.
        raise UsageError(f"A seed is an int, a str or bytes, not a {type(seed).__name__}.")
    return ascii(seed)  # like `repr`, with its quotes, but the same on every Python


def generator(*keys: object) -> Random:
    """Make a random generator that follows from these keys. One gives no clue to another."""
    return Random(int.from_bytes(sha256(repr(keys).encode()).digest()))


def check_rng(rng: Random) -> Random:
    """Check that an argument can serve as a `random.Random`."""
    if not callable(getattr(rng, "random", None)):
        raise UsageError(f"Expected a random.Random, not {quoted(rng)}.")
    return rng


def pick(rng: Random, items: Sequence[T]) -> T:
    """Choose one item at random, like `Random.choice`."""
    # Python promises a fixed sequence for random() alone, and not for choice() or shuffle().
    return items[int(rng.random() * len(items))]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    """Give the items in a random order, as a new list."""
    return sorted(items, key=lambda _: rng.random())


class Lottery(Generic[T]):
    """Items with weights, to draw from again and again."""

    def __init__(self, weighted: Iterable[tuple[T, float]]) -> None:
        items, weights = zip(*weighted, strict=True)
        self.items: Sequence[T] = items
        self.totals = list(accumulate(weights))

    def draw(self, rng: Random) -> T:
        """Choose an item, with odds in proportion to its weight."""
        ticket = rng.random() * self.totals[-1]
        last = len(self.items) - 1  # rounding must not carry a ticket past it
        return self.items[bisect(self.totals, ticket, hi=last)]


def stable_sum(values: Iterable[float]) -> float:
    """Add up floats from left to right.

    `sum` changed its rounding in Python 3.12, and would break a bot's ties differently.
    """
    return reduce(add, values, 0.0)
