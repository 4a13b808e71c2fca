"""A host's own site with one room in it: python examples/own_site.py

Two friends open the addresses that it prints, and a bot has the third seat. It needs the extra
`server`.
"""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from time import monotonic

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from cardrules import CardRulesError, Table
from cardrules.rooms import Room
from cardrules.web import table_files

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">
<script type="module" src="files/table/table.js"></script><cardrules-table src="" lang="en">"""

room = Room(Table("bakabakashika", players=3), monotonic(), bots={2: "normal"}, seconds=30)
room = room.leave(0, monotonic()).leave(1, monotonic())
seats = {secrets.token_urlsafe(): seat for seat in (0, 1)}
outboxes: dict[asyncio.Queue[object], int] = {}


def move_to(later: Room) -> None:
    global room
    earlier, room = room, later  # to outlast a restart, first store later.snapshot(since=room)
    for outbox, seat in outboxes.items():
        if room.has_news(seat, earlier):
            outbox.put_nowait(room.news(seat, earlier.table.moment, stage=True, now=monotonic()))
    if room.due is not None:
        loop = asyncio.get_running_loop()
        loop.call_later(room.due - monotonic(), tick, room)


def tick(expected: Room) -> None:
    if room is expected:
        move_to(room.tick(monotonic()))


async def send(outbox: asyncio.Queue[object], socket: WebSocket) -> None:
    while True:
        await socket.send_json(await outbox.get())


async def sit(seat: int, socket: WebSocket) -> None:
    outbox = asyncio.Queue[object]()
    await socket.accept()
    move_to(room.arrive(seat, monotonic()))
    outboxes[outbox] = seat
    outbox.put_nowait(room.news(seat, None, stage=True, now=monotonic()))
    sender = asyncio.create_task(send(outbox, socket))
    with suppress(ValueError):  # not JSON
        async for message in socket.iter_json():
            try:
                if message == {"record": True}:
                    outbox.put_nowait({"record": room.record(seat)})
                else:
                    move_to(room.receive(seat, message, monotonic()))
            except CardRulesError as error:
                outbox.put_nowait(room.refusal(error, seat, "en", message))
    sender.cancel()
    del outboxes[outbox]
    if seat not in outboxes.values():
        move_to(room.leave(seat, monotonic()))


app = Starlette(routes=[Mount("/files", table_files())])
for key, seat in seats.items():
    app.routes.append(Route(f"/{key}", HTMLResponse(PAGE)))
    app.routes.append(WebSocketRoute(f"/{key}", partial(sit, seat)))

if __name__ == "__main__":
    print(*(f"http://127.0.0.1:8000/{key}" for key in seats), sep="\n")
    uvicorn.run(app, log_level="warning")
