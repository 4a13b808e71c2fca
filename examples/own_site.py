"""A host's own site with one room in it: python examples/own_site.py

Two friends connect to the addresses that it prints, and a bot has the third seat. It needs the
extra `server`.
"""

import asyncio
import secrets
from contextlib import suppress
from time import monotonic

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cardrules import CardRulesError, Table
from cardrules.rooms import Room

room = Room(Table("bakabakashika", players=3), monotonic(), bots={2: "normal"}, seconds=30)
room = room.leave(0, monotonic()).leave(1, monotonic())
seats = {secrets.token_urlsafe(): seat for seat in (0, 1)}
changed = asyncio.Event()


def move_to(later: Room) -> None:
    global room  # noqa: PLW0603
    if later is not room:
        room = later  # to outlast a restart, first store later.snapshot(since=room)
        changed.set()
        changed.clear()
    if room.due is not None:
        asyncio.get_running_loop().call_later(room.due - monotonic(), tick, room)


def tick(expected: Room) -> None:
    if room is expected:
        move_to(room.tick(monotonic()))


async def tell(socket: WebSocket, seat: int) -> None:
    told, since = None, 0
    while True:
        if told and not room.has_news(seat, told):
            await changed.wait()
            continue
        news = room.news(seat, since, lang="en", now=monotonic())
        told, since = None if news["more"] else room, news["moment"]
        await socket.send_json(news)


async def sit(socket: WebSocket) -> None:
    if (seat := seats.get(socket.path_params["key"])) is None:
        await socket.close()
        return
    await socket.accept()
    move_to(room.arrive(seat, monotonic()))
    teller = asyncio.create_task(tell(socket, seat))
    with suppress(ValueError):  # not JSON
        async for message in socket.iter_json():
            try:
                move_to(room.receive(seat, message, monotonic()))
            except CardRulesError as error:
                await socket.send_json(room.refusal(error, seat))
    teller.cancel()
    move_to(room.leave(seat, monotonic()))


app = Starlette(routes=[WebSocketRoute("/{key}", sit)])

if __name__ == "__main__":
    print(*(f"ws://127.0.0.1:8000/{key}" for key in seats), sep="\n")
    uvicorn.run(app, log_level="warning")
