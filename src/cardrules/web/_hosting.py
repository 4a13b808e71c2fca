"""All of a server's rooms: opening new ones, and loading stored ones into memory."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress

from cardrules._core.errors import UsageError
from cardrules._core.language import Message
from cardrules.web._hosted import now, restored, snapshot_of
from cardrules.web._limits import Bucket, Limits
from cardrules.web._live import NOT_STORED, Live, Unavailable
from cardrules.web._requests import opened
from cardrules.web._sqlite import checkpoint
from cardrules.web._store import Plan, Store
from cardrules.web._storing import Storing
from cardrules.web._throttle import Throttle

_log = logging.getLogger("cardrules.web")
_SPOILT = Message("This room cannot be opened. The server's log says why.")
_TO_FINISH = 1.0  # seconds for which a server that is stopping waits for changes under way


class Host:
    """The rooms that are in memory, and the store behind them."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self.storing = Storing(store)
        self.limits = limits
        self.live: dict[int, Live] = {}
        self.connections = 0
        self.short_jobs = Throttle("jobs")
        self.records = Throttle("records")  # a long match's takes seconds
        self._started = now()
        self._loading: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._new_rooms = Bucket(limits.new_rooms_a_second)

    def spawn(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        """Start a task that outlives the connection that began it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def create(self, request: object) -> Plan:
        """Open the room that a client has asked for, and give its plan."""
        if not self.limits.new_rooms_a_second:
            raise UsageError("This server opens no rooms for its clients.")
        room, plan = opened(request)
        if not self._new_rooms.take():
            raise Unavailable(
                f"The server opens {self.limits.new_rooms_a_second:g} rooms a second at most."
            )
        store, limits = self.storing.store, self.limits
        try:
            unplayed = await self.storing.call(
                store.drop_unplayed, limits.unplayed_seconds, {*self.live, *self._loading}
            )
            if unplayed < limits.unplayed_rooms:
                await self.storing.call(store.create, plan, snapshot_of(room))
                return plan
        except Exception as error:
            _log.error("A new room cannot be stored: %s", error)
            raise Unavailable(NOT_STORED) from None
        raise Unavailable(
            f"The server has {unplayed} rooms in which nobody has played, and takes no more."
        )

    async def has(self, path: str) -> bool:
        """Say whether a room has this address. If the store cannot tell, connecting will say so."""
        with suppress(Unavailable):
            return await self._number_of(path) is not None
        return True

    async def enter(self, path: str) -> Live | None:
        """Find the room that has this address, and load it into memory if need be.

        Connect to it before you await anything else, or it may leave memory again.
        """
        # It goes round again if the room left memory, or the store, while we waited.
        while (number := await self._number_of(path)) is not None:
            if number not in self.live:
                if number not in self._loading:
                    self._make_space()
                    self._loading[number] = self.spawn(self._load(number, path))
                await asyncio.shield(self._loading[number])
            if live := self.live.get(number):
                # The room may have been dropped meanwhile, and another store may reuse numbers.
                return live if path in live.paths else None
        return None

    def forget(self, live: Live) -> None:
        """Let a room leave memory, unless someone has come back to it."""
        if live.is_idle and self.live.get(live.number) is live:
            live.stop()
            del self.live[live.number]

    async def finish_storing(self) -> None:
        """Wait for the changes that are under way, and have the database's own file hold them."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_TO_FINISH)
        try:
            await self.storing.call(checkpoint, self.storing.store)
        except Exception as error:
            _log.warning("The latest changes are only in the database's -wal file: %s", error)

    async def stop(self) -> None:
        """Finish storing, and let every room leave memory."""
        await self.finish_storing()
        for task in self._tasks:
            task.cancel()
        for live in self.live.values():
            live.stop()
        self.live.clear()

    async def _number_of(self, path: str) -> int | None:
        """Look up the number of the room that has this address, if any has."""
        try:
            found = await self.storing.call(self.storing.store.find, path)
        except Exception as error:
            _log.error("An address cannot be looked up: %s", error)
            raise Unavailable(_SPOILT) from None
        return found[0] if found else None

    def _make_space(self) -> None:
        """Make space in memory for one more room, by forgetting an idle one if need be."""
        if len(self.live) + len(self._loading) < self.limits.live_rooms:
            return
        for live in self.live.values():
            if live.is_idle:
                self.forget(live)
                return
        raise Unavailable(
            f"The server has {self.limits.live_rooms} rooms in use, and takes no more."
        )

    async def _load(self, number: int, path: str) -> None:
        """Restore a stored room into `live`, unless this address no longer leads to it."""
        try:
            if found := await self.storing.call(_read, self.storing.store, number, path):
                plan, text = found
                room, stored = await asyncio.to_thread(restored, text, plan, now(), self._started)
                self.live[number] = Live(self, number, plan["paths"], room, stored)
        except Exception as error:
            _log.error("Room %d cannot be opened, and its data stays: %s", number, error)
            raise Unavailable(_SPOILT) from None
        finally:
            del self._loading[number]


def _read(store: Store, number: int, path: str) -> tuple[Plan, str] | None:
    """Read a room's plan and its snapshot together, if this address still leads to it."""
    found = store.find(path)
    return (found[1], store.load(number)) if found and found[0] == number else None
