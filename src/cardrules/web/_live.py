"""A room in memory: its connections, its timer, and storing each change before it is told."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Protocol, TypeVar

from attrs import Factory, define

from cardrules._core.errors import CardRulesError
from cardrules._core.language import Message
from cardrules.rooms._party import Party
from cardrules.web._hosted import Hosted, Stored, now
from cardrules.web._limits import CONNECTIONS_OF_A_GUEST, Limits
from cardrules.web._storing import Storing
from cardrules.web._throttle import Throttle

T = TypeVar("T")
Who = int | str | None  # a seat of a room, or a key at a party
NOT_STORED = Message("The server could not store that, so it did not happen. Try again.")
TOO_MANY_CONNECTIONS = Message("This address has too many connections.")
_log = logging.getLogger("cardrules.web")
_RETRY = 1.0  # seconds


class Unavailable(CardRulesError):
    """The request may be sound, but the server cannot meet it now."""


class Owner(Protocol):
    """What a live room needs of the host that has it."""

    limits: Limits
    storing: Storing

    def spawn(self, work: Coroutine[object, object, None], /) -> asyncio.Task[None]: ...
    def forget(self, live: "Live", /) -> None: ...


@define(eq=False)
class Connection:
    """One client's place in a room."""

    who: Who
    arriving: asyncio.Task[None]  #: It is done once the room knows of them.
    changed: asyncio.Event = Factory(asyncio.Event)
    displaced: asyncio.Event = Factory(asyncio.Event)  #: Set if it must make way for a later one.


class Live:
    """One room or party. Its changes are made one at a time, in the order in which they come."""

    def __init__(
        self, host: Owner, number: int, paths: dict[str, int | None], room: Hosted, stored: Stored
    ) -> None:
        self.host = host
        self.number = number
        self.paths = paths
        self.room: Hosted = room
        self._stored = stored
        self._connections: list[Connection] = []  # the oldest first
        self._changing = asyncio.Lock()
        self._queues: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._timer: asyncio.TimerHandle | None = None
        self._is_failing = False
        self._set_timer(_RETRY)  # whoever has had it loaded must have time to connect

    @property
    def is_idle(self) -> bool:
        """Whether nobody is connected, and no change is under way."""
        return not (self._connections or self._changing.locked())

    def has_a_seat(self, who: Who) -> bool:
        """Say whether they are playing in the present game."""
        return (self.room.seat(who) if isinstance(self.room, Party) else who) is not None

    def connect(self, who: Who) -> Connection:
        """Let a client in. Who is there is not stored: after a restart nobody is."""
        self._make_space_for(who)
        connection = Connection(who, self.host.spawn(self._tell_presence(who)))
        self._connections.append(connection)
        return connection

    def disconnect(self, connection: Connection) -> None:
        """Note that a client has gone."""
        self._connections.remove(connection)
        self.host.spawn(self._tell_presence(connection.who))

    async def receive(self, who: Who, message: object) -> None:
        """Pass a client's message on. One that is being stored is finished, whoever hangs up."""
        change = self._change(lambda room: room.receive(who, message, now()))
        await asyncio.shield(self.host.spawn(change))

    async def in_turn(self, throttle: Throttle, who: Who, job: Callable[[], T]) -> T:
        """Do a long job for a client. A room's players have one waiting at a time, and so do its
        onlookers, so that many requests from some delay nobody else's by much.
        """
        async with self._queues[throttle, self.has_a_seat(who)]:
            return await throttle.run(job)

    def stop(self) -> None:
        """Cancel the timer, for a room that is leaving memory."""
        if self._timer:
            self._timer.cancel()

    def _connection_count(self, who: Who) -> int:
        return sum(each.who == who for each in self._connections)

    def _make_space_for(self, who: Who) -> None:
        """Refuse one more connection if its seat or guest already has the most allowed.

        Visitors to a party who have given no name share one limit. Any of them may be a friend who
        is about to give one, so the newcomer gets in, and the oldest is displaced.
        """
        most, party = self.host.limits.connections, self.room
        if isinstance(party, Party):
            if not party.is_a_guest(who):
                staying = [each for each in self._connections if not each.displaced.is_set()]
                visitors = [each for each in staying if not party.is_a_guest(each.who)]
                too_many = max(0, len(visitors) + 1 - most)
                for each in visitors[:too_many]:
                    each.displaced.set()
                return
            most = min(most, CONNECTIONS_OF_A_GUEST)
        if self._connection_count(who) >= most:
            raise Unavailable(TOO_MANY_CONNECTIONS)

    async def _change(
        self,
        change: Callable[[Hosted], Hosted],
        *,
        in_a_thread: bool = False,
        always_store: bool = True,
    ) -> None:
        """Apply a change to the room, store the result, and only then wake its connections.

        `in_a_thread` is for a change in which bots may think. Without `always_store`, it is stored
        only if the table has moved on.
        """
        async with self._changing:
            room = await asyncio.to_thread(change, self.room) if in_a_thread else change(self.room)
            if room is not self.room:
                if always_store or room.table is not self.room.table:
                    await self._store(room)
                self.room = room
                for connection in self._connections:
                    connection.changed.set()
            self._set_timer()

    async def _store(self, room: Hosted) -> None:
        """Append what is new in a room to its snapshot. Of a run of failures, one is logged."""
        try:
            text, stored = self._stored.with_change(room)
            if text:
                await self.host.storing.append(self.number, text)
        except Exception as error:
            if not self._is_failing:
                _log.error("Room %d cannot be stored: %s", self.number, error)
            self._is_failing = True
            raise Unavailable(NOT_STORED) from None
        self._is_failing = False
        self._stored = stored

    async def _tell_presence(self, who: Who) -> None:
        """Tell the room whether this seat or guest has any connection now."""

        def told(room: Hosted) -> Hosted:
            return (room.arrive if self._connection_count(who) else room.leave)(who, now())

        while True:
            try:
                return await self._change(told, always_store=False)
            except Unavailable:  # it began the next game, and that could not be stored
                await asyncio.sleep(_RETRY)

    def _set_timer(self, at_least: float = 0) -> None:
        """Set the room's one timer: for its next tick or, with nobody connected, to leave memory.

        It waits for `at_least` so many seconds.
        """
        self.stop()
        loop = asyncio.get_running_loop()
        if not self._connections:
            wait = max(at_least, self.host.limits.idle_seconds)
            if isinstance(self.room, Party):  # only memory knows when its guests left
                wait = max(wait, self.room.kept_until - now())
            self._timer = loop.call_later(wait, self.host.forget, self)
        elif (due := self.room.due) is not None:
            wait = max(at_least, due - now())
            self._timer = loop.call_later(wait, lambda: self.host.spawn(self._tick()))

    async def _tick(self) -> None:
        """Do what is due in the room. If that fails, try again soon."""
        try:
            await self._change(lambda room: room.tick(now()), in_a_thread=True)
        except Exception as error:
            if not isinstance(error, Unavailable):
                _log.exception("Room %d failed to move on.", self.number)
            self._set_timer(_RETRY)
