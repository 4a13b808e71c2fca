"""What `cardrules serve` costs, and what it keeps.

The comparison needs `npm install boardgame.io` in some folder, and NODE_PATH set to its
`node_modules`.
"""

import asyncio
import gc
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from cardrules import to_json
from cardrules.rooms import Room
from cardrules.web import SQLiteStore
from tests.support.stage import changed

BASELINE = str(Path(__file__).with_name("boardgame_io.cjs"))
PRODUCTION = os.environ | {"NODE_ENV": "production"}
ROOMS, MOVES = 30, 60


@contextmanager
def running(*command, **more):
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True, **more)
    try:
        yield process, process.stdout.readline().strip().replace("http", "ws")
    finally:
        process.kill()
        process.wait()


def serving(folder):
    return running(sys.executable, "-m", "cardrules", "serve", "--db", f"{folder}/db", "--port", 0)


def seconds_used(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


class Four:
    """A room's four people. Each move waits until all have been told of the last."""

    def __init__(self, paths, seed):
        self.paths = [path for path, seat in paths.items() if seat is not None]
        self.rng = Random(seed)
        self.moment = 0
        self.received = 0  # bytes
        self.log = []  # all that seat 0 was told

    async def sit(self, address):
        self.clients = [
            await connect(
                f"{address}{path}?since={len(self.log)}",
                proxy=None,
                ping_interval=None,
                open_timeout=300,
            )
            for path in self.paths
        ]
        await self.hear(self.moment)

    async def hear(self, moment):
        self.news = []
        for client in self.clients:
            while True:
                text = await client.recv()
                self.received += len(text)
                news = json.loads(text)
                if "error" in news:  # a `next` from someone who was ready before a kill
                    assert news["error"].startswith("There is no next game")
                    continue
                if client is self.clients[0]:
                    self.log += news["log"]
                self.moment = max(self.moment, news["moment"])
                if news["moment"] >= moment and not news["more"]:
                    break
            self.news.append(news)

    async def move(self):
        if self.news[0]["view"]["outcome"]:
            for client in self.clients:
                await client.send('{"next": true}')
        else:
            seat = self.rng.choice(self.news[0]["view"]["turn"]["seats"])
            step = self.rng.choice(self.news[seat]["legal"])
            await self.clients[seat].send(json.dumps({"step": step, "at": self.moment}))
        await self.hear(self.moment + 1)


async def opened(address, count):
    rooms = []
    async with connect(f"{address}/new", proxy=None) as client:
        for number in range(count):
            await client.send('{"game": "bakabakashika", "seconds": 3600}')
            rooms.append(Four(json.loads(await client.recv())["paths"], number))
    return rooms


class FourPhones:
    """Four friends at a party, who are told what the table element is, and answer from that."""

    def __init__(self, path, seed):
        self.path, self.rng = path, Random(seed)
        self.news = [{} for _ in range(4)]
        self.received = 0  # bytes

    async def sit(self, address):
        self.clients = []
        for at, name in enumerate("ABCD"):
            url = f"{address}{self.path}?stage=&changes=&lang=en&guest={name * 43}"
            self.clients.append(client := await connect(url, proxy=None, ping_interval=None))
            await client.send(json.dumps({"sit": name}))
            while not self.news[at].get("party", {}).get("sits"):
                await self.receive(at)
        await self.clients[0].send('{"start": true}')
        await self.hear(1)

    async def receive(self, at):
        text = await self.clients[at].recv()
        self.received += len(text)
        self.news[at] = changed(self.news[at], json.loads(text).get("changes", {}))

    async def hear(self, moment):
        for at in range(4):
            while self.news[at].get("moment", 0) < moment:
                await self.receive(at)
            moment = self.news[at]["moment"]

    async def move(self):
        moment = self.news[0]["moment"]
        if self.news[0]["stage"]["result"]:
            for client in self.clients:
                await client.send('{"next": true}')
        else:
            moves = [
                [move["step"] for move in stage["controls"]["moves"].values() if not move["waits"]]
                for stage in (news["stage"] for news in self.news)
            ]
            asked = self.rng.choice([at for at in range(4) if moves[at]])
            step = self.rng.choice(moves[asked])
            await self.clients[asked].send(json.dumps({"step": step, "at": moment}))
        await self.hear(moment + 1)


async def opened_parties(address, count):
    parties = []
    async with connect(f"{address}/new", proxy=None) as client:
        for number in range(count):
            await client.send('{"game": "bakabakashika", "seconds": 3600, "party": true}')
            [path] = json.loads(await client.recv())["paths"]
            parties.append(FourPhones(path, number))
    return parties


async def our_cost(server, address, opening):
    """Give the server's seconds for each move, and the bytes that it sends."""

    async def play(room):
        room.received = 0
        for _ in range(MOVES):
            await room.move()

    rooms = await opening(address, ROOMS)
    await asyncio.gather(*(room.sit(address) for room in rooms))
    began = seconds_used(server)
    await asyncio.gather(*map(play, rooms))
    spent = seconds_used(server) - began
    await asyncio.gather(*(client.close() for room in rooms for client in room.clients))
    return spent / ROOMS / MOVES, sum(room.received for room in rooms) / ROOMS / MOVES


def their_cost(server, port):
    command = ("node", BASELINE, "play", port, ROOMS, MOVES)
    with running(*command, stdin=subprocess.PIPE, env=PRODUCTION) as (clients, _):
        began = seconds_used(server)
        print("go", file=clients.stdin, flush=True)
        assert clients.stdout.readline() == "done\n"
        return (seconds_used(server) - began) / ROOMS / MOVES


async def cost(folder, rounds=4):
    """Measure the server's processor time for a move, in interleaved rounds after a warm-up."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = {"table elements": opened_parties, "programs": opened}
    found = {name: [] for name in kinds}
    with (
        serving(folder) as (ours, address),
        running("node", BASELINE, "serve", port, env=PRODUCTION) as (theirs, _),
    ):
        for _ in range(1 + rounds):
            they = their_cost(theirs, port)
            for name, opening in kinds.items():
                we, sent = await our_cost(ours, address, opening)
                found[name].append((they / we, we, sent))
    for name, results in found.items():
        times, seconds, sent = map(median, zip(*results[1:], strict=True))
        yield (
            f"A stored move, with four {name} told",
            f"{1000 * seconds:.2f} ms and {sent / 1000:.1f} kB: {times:.2f}x boardgame.io",
        )


async def crowd(folder, count=1000, pace=3, seconds=15):
    """Time how long a move takes to reach all four people, with a move every few seconds."""
    delays = []

    async def play(room):
        while time.monotonic() < end:
            await asyncio.sleep(room.rng.uniform(0, 2 * pace))
            began = time.monotonic()
            await room.move()
            delays.append(time.monotonic() - began)

    with serving(folder) as (server, address):
        rooms = await opened(address, count)
        empty = psutil.Process(server.pid).memory_info().rss
        for at in range(0, count, 50):
            await asyncio.gather(*(room.sit(address) for room in rooms[at : at + 50]))
        gc.disable()  # or the clients' own pauses would count as the server's
        end = time.monotonic() + seconds
        await asyncio.gather(*map(play, rooms))
        each = (psutil.Process(server.pid).memory_info().rss - empty) / count
    worst = quantiles(delays, n=100)[-1]
    yield (
        f"{count:,} rooms of programs, each with a move about every {pace} s",
        f"Half of moves reach all four within {1000 * median(delays):.0f} ms, and 99% within "
        f"{1000 * worst:.0f} ms. A room takes {each / 1000:.0f} kB",
    )


async def kills(folder, times=30):
    async def play(room):
        with suppress(ConnectionClosed):
            while True:
                await room.move()

    rooms, rng = [], Random(0)
    for number in range(times):
        with serving(folder) as (server, address):
            if number % 10 == 0:
                rooms += await opened(address, 4)
            await asyncio.gather(*(room.sit(address) for room in rooms[-4:]))
            asyncio.get_running_loop().call_later(rng.uniform(0.02, 0.1), server.kill)
            await asyncio.gather(*map(play, rooms[-4:]))
        store = SQLiteStore(f"{folder}/db")
        for room in rooms[-4:]:
            news = Room.restore(store.load(store.find(room.paths[0])[0]), 0)
            stored = to_json(news.table.match_log(0))
            assert len(stored) >= room.moment
            assert stored[: len(room.log)] == room.log
        store.close()
    told = sum(room.moment for room in rooms)
    yield f"Killed {times} times under load", f"It lost none of the {told:,} steps that it had told"


def rows(*parts):
    async def run(part):
        with tempfile.TemporaryDirectory() as folder:
            return [row async for row in part(folder)]

    for part in parts or (cost, crowd, kills):
        yield from asyncio.run(run(part))
