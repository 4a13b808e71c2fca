"""A WebSocket server for one game, on loopback. It needs `pip install websockets`.

    python examples/server.py bakabakashika

It prints a private address for each seat. A client gets its own seat's JSON and nothing else, and
answers with {"step": "flip 2", "at": <the moment that it was last sent>}.
"""

import asyncio
import contextlib
import json
import secrets
import sys

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from cardrules import CardRulesError, IllegalAction, Table, to_json


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = {f"/{secrets.token_urlsafe()}": seat for seat in range(table.options.players)}
        self.clients: dict[ServerConnection, int] = {}

    def news(self, seat: int, since: int) -> str:
        return json.dumps(
            {
                "moment": self.table.moment,
                "log": to_json(self.table.log(seat, since)),
                "view": to_json(self.table.view(seat)),
                "legal": to_json(self.table.legal_actions(seat)),
                "held": to_json(self.table.held(seat)),
            }
        )

    def play(self, sender: ServerConnection, message: str | bytes) -> None:
        # Nothing is awaited here, so no other move can slip in between.
        seat, since = self.clients[sender], self.table.moment
        try:
            request = json.loads(message)
            self.table = self.table.play(seat, request["step"], at=request["at"])
        except CardRulesError as error:
            clause = error.clause if isinstance(error, IllegalAction) else None
            broadcast([sender], json.dumps({"error": str(error), "clause": clause}))
        except (ValueError, TypeError, KeyError, RecursionError):
            broadcast([sender], json.dumps({"error": "Send {step, at} as JSON.", "clause": None}))
        else:
            for client, viewer in self.clients.items():
                # A held answer is no step yet, so it is its sender's secret.
                if self.table.moment > since or viewer == seat:
                    broadcast([client], self.news(viewer, since))

    async def host(self, client: ServerConnection) -> None:
        seat = self.seats.get(client.request.path if client.request else "")
        if seat is None:
            await client.close(1008, "No seat has this address.")
            return
        self.clients[client] = seat
        broadcast([client], self.news(seat, since=0))  # on a reconnection, all that was missed
        try:
            with contextlib.suppress(ConnectionClosed):
                async for message in client:
                    self.play(client, message)
        finally:
            del self.clients[client]


async def main(game: str) -> None:
    room = Room(Table(game))
    async with serve(room.host, "127.0.0.1", 0, max_size=4096) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        for path, seat in room.seats.items():
            print(f"seat {seat}: ws://127.0.0.1:{port}{path}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else "bakabakashika"))
