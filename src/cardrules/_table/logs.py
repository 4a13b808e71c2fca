"""A seat's log, at a cost that does not grow with the game."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from threading import Lock
from typing import overload

from cardrules._core.values import Event
from cardrules._table.history import HistoryNode, backwards
from cardrules.records._matches import seat_in

Events = tuple[Event, ...]
LONGEST_UNCACHED = 8  # steps; a log that is no longer is quicker to work out afresh
_LOCK = Lock()  # tables are values, so threads may share one


class SharedLog(Sequence[Events]):
    """A log that is a read-only view of the start of a list, which later tables add to."""

    def __init__(self, entries: list[Events], length: int) -> None:
        self._entries, self._length = entries, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Events]:
        return islice(self._entries, self._length)

    @overload
    def __getitem__(self, at: int) -> Events: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Events, ...]: ...
    def __getitem__(self, at: int | slice) -> Events | tuple[Events, ...]:
        if isinstance(at, slice):
            return tuple([self._entries[each] for each in range(self._length)[at]])
        return self._entries[range(self._length)[at]]


def whole_log(node: HistoryNode, seat: int | None) -> SharedLog:
    """Give a seat's log of the present game.

    Each step's events are worked out once, unless play goes back and forks.
    """
    opening = node.opening
    new = []
    with _LOCK:
        nodes, entries = opening.logs.get(seat) or ([], [])
        for each in backwards(node):
            known = each.moment - opening.moment
            if known == 0 or (known <= len(nodes) and nodes[known - 1] is each):
                break
            if each.step:
                new.append((each, each.step.events(seat)))
        if new and known < len(nodes):
            nodes, entries = nodes[:known], entries[:known]
        nodes += [each for each, _ in reversed(new)]
        entries += [events for _, events in reversed(new)]
        opening.logs[seat] = nodes, entries
    return SharedLog(entries, node.moment - opening.moment)


def log_since(
    node: HistoryNode, seat: int | None, since: int, until: float = inf
) -> tuple[Events, ...]:
    """Give a seat's events for each step after the moment `since`, up to `until`.

    In an earlier game they are the same player's, or an onlooker's if it did not play.
    """
    log = []
    opening = node.opening
    viewer = seat
    each: HistoryNode | None = node
    while each and each.moment > since:
        if each.opening is not opening:
            opening = each.opening
            viewer = seat_in(each.opening.header, node.opening.header, seat)
        if each.step and each.moment <= until:
            log.append(each.step.events(viewer))
        each = each.previous
    return tuple(log[::-1])
