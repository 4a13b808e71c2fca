"""One WebSocket: to a seat, to a party, or to open rooms."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import orjson
import segno
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules._core.errors import CardRulesError, UsageError, message_of
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules.rooms._news import refusal_of
from cardrules.rooms._party import Party
from cardrules.rooms._party_snapshots import earlier_record
from cardrules.web._changes import changes
from cardrules.web._hosted import Hosted, element_news, now
from cardrules.web._hosting import Host
from cardrules.web._limits import Bucket
from cardrules.web._live import TOO_MANY_CONNECTIONS, Connection, Live, Unavailable, Who

REFUSED, _TRY_LATER = 1008, 1013  # WebSocket's close codes
GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what sending to a closed socket raises
REQUESTS = frozenset({"record", "qr"})  # messages that ask for something, and change nothing
_HEARTBEAT = 4  # seconds. A browser cannot see pings, so the table element listens for these
_TO_READ = 30  # seconds for which a client may take nothing that we send
_TO_FINISH_READING = 1  # seconds
_BETWEEN_AN_ONLOOKERS_NEWS = 0.2  # seconds
_FAR_BEHIND = 50  # steps
_LONGEST_LINK = 300
_GUEST_KEY = "[A-Za-z0-9_-]{43}"  # 32 random bytes, in URL-safe base64


class Client:
    """The server's side of one WebSocket. It reads the client's messages, and sends it news."""

    def __init__(self, host: Host, socket: WebSocket) -> None:
        self.host = host
        self.socket = socket
        self.query = socket.query_params
        self.lang = self.query.get("lang")
        #: The keywords of `Room.news` that the client has asked for.
        self.forms = {name: name in self.query for name in ("board", "picture", "stage")}
        self.wants_stage = "stage" in self.query
        #: The last news, if the client asks only for what the table element needs, as `changes`.
        self.last_news: Mapping[str, Any] | None = {} if "changes" in self.query else None
        self.player_bucket = Bucket(host.limits.messages_a_second)
        self.onlooker_bucket = Bucket(host.limits.onlooker_messages_a_second)

    async def serve(self) -> None:
        """Run until the client has gone, or has been told why it must."""
        since = self.query.get("since")
        if not re.fullmatch("[0-9]{0,9}", since or "") or self.lang not in (None, *LANGUAGES):
            return await self.socket.close(REFUSED, "since is a moment, and lang is en or ja.")
        if self.host.connections > self.host.limits.all_connections:
            return await self._close(_TRY_LATER, Message("The server has too many connections."))
        path = f"/{self.socket.path_params['address']}"
        if path == "/new":
            return await self._open_rooms()
        try:
            live = await self.host.enter(path)
            if live is None:
                return await self._close(REFUSED, Message("No seat has this address."))
            connection = live.connect(self._who(live, path))
        except Unavailable as error:
            return await self._close(_TRY_LATER, message_of(error))
        return await self._stay(live, connection, int(since) if since else self._from_the_start)

    @property
    def _from_the_start(self) -> int | None:
        return None if self.wants_stage else 0  # the table element needs no log

    def _who(self, live: Live, path: str) -> Who:
        """Give the client's seat in a room, or its key at a party. An onlooker has `None`."""
        if not isinstance(live.room, Party):
            return live.paths[path]
        key = self.query.get("guest", "")
        return key if re.fullmatch(_GUEST_KEY, key) else None

    async def _stay(self, live: Live, connection: Connection, since: int | None) -> None:
        """Read messages and send news until either stops, or a later connection displaces this one.

        Both end together, so that no client is left connected to a room that has fallen silent.
        """
        listening = asyncio.create_task(self._listen(live, connection.who))
        others = [self._tell(live, connection, since), connection.displaced.wait()]
        if self.wants_stage:
            others.append(self._send_heartbeats())
        tasks = [listening, *map(asyncio.create_task, others)]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if connection.displaced.is_set():
                await self._close(_TRY_LATER, TOO_MANY_CONNECTIONS)
            else:  # what a client sent just before it hung up still counts
                await asyncio.wait([listening], timeout=_TO_FINISH_READING)
        finally:
            live.disconnect(connection)
            errors = [task.exception() for task in tasks if task.done()]
            for task in tasks:
                task.cancel()
        for error in errors:
            if error and not isinstance(error, GONE):
                raise error

    async def _send(self, data: object) -> None:
        text = orjson.dumps(data).decode()
        async with asyncio.timeout(_TO_READ):  # its TimeoutError is an OSError, as in GONE
            await self.socket.send({"type": "websocket.send", "text": text})

    async def _close(self, code: int, why: Message) -> None:
        async with asyncio.timeout(_TO_READ):
            await self.socket.close(code, Voice(self.lang or "en")(why))

    async def _open_rooms(self) -> None:
        """Serve `/new`: answer each request with a new room's plan, or with a refusal."""
        while True:
            try:
                request = await self._decoded(await self._received(), self.player_bucket)
                await self._send(await self.host.create(request))
            except CardRulesError as error:
                await self._send(refusal_of(error, Voice(self.lang or "en")))

    async def _listen(self, live: Live, who: Who) -> None:
        """Pass each of the client's messages to the room, or answer it if it is in `REQUESTS`."""
        while True:
            data = await self._received()
            message = None
            try:
                bucket = self.player_bucket if live.has_a_seat(who) else self.onlooker_bucket
                message = await self._decoded(data, bucket)
                if isinstance(message, dict) and not REQUESTS.isdisjoint(message):
                    await self._send(await self._answer(live, who, message))
                else:
                    await live.receive(who, message)
            except CardRulesError as error:
                # Awaited, so a client that never reads is soon no longer read either.
                await self._send(live.room.refusal(error, who, self.lang, message))

    async def _answer(self, live: Live, who: Who, request: dict[str, object]) -> dict[str, str]:
        """Make the record or the QR code that a client has asked for, in a background thread."""
        room, host = live.room, self.host
        match request if len(request) == 1 else None:
            case {"record": True}:
                return {"record": await live.in_turn(host.records, who, partial(room.record, who))}
            case {"record": "earlier"} if isinstance(room, Party):
                job = partial(earlier_record, room, who)
                return {"record": await live.in_turn(host.records, who, job)}
            case {"qr": str(link)} if len(link.encode()) <= _LONGEST_LINK:
                return {"qr": await live.in_turn(host.short_jobs, who, partial(_qr_code, link))}
        raise UsageError(
            Message(
                "Send only record with true, or only qr with a link of up to {most} bytes.",
                most=_LONGEST_LINK,
            )
        )

    async def _received(self) -> bytes:
        event = await self.socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return event.get("bytes") or (event.get("text") or "").encode(errors="replace")

    async def _decoded(self, data: bytes, bucket: Bucket) -> object:
        """Decode a message's JSON. Refuse it if it is too long, or over the bucket's rate limit."""
        if not bucket.take():
            await asyncio.sleep(1 / max(1, bucket.rate))  # so that a flood costs us little
            raise Unavailable(
                Message(
                    "That is too many messages. The limit is {most} a second.", most=bucket.rate
                )
            )
        most = self.host.limits.message_bytes
        if len(data) <= most:
            with suppress(orjson.JSONDecodeError):
                return orjson.loads(data)
        raise UsageError(Message("A message is JSON text of up to {most} bytes.", most=most))

    async def _tell(self, live: Live, connection: Connection, since: int | None) -> None:
        """Send the news after the moment `since`, and then more whenever the room has any.

        Nothing queues up for a slow reader: it just gets more at once.
        """
        who, stage = connection.who, self.wants_stage
        await asyncio.shield(connection.arriving)  # so that the first news shows them present
        last = live.room  # as it was when news was last sent
        is_up_to_date = False
        while True:
            connection.changed.clear()
            room = live.room
            if is_up_to_date and (room is last or not room.has_news(who, last)):
                await connection.changed.wait()
                continue
            if self._must_start_afresh(room, last, who):
                since = self._from_the_start
            is_playing = live.has_a_seat(who)
            make = partial(self._news, room, who, since)
            is_far_behind = room.table and room.table.moment - (since or 0) > _FAR_BEHIND
            if is_far_behind and not (is_playing and stage):  # a player's table is never kept back
                news = await live.in_turn(self.host.short_jobs, who, make)
            else:
                news = make()
            since = news.get("moment", self._from_the_start)  # a party may have no game yet
            last, is_up_to_date = room, not news.get("more")
            if stage:  # everyone's is made before any is sent, so that no seat starts a race first
                await asyncio.sleep(0)
            await self._send(self._as_sent(news))
            if not is_playing and room.table and is_up_to_date:
                await asyncio.sleep(_BETWEEN_AN_ONLOOKERS_NEWS)

    def _must_start_afresh(self, room: Hosted, last: Hosted, who: Who) -> bool:
        """Say whether a party has a new group, whose moments count from 0, or the table element
        must draw it from another seat.
        """
        if not (isinstance(room, Party) and isinstance(last, Party)):
            return False
        return room.group != last.group or (self.wants_stage and room.seat(who) != last.seat(who))

    def _news(self, room: Hosted, who: Who, since: int | None) -> Mapping[str, Any]:
        if self.last_news is not None:
            return element_news(room, who, since, self.lang or "en")
        return room.news(who, since, lang=self.lang, now=now(), **self.forms)

    def _as_sent(self, news: Mapping[str, Any]) -> Mapping[str, Any]:
        if self.last_news is None:
            return news
        last, self.last_news = self.last_news, news
        return {"changes": changes(last, news)}

    async def _send_heartbeats(self) -> None:
        while True:
            await self._send({"alive": _HEARTBEAT})
            await asyncio.sleep(_HEARTBEAT)


@lru_cache(64)
def _qr_code(link: str) -> str:
    return str(segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True))
