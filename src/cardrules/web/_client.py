"""One WebSocket: to a seat, to a party, or to open rooms."""

import asyncio
import re
from contextlib import suppress
from functools import lru_cache
from time import monotonic

import orjson
import segno
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules._core.errors import CardRulesError, UsageError, message_of
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules.rooms._news import refusal_of
from cardrules.web._hosting import Host, Live, Unavailable, Who
from cardrules.web._limits import Bucket
from cardrules.web._party import Party

REFUSED, _TRY_LATER = 1008, 1013  # WebSocket's close codes
GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what sending to a closed socket raises
_HEARTBEAT = 4  # seconds. A browser cannot see pings, so the table element listens for these
_LONGEST_LINK = 300


class Client:
    def __init__(self, host: Host, socket: WebSocket) -> None:
        self.host = host
        self.socket = socket
        self.query = socket.query_params
        self.lang = self.query.get("lang")
        self.is_staged = "stage" in self.query
        self.messages = Bucket(host.limits.messages_a_second)

    async def serve(self) -> None:
        since = self.query.get("since")
        if not re.fullmatch("[0-9]{0,9}", since or "") or self.lang not in (None, *LANGUAGES):
            return await self.socket.close(REFUSED, "since is a moment, and lang is en or ja.")
        address = self.socket.path_params["address"]
        if address == "new":
            return await self._open_rooms()
        try:
            found = await self.host.enter(f"/{address}")
        except Unavailable as error:
            return await self._close(_TRY_LATER, message_of(error))
        if found is None:
            return await self._close(REFUSED, Message("No seat has this address."))
        live, seat = found
        who: Who = seat
        connections = live.connections[seat]
        if isinstance(live.room, Party):
            key = self.query.get("guest", "")
            who = key if re.fullmatch("[A-Za-z0-9_-]{43}", key) else None
            connections = live.connections.total()
        if connections >= self.host.limits.connections:
            return await self._close(_TRY_LATER, Message("This address has too many connections."))
        from_the_start = None if self.is_staged else 0  # the table element needs no log
        return await self._sit(live, who, int(since) if since else from_the_start)

    async def _sit(self, live: Live, who: Who, since: int | None) -> None:
        tasks = [asyncio.create_task(self._tell(live, who, since, live.count(who, 1)))]
        if self.is_staged:
            tasks.append(asyncio.create_task(self._beat()))
        try:
            await self._listen(live, who)
        finally:
            for task in tasks:
                task.cancel()
            live.count(who, -1)

    async def _send(self, data: object) -> None:
        await self.socket.send({"type": "websocket.send", "text": orjson.dumps(data).decode()})

    async def _close(self, code: int, why: Message) -> None:
        await self.socket.close(code, Voice(self.lang or "en")(why))

    async def _open_rooms(self) -> None:
        while True:
            try:
                await self._send(await self.host.create(await self._message()))
            except CardRulesError as error:
                await self._send(refusal_of(error, Voice(self.lang or "en")))

    async def _listen(self, live: Live, who: Who) -> None:
        while True:
            message = None
            try:
                match message := await self._message():
                    case {"record": True}:
                        await self._send({"record": await asyncio.to_thread(live.room.record, who)})
                    case {"qr": str(link)} if len(link.encode()) <= _LONGEST_LINK:
                        await self._send({"qr": await asyncio.to_thread(_qr_code, link)})
                    case _:
                        await live.receive(who, message)
            except CardRulesError as error:
                # Awaited, so a client that never reads is soon no longer read either.
                await self._send(live.room.refusal(error, who, self.lang, message))

    async def _message(self) -> object:
        event = await self.socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        limits = self.host.limits
        if not self.messages.take():
            await asyncio.sleep(1 / limits.messages_a_second)  # so that a flood costs us little
            raise Unavailable(
                Message(
                    "That is too many messages. The limit is {most} a second.",
                    most=limits.messages_a_second,
                )
            )
        data = event.get("bytes") or (event.get("text") or "").encode(errors="replace")
        if len(data) <= limits.message_bytes:
            with suppress(orjson.JSONDecodeError):
                return orjson.loads(data)
        raise UsageError(
            Message("A message is JSON text of up to {most} bytes.", most=limits.message_bytes)
        )

    async def _tell(
        self, live: Live, who: Who, since: int | None, arriving: asyncio.Task[None]
    ) -> None:
        """Nothing queues up for a client that is slow to read: it just gets more at once."""
        lang, picture, stage = self.lang, "picture" in self.query, self.is_staged
        changed = asyncio.Event()
        live.watchers.add(changed)
        told = None
        try:
            await asyncio.shield(arriving)
            while True:
                changed.clear()
                room = live.room
                if told and not room.has_news(who, told):
                    await changed.wait()
                    continue
                news = room.news(
                    who, since, lang=lang, picture=picture, stage=stage, now=monotonic()
                )
                since = news.get("moment", None if stage else 0)  # a party may have no game yet
                told = None if news.get("more") else room
                # Everyone's stage is made before any is sent, so that no seat starts a race first.
                # Nor must catching up keep the others waiting.
                if stage or told is None:
                    await asyncio.sleep(0)
                await self._send(news)
        except GONE:
            pass
        finally:
            live.watchers.discard(changed)

    async def _beat(self) -> None:
        with suppress(*GONE):
            while True:
                await self._send({"alive": _HEARTBEAT})
                await asyncio.sleep(_HEARTBEAT)


@lru_cache(64)
def _qr_code(link: str) -> str:
    return str(segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True))
