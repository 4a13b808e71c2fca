"""Which clauses take effect in a step.

A clause that is a plain function takes effect when it runs, unless it is marked `sometimes`. One
that pauses for an answer takes effect when it tells of an event, or gets its answer. Anywhere
else, the code says so with `takes_effect`. A clause that only refuses takes effect by refusing.

A clause may also run and decide to do nothing. `following` tells of those too, to find a fault.
"""

from collections.abc import Iterator
from contextlib import contextmanager

#: The clauses whose code is running, the innermost last.
RUNNING: list[str] = []
_NOTED: list[set[str]] = []
_FOLLOWED: list[list[list[str]]] = []


def takes_effect(clause_id: str | None = None) -> None:
    """Note that a clause takes effect: this one, or else the one whose code is running."""
    for each in [clause_id] if clause_id else RUNNING[-1:]:
        runs(each)
        if _NOTED:
            _NOTED[-1].add(each)


def runs(clause_id: str) -> None:
    """Note that a clause's code runs, whether or not it takes effect."""
    if _FOLLOWED:
        _FOLLOWED[-1][-1].append(clause_id)


def tells_of_an_event() -> None:
    """Note that the running clause takes effect by telling of an event."""
    takes_effect()
    if _FOLLOWED:
        _FOLLOWED[-1].append([])


@contextmanager
def noting() -> Iterator[set[str]]:
    """Collect the ids of the clauses that take effect within a `with` block."""
    _NOTED.append(set())
    try:
        yield _NOTED[-1]
    finally:
        _NOTED.pop()


@contextmanager
def following() -> Iterator[list[list[str]]]:
    """Collect the ids of the clauses that run within a `with` block, in order.

    There is a list for the work that leads up to each event, and then one for what comes after.
    """
    _FOLLOWED.append([[]])
    try:
        yield _FOLLOWED[-1]
    finally:
        _FOLLOWED.pop()
