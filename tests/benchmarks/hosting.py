"""What `cardrules serve` costs, and what it keeps: `hosting.py cost|crowd|kills`.

`cost` needs `npm install boardgame.io` in some folder, with NODE_PATH set to its `node_modules`.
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

BASELINE = str(Path(__file__).with_name("boardgame_io.cjs"))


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
                news = json.loads(await client.recv())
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


async def cost(folder, rooms=30, moves=60):
    """The server's processor time for each move, in interleaved rounds. The first is a warm-up."""

    async def play(room):
        for _ in range(moves):
            await room.move()

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    production = {"env": os.environ | {"NODE_ENV": "production"}}
    ratios = []
    with (
        serving(folder) as (ours, address),
        running("node", BASELINE, "serve", port, **production) as (theirs, _),
    ):
        for _ in range(5):
            playing = await opened(address, rooms)
            await asyncio.gather(*(room.sit(address) for room in playing))
            began = seconds_used(ours)
            await asyncio.gather(*map(play, playing))
            we = seconds_used(ours) - began
            with running(
                "node", BASELINE, "play", port, rooms, moves, stdin=subprocess.PIPE, **production
            ) as (clients, _):
                began = seconds_used(theirs)
                print("go", file=clients.stdin, flush=True)
                assert clients.stdout.readline() == "done\n"
                they = seconds_used(theirs) - began
            ratios.append(they / we)
            we, they = (1000 * each / rooms / moves for each in (we, they))
            print(f"ms a move: ours {we:.2f}, theirs {they:.2f}")
    print(f"{median(ratios[1:]):.2f}x boardgame.io")


async def crowd(folder, count=1000, pace=3, seconds=24):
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
    print(f"{len(delays)} moves: median {median(delays):.3f} s, 99% within {worst:.3f} s")
    print(f"{each / 1000:.0f} kB for each room, with its four connections")


async def kills(folder, times=100):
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
    print(f"{times} kills, {sum(room.moment for room in rooms)} steps told, and none lost")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run({"cost": cost, "crowd": crowd, "kills": kills}[sys.argv[1]](temporary))
