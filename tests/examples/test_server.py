"""The WebSocket example, with real clients on loopback."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as connect_now

from cardrules import Table, to_json
from examples import server
from spec.bakabakashika.run_ups import POINTING, THREE
from tests.support.playing import table_at


@asynccontextmanager
async def hosted(table):
    room = server.Room(table)
    async with asyncio.timeout(60), serve(room.host, "127.0.0.1", 0, max_size=4096) as listening:
        port = listening.sockets[0].getsockname()[1]
        yield room, [f"ws://127.0.0.1:{port}{path}" for path in room.seats]


async def send(client, step, at):
    await client.send(json.dumps({"step": step, "at": at}))


async def racer(address, seat):
    """Answers at once, and sometimes drops its connection. Gives all that it was sent."""
    rng, heard = Random(seat), []
    while True:
        async with connect(address, proxy=None) as client:
            async for message in client:
                heard.append(news := json.loads(message))
                if "error" in news:
                    continue
                if news["view"]["outcome"]:
                    return heard
                if rng.random() < 0.05:
                    break
                if news["legal"]:
                    await send(client, rng.choice(news["legal"]), news["moment"])


def test_racing_clients_get_their_own_seat_and_nothing_else(game):
    async def play():
        async with hosted(Table(game, seed=1)) as (room, addresses):
            racers = (racer(address, seat) for seat, address in enumerate(addresses))
            return await asyncio.gather(*racers), room.table

    heard, table = asyncio.run(play())
    states = [None, *(step.state for step in table.records[0].replay())]
    for seat, messages in enumerate(heard):
        log = to_json(table.log(seat))
        for news in messages:
            if "error" in news:
                assert news["clause"] in (
                    "turn.not-yours",
                    "turn.wrong-step",
                    "turn.over",
                    "shikashi.take",
                )
                continue
            moment, held = news["moment"], news.pop("held")
            assert held is None or held.startswith(f"{seat} ")
            assert news == {
                "moment": moment,
                "log": log[moment - len(news["log"]) : moment],
                "view": to_json(game.view(states[moment], seat)),
                "legal": to_json(game.legal_actions(states[moment], seat)),
            }


def test_the_bytes_a_seat_gets_do_not_depend_on_its_own_backs():
    async def transcripts(deal):
        table = Table("bakabakashika", players=3, chance=[deal, "first 0"])
        async with hosted(table) as (room, addresses):
            clients = [await connect(address, proxy=None) for address in addresses]
            heard = [[await client.recv()] for client in clients]
            for seat, step in [(0, "call shikashi"), *((seat, "discard 4") for seat in range(3))]:
                await send(clients[seat], step, room.table.moment)
                for messages, client in zip(heard, clients, strict=True):
                    messages.append(await client.recv())
            return heard

    deal = THREE.steps[0]
    twin = deal.replace("deal blue deer red", "deal red blue deer")
    ours, theirs = asyncio.run(transcripts(deal)), asyncio.run(transcripts(twin))
    assert [a == b for a, b in zip(ours, theirs, strict=True)] == [True, False, False]


JUNK = [
    "",
    "{",
    b"\xff\xfe\x00",
    "[" * 4000,
    "null",
    '{"step": 7, "at": 6}',
    '{"step": "no-point", "at": "soon"}',
    '{"step": "0 no-point", "at": 6}',
    '{"step": "* first 0", "at": 6}',
    '{"step": "no-point", "at": 0}',
]


def test_junk_changes_nothing_and_a_reconnection_catches_up():
    async def visit():
        table = table_at(POINTING)
        async with hosted(table) as (room, addresses):
            async with connect(addresses[1], proxy=None) as client:
                welcome = await client.recv()
                for junk in JUNK:
                    await client.send(junk)
                    assert json.loads(await client.recv())["error"]
                await client.send("x" * 5000)
                with pytest.raises(ConnectionClosed):
                    await client.recv()
            async with connect(addresses[1] + "x", proxy=None) as stranger:
                with pytest.raises(ConnectionClosed, match="No seat"):
                    await stranger.recv()
            async with connect(addresses[1], proxy=None) as client:
                assert await client.recv() == welcome
            assert room.table is table

    asyncio.run(visit())


def test_it_runs_as_a_program():
    command = [sys.executable, server.__file__, "babakobuta"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("ws://127.0.0.1:")
            with connect_now(address, proxy=None) as client:
                assert json.loads(client.recv(60))["view"]["seat"] == 0
        finally:
            process.kill()
