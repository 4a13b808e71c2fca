"""A WebSocket game server on loopback, which survives `kill -9`. It needs `pip install websockets`.

    python examples/server.py games.db

Connect to /new and send {"game": "bakabakashika", "options": {"players": 3}, "bots": [2],
"seconds": 30}. The reply has a private path for each seat, and one for spectators. There a seat
sends {"step": "flip 2", "at": <the moment that it was last sent>}, {"forfeit": true} or, once the
game is over, {"next": true}. After a lost connection, add ?since=<that moment> to the path.
"""

import asyncio
import contextlib
import json
import secrets
import sqlite3
import sys
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from cardrules import GAMES, CardRulesError, Table, bots, to_json

BOT_PAUSE, MOST_PLACES = 0.3, 10_000
BAD_INPUT = (CardRulesError, ValueError, TypeError, LookupError, OverflowError, RecursionError)


class Room:
    def __init__(self, db: sqlite3.Connection, number: int, plan: dict[str, Any], table: Table):
        self.db = db
        self.number = number
        self.table = table
        self.seconds = plan["seconds"]
        self.bots = {seat: bots.create("normal") for seat in plan["bots"]}
        self.watchers: set[asyncio.Event] = set()
        self.deadlines: dict[int, float] = {}
        self.timer: asyncio.TimerHandle | None = None

    def move_to(self, table: Table) -> None:
        """Store first, so that nobody is ever told what a crash could take back."""
        with self.db:
            new = table.snapshot(since=self.table)
            self.db.execute("INSERT INTO parts VALUES (?, ?)", (self.number, new))
        self.table = table
        self.wake()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()
        if self.timer:
            self.timer.cancel()
        table = self.table
        loop = asyncio.get_running_loop()
        if table.outcome or not self.watchers:  # the clock stops in an empty room
            self.deadlines.clear()
            return
        deadline = self.deadlines.setdefault(table.asked_at, loop.time() + self.seconds)
        if self.bots.keys() & table.turn.seats:
            self.timer = loop.call_later(
                BOT_PAUSE, lambda: self.move_to(bots.let_play(table, self.bots, moves=1))
            )
        else:
            self.timer = loop.call_at(deadline, lambda: self.move_to(table.time_out()))

    def obey(self, seat: int | None, request: dict[str, Any]) -> Table:
        match request:
            case {"step": str(step), "at": int(at)} if seat is not None:
                return self.table.play(seat, step, at=at)
            case {"forfeit": True} if seat is not None:
                return self.table.forfeit(seat)
            case {"next": True} if seat is not None:
                return self.table.next_game()
        raise ValueError("A seat may send {step, at}, {forfeit: true} or {next: true}.")

    async def tell(self, client: ServerConnection, seat: int | None, since: int) -> None:
        """Nothing queues up for a client that is slow to read: it just gets more at once."""
        self.watchers.add(changed := asyncio.Event())
        told = None
        try:
            self.wake()
            while await changed.wait():
                changed.clear()
                table = self.table
                # Another's held answer is no step yet, so it must cause no message.
                held = None if seat is None else table.held(seat)
                if told != (table.moment, held):
                    told = (table.moment, held)
                    news = {
                        "moment": table.moment,
                        "log": table.match_log(seat, since),
                        "view": table.view(seat),
                        "legal": () if seat is None else table.legal_actions(seat),
                        "held": held,
                    }
                    since = table.moment
                    await client.send(json.dumps(to_json(news)))
        except ConnectionClosed:
            pass
        finally:
            self.watchers.discard(changed)


class Server:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path)
        self.db.executescript(
            "CREATE TABLE IF NOT EXISTS rooms (plan);"
            "CREATE TABLE IF NOT EXISTS parts (room, text);"
            "CREATE INDEX IF NOT EXISTS by_room ON parts (room)"
        )
        self.places: dict[str, tuple[Room, int | None]] = {}
        for number, plan in self.db.execute("SELECT rowid, plan FROM rooms").fetchall():
            parts = self.db.execute(
                "SELECT text FROM parts WHERE room = ? ORDER BY rowid", [number]
            )
            self.open(number, json.loads(plan), Table.restore("".join(text for (text,) in parts)))

    def open(self, number: int, plan: dict[str, Any], table: Table) -> None:
        room = Room(self.db, number, plan, table)
        self.places |= {path: (room, seat) for path, seat in plan["paths"].items()}

    def create(self, request: dict[str, Any]) -> dict[str, Any]:
        # Never `Table(game, **options)`: a client would then choose the seed.
        if request.get("game") not in GAMES:
            raise ValueError(f"game is one of {', '.join(GAMES)}.")
        game = GAMES[request["game"]]
        table = Table(game, game.options(**request.get("options", {})))
        seats = range(table.options.players)
        seconds = float(request.get("seconds", 30))
        people = [seat for seat in seats if seat not in request.get("bots", [])]
        if not set(request.get("bots", [])) <= set(seats):
            raise ValueError(f"bots are seats, from 0 to {seats[-1]}.")
        if not 0.1 <= seconds <= 86400:
            raise ValueError("seconds runs from 0.1 to a day.")
        if len(self.places) >= MOST_PLACES:
            raise ValueError("The server is full.")
        paths = {f"/{secrets.token_urlsafe()}": seat for seat in (*people, None)}
        plan = {"paths": paths, "bots": [*set(seats) - set(people)], "seconds": seconds}
        with self.db:
            number = self.db.execute("INSERT INTO rooms VALUES (?)", [json.dumps(plan)]).lastrowid
            self.db.execute("INSERT INTO parts VALUES (?, ?)", (number, table.snapshot()))
        self.open(number or 0, plan, table)
        return plan

    async def host(self, client: ServerConnection) -> None:
        path, _, since = (client.request.path if client.request else "").partition("?since=")
        room, seat = self.places.get(path, (None, None))
        if not (room or path == "/new") or not (since or "0").isdecimal() or len(since) > 9:
            return await client.close(1008, "No seat has this address.")
        teller = room and asyncio.create_task(room.tell(client, seat, int(since or 0)))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for message in client:
                    try:
                        if room:  # nothing is awaited here, so no other move can slip in between
                            room.move_to(room.obey(seat, json.loads(message)))
                        else:
                            await client.send(json.dumps(self.create({**json.loads(message)})))
                    except BAD_INPUT as error:
                        # Awaited, so a client that never reads is soon no longer read either.
                        refusal = {"error": str(error), "clause": getattr(error, "clause", None)}
                        await client.send(json.dumps(refusal))
                    await asyncio.sleep(0)  # a flood must not keep the others waiting
        finally:
            if teller:
                teller.cancel()


async def main(path: str) -> None:
    async with serve(Server(path).host, "127.0.0.1", 0, max_size=4096) as listening:
        print(f"ws://127.0.0.1:{next(iter(listening.sockets)).getsockname()[1]}/new", flush=True)
        await listening.serve_forever()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else "games.db"))
