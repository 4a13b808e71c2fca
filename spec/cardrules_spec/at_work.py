"""Which clauses take effect in a step.

A clause that is a plain function takes effect when it runs, unless it is marked `sometimes`. One
that pauses for an answer takes effect when it tells of an event, or gets its answer. Anywhere
else, the code says so with `takes_effect`. A clause that only refuses takes effect by refusing.
"""

from collections.abc import Iterator
from contextlib import contextmanager

#: The clauses whose code is running, the innermost last.
RUNNING: list[str] = []
_NOTED: list[set[str]] = []


def takes_effect(clause_id: str | None = None) -> None:
    """Note that a clause takes effect: this one, or else the one whose code is running."""
    if _NOTED:
        _NOTED[-1].update([clause_id] if clause_id else RUNNING[-1:])


@contextmanager
def noting() -> Iterator[set[str]]:
    """Collect the ids of the clauses that take effect within a `with` block."""
    _NOTED.append(set())
    try:
        yield _NOTED[-1]
    finally:
        _NOTED.pop()
