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
        indexes = range(self._length)  # the list itself may have grown longer
        if isinstance(at, slice):
            return tuple([self._entries[each] for each in indexes[at]])
        return self._entries[indexes[at]]


def whole_log(node: HistoryNode, seat: int | None) -> SharedLog:
    """Give a seat's log of the present game.

    The log is cached in the game's opening, so only the steps since the last call are worked out.
    """
    opening = node.opening
    new = []  # each step that is not cached, with its events, the latest first
    with _LOCK:
        nodes, entries = opening.logs.get(seat) or ([], [])
        # Walk back to the latest step that is cached, or else to the opening.
        for each in backwards(node):
            steps = each.moment - opening.moment
            if steps == 0 or (steps <= len(nodes) and nodes[steps - 1] is each):
                break
            if each.step:
                new.append((each, each.step.events(seat)))
        if new and steps < len(nodes):
            # Play has forked, as after an undo. Cut copies, since older logs share these lists.
            nodes, entries = nodes[:steps], entries[:steps]
        nodes += [each for each, _ in reversed(new)]
        entries += [events for _, events in reversed(new)]
        opening.logs[seat] = nodes, entries
    return SharedLog(entries, node.moment - opening.moment)


def log_since(
    node: HistoryNode, seat: int | None, since: int, until: float = inf
) -> tuple[Events, ...]:
    """Give a seat's events for each step after the moment `since`, up to `until`.

    For an earlier game of the match, it gives the events of the seat that the same player had then,
    or an onlooker's if that player was not there.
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
