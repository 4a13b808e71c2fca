"""The ASGI app: one WebSocket for each seat, and one to open rooms."""

import asyncio
import logging
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from time import monotonic
from urllib.parse import urlsplit

import orjson
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules._core.errors import CardRulesError, UsageError, message_of
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules._core.wire import to_json
from cardrules.rooms import Room
from cardrules.web._hosting import Host, Live, Unavailable
from cardrules.web._limits import Bucket, Limits
from cardrules.web._store import SQLiteStore, Store

_REFUSED, _TRY_LATER = 1008, 1013  # WebSocket's close codes
_ADDRESS = re.compile(r"/[\w-]{43}(?![\w-])")
_GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what sending to a closed socket raises


def _json(data: object) -> str:
    return orjson.dumps(data).decode()


def create_app(
    store: Store | str | os.PathLike[str],
    *,
    limits: Limits | None = None,
    origins: Collection[str] = (),
    is_our_name: Callable[[str], bool] | None = None,
) -> Starlette:
    """An app that hosts rooms, and keeps them in this store or SQLite file.

    A page may connect only from the site that serves the app, or from one of `origins`, such as
    `"https://example.org"`. A site can also point its own name at this machine. So a page's host
    name must pass `is_our_name`, if you give it; give it unless a proxy or middleware checks that.
    """
    if isinstance(store, str | os.PathLike):
        store = SQLiteStore(store)
    host = Host(store, limits or Limits())
    for name in ("uvicorn.access", "uvicorn.error"):
        logging.getLogger(name).addFilter(_without_addresses)

    def may_connect(socket: WebSocket) -> bool:
        origin = socket.headers.get("origin")
        if origin is None or origin in origins:  # only a browser sends one
            return True
        try:
            page = urlsplit(origin)
        except ValueError:
            return False
        is_same_site = page.netloc == socket.headers.get("host")
        return is_same_site and (is_our_name is None or is_our_name(page.hostname or ""))

    async def connect(socket: WebSocket) -> None:
        if not may_connect(socket):
            await socket.close(_REFUSED)
            return
        await socket.accept()
        with suppress(*_GONE):
            await _Client(host, socket).serve()

    app = Starlette(
        routes=[WebSocketRoute("/{address}", connect), Route("/{address:path}", _about)]
    )
    app.state.host = host
    return app


async def _about(request: Request) -> Response:
    text = (
        "This is a cardrules server. Open a WebSocket to /new under this address to make a room.\n"
    )
    headers = {"Referrer-Policy": "no-referrer", "Cache-Control": "no-store"}
    return PlainTextResponse(text, 404 if request.path_params["address"] else 200, headers)


def _without_addresses(record: logging.LogRecord) -> bool:
    """uvicorn logs each path, and a seat's is its only key."""
    if isinstance(record.args, tuple):
        record.args = tuple(_ADDRESS.sub("/…", a) if isinstance(a, str) else a for a in record.args)
    return True


class _Client:
    def __init__(self, host: Host, socket: WebSocket) -> None:
        self.host = host
        self.socket = socket
        self.lang = socket.query_params.get("lang")
        self.messages = Bucket(host.limits.messages_a_second)

    async def serve(self) -> None:
        since = self.socket.query_params.get("since") or "0"
        if not re.fullmatch("[0-9]{1,9}", since) or self.lang not in (None, *LANGUAGES):
            return await self.socket.close(_REFUSED, "since is a moment, and lang is en or ja.")
        address = self.socket.path_params["address"]
        if address == "new":
            return await self._open_rooms()
        try:
            found = await self.host.enter(f"/{address}")
        except Unavailable as error:
            return await self._close(_TRY_LATER, message_of(error))
        if found is None:
            return await self._close(_REFUSED, Message("No seat has this address."))
        live, seat = found
        if live.connections[seat] >= self.host.limits.connections:
            return await self._close(_TRY_LATER, Message("This address has too many connections."))
        arriving = live.count(seat, 1)
        teller = asyncio.create_task(self._tell(live, seat, int(since), arriving))
        try:
            await self._listen(live, seat)
        finally:
            teller.cancel()
            live.count(seat, -1)

    async def _close(self, code: int, why: Message) -> None:
        await self.socket.close(code, Voice(self.lang or "en")(why))

    async def _open_rooms(self) -> None:
        while True:
            try:
                reply = await self.host.create(await self._message())
            except CardRulesError as error:
                reply = to_json(error)
            await self.socket.send_text(_json(reply))

    async def _listen(self, live: Live, seat: int | None) -> None:
        while True:
            try:
                message = await self._message()
                # Shielded: a change that is being stored must be finished, whoever has hung up.
                await asyncio.shield(live.change(partial(_received, seat, message)))
            except CardRulesError as error:
                # Awaited, so a client that never reads is soon no longer read either.
                await self.socket.send_text(_json(live.room.refusal(error, seat, self.lang)))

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
        self, live: Live, seat: int | None, since: int, arriving: asyncio.Task[None]
    ) -> None:
        """Nothing queues up for a client that is slow to read: it just gets more at once."""
        picture = "picture" in self.socket.query_params
        changed = asyncio.Event()
        live.watchers.add(changed)
        told = None
        try:
            await asyncio.shield(arriving)
            while True:
                changed.clear()
                room = live.room
                if told and not room.has_news(seat, told):
                    await changed.wait()
                    continue
                news = room.news(seat, since, lang=self.lang, picture=picture, now=monotonic())
                since = news["moment"]
                told = None if news["more"] else room
                await self.socket.send_text(_json(news))
                if news["more"]:
                    await asyncio.sleep(0)  # catching up must not keep the others waiting
        except _GONE:
            pass
        finally:
            live.watchers.discard(changed)


def _received(seat: int | None, message: object, room: Room) -> Room:
    return room.receive(seat, message, monotonic())
