"""The rooms that are in memory: their clocks, and storing each change before it is told."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from time import monotonic
from typing import Any

from cardrules._core.errors import CardRulesError, UsageError
from cardrules._core.language import Message
from cardrules._table import Table
from cardrules.rooms import Room
from cardrules.web._limits import Bucket, Limits
from cardrules.web._party import MARK, Party
from cardrules.web._requests import opened
from cardrules.web._store import Plan, Store
from cardrules.web._storing import Storing

_log = logging.getLogger("cardrules.web")
_RETRY = 1.0  # seconds
_NOT_STORED = Message("The server could not store that, so it did not happen. Try again.")
_SPOILT = Message("This room cannot be opened. The server's log says why.")

#: A `Room`, whose people are seats, or a `Party`, whose people are keys. Their methods are alike.
Hosted = Any
Who = int | str | None


class Unavailable(CardRulesError):
    """The request may be sound, but the server cannot meet it now."""


class Live:
    """One room. Its changes are made one at a time, in the order in which they come."""

    def __init__(self, host: "Host", number: int, room: Hosted, stored: Hosted | None) -> None:
        self.host = host
        self.number = number
        self.room = room
        self.stored = stored  # `None` if the store has only its table
        self.watchers: set[asyncio.Event] = set()
        self.connections: Counter[Who] = Counter()
        self._turns = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._is_failing = False
        self._set_timer()

    async def receive(self, who: Who, message: object) -> None:
        # Shielded: a change that is being stored must be finished, whoever has hung up.
        await asyncio.shield(self.change(lambda room: room.receive(who, message, monotonic())))

    async def change(
        self, change: Callable[[Hosted], Hosted], *, thinks: bool = False, stores: bool = True
    ) -> None:
        async with self._turns:
            room = await asyncio.to_thread(change, self.room) if thinks else change(self.room)
            if room is not self.room and (stores or room.table is not self.room.table):
                await self._store(room)
            self.room = room
            for watcher in self.watchers:
                watcher.set()
            self._set_timer()

    async def _store(self, room: Hosted) -> None:
        try:
            await self.host.storing.append(self.number, room.snapshot(since=self.stored))
        except Exception as error:
            if not self._is_failing:
                _log.error("Room %d cannot be stored: %s", self.number, error)
            self._is_failing = True
            raise Unavailable(_NOT_STORED) from None
        self._is_failing = False
        self.stored = room

    def count(self, who: Who, more: int) -> asyncio.Task[None]:
        """A connection has come or gone. Who is there is not stored: after a restart nobody is."""
        self.connections[who] += more
        if not self.connections[who]:
            del self.connections[who]
        return self.host.spawn(self._tell_presence(who))

    async def _tell_presence(self, who: Who) -> None:
        def told(room: Hosted) -> Hosted:
            return (room.arrive if self.connections[who] else room.leave)(who, monotonic())

        while True:
            try:
                return await self.change(told, stores=False)
            except Unavailable:  # it would have begun the next game
                await asyncio.sleep(_RETRY)

    def _set_timer(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        if not self.connections.total():
            self._timer = loop.call_later(self.host.limits.idle_seconds, self._drop_if_idle)
        elif (due := self.room.due) is not None:
            wait = max(at_least, due - monotonic())
            self._timer = loop.call_later(wait, lambda: self.host.spawn(self._tick()))

    async def _tick(self) -> None:
        try:
            await self.change(lambda room: room.tick(monotonic()), thinks=True)
        except Exception as error:
            if not isinstance(error, Unavailable):
                _log.exception("Room %d failed to move on.", self.number)
            self._set_timer(_RETRY)

    @property
    def is_idle(self) -> bool:
        return not (self.connections.total() or self._turns.locked())

    def _drop_if_idle(self) -> None:
        if self.is_idle and self.host.live.get(self.number) is self:
            del self.host.live[self.number]


class Host:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.storing = Storing(store)
        self.limits = limits
        self.live: dict[int, Live] = {}
        self._loading: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._new_rooms = Bucket(limits.new_rooms_a_second)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """A task that outlives the connection that began it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def create(self, request: object) -> Plan:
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
                await self.storing.call(store.create, plan, room.snapshot())
                return plan
        except Exception as error:
            _log.error("A new room cannot be stored: %s", error)
            raise Unavailable(_NOT_STORED) from None
        raise Unavailable(
            f"The server has {unplayed} rooms in which nobody has played, and takes no more."
        )

    async def has(self, path: str) -> bool:
        """If the store cannot tell, connecting will say so."""
        with suppress(Exception):
            return await self.storing.call(self.storing.store.find, path) is not None
        return True

    async def enter(self, path: str) -> tuple[Live, int | None] | None:
        """The room and the seat that have this address. Count the connection before you wait."""
        try:
            found = await self.storing.call(self.storing.store.find, path)
        except Exception as error:
            _log.error("An address cannot be looked up: %s", error)
            raise Unavailable(_SPOILT) from None
        if found is None:
            return None
        number, plan = found
        while number not in self.live:
            if number not in self._loading:
                self._make_space()
                self._loading[number] = self.spawn(self._load(number, plan))
            await asyncio.shield(self._loading[number])
        return self.live[number], plan["paths"][path]

    def _make_space(self) -> None:
        if len(self.live) + len(self._loading) < self.limits.live_rooms:
            return
        for number, live in self.live.items():
            if live.is_idle:
                del self.live[number]
                return
        raise Unavailable(
            f"The server has {self.limits.live_rooms} rooms in use, and takes no more."
        )

    async def _load(self, number: int, plan: Plan) -> None:
        try:
            text = await self.storing.call(self.storing.store.load, number)
            room, stored = await asyncio.to_thread(_restored, text, plan)
            self.live[number] = Live(self, number, room, stored)
        except Exception as error:
            _log.error("Room %d cannot be opened, and its data stays: %s", number, error)
            raise Unavailable(_SPOILT) from None
        finally:
            del self._loading[number]


def _restored(text: str, plan: Plan) -> tuple[Hosted, Hosted | None]:
    """With nobody there; and as it is stored."""
    now = monotonic()
    if text.startswith(MARK):
        party = Party.restore(text, now)
        return party, party
    stored = None
    if '{"cardrules-room"' in text:
        room = stored = Room.restore(text, now)
    else:  # the first databases have only a table's snapshot, until a move is added
        room = Room(
            Table.restore(text), now, dict.fromkeys(plan["bots"], "normal"), plan["seconds"]
        )
    for seat in (None, *range(room.table.options.players)):
        room = room.leave(seat, now)
    return room, stored
