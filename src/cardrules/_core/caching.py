"""A cache for the hot paths."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_MOST_KNOWN = 2**12


def by_identity(work: Callable[[T], R]) -> Callable[[T], R]:
    """Cache a function's results by the `id` of its argument.

    It suits immutable values that the games reuse, since an id is far quicker than a hash.
    """
    known: dict[int, tuple[R, T]] = {}

    def cached(value: T) -> R:
        found = known.get(id(value))
        if found is None:
            if len(known) >= _MOST_KNOWN:
                known.clear()
            # The value is kept alive, so that no other object can be given its id.
            found = known[id(value)] = (work(value), value)
        return found[0]

    return cached
