"""Store a server's database as a release writes it: python tests/tools/pin_database.py COMMIT

Run it once for each release, with that release's `src` first on PYTHONPATH. It plays through the
real app, and writes into `tests/stored/COMMIT/`:

- `server.db`, with two dropped rooms, a played room, an unplayed one, a party, and a lasting table
  that two groups have used;
- `server-vacuumed.db`: the same after `VACUUM`, and after the release has served it again;
- `server.json`: for each file and address, the names and the steps that it must open on.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from starlette.testclient import TestClient

from cardrules.web import SQLiteStore, add_party, create_app

LAST_WEEK = 8 * 86400


@contextmanager
def serving(path):
    with closing(SQLiteStore(path)) as store, TestClient(create_app(store)) as client:
        yield store, client


def until(socket, wanted):
    while not wanted(news := socket.receive_json()):
        assert "error" not in news, news
    return news


def opened(client, ago=0, **request):
    """The first seat's address in a new room, or the address of a party."""
    clock = mock.patch("time.time", return_value=time.time() - ago)
    with clock, client.websocket_connect("/new") as socket:
        socket.send_json({"game": "babakobuta", "seconds": None} | request)
        return next(iter(socket.receive_json()["paths"]))


def as_guest(path, name):
    return f"{path}?guest={name:_<43}"


def seen_at(client, address):
    with client.websocket_connect(address) as socket:
        news = socket.receive_json()
    return {"names": [each["name"] for each in news["seats"]], "log": news["log"]}


def play(socket):
    """Make a move, so that the room holds a secret of its own, and end the game."""
    news = until(socket, lambda news: news.get("legal"))
    socket.send_json({"step": news["legal"][0], "at": news["moment"]})
    socket.send_json({"forfeit": True})
    until(socket, lambda news: news["view"]["outcome"])


def played_room(client, name):
    path = opened(client, names=[name, "Bot"], bots=[1])
    with client.websocket_connect(path) as socket:
        play(socket)
    return {path: seen_at(client, path)}


def played_party(client, path, name, first=None):
    address = as_guest(path, name)
    with client.websocket_connect(address) as socket:
        for message in filter(None, [first, {"sit": name}, {"start": True}]):
            socket.send_json(message)
        play(socket)
    return {address: seen_at(client, address)}


def first_evening(path):
    with serving(path) as (store, client):
        expected = played_room(client, "Ann")
        # A room is dropped as the next is opened. These must leave a gap in the numbers.
        with mock.patch.object(store, "drop_unplayed", return_value=0):
            dropped = [opened(client, LAST_WEEK) for _ in range(2)]
            expected |= played_room(client, "Bo")
        lasting = add_party(store, "window-seat", "babakobuta")
        played_party(client, lasting, "Cy")
        with client.websocket_connect(as_guest(lasting, "Cy")) as socket:
            socket.send_json({"stand": True})
            until(socket, lambda news: not news["party"]["sits"])
        expected |= played_party(client, lasting, "Di", first={"afresh": True})
        expected |= played_party(client, opened(client, party=True), "Ed")
        expected |= played_room(client, "Flo")
        store.port = 8642
        assert not any(map(store.find, dropped))
        return expected | dict.fromkeys(dropped)


def with_an_unplayed_room(path):
    with serving(path) as (_, client):
        address = opened(client, names=["Gus", "Hal"])
        return {address: seen_at(client, address)}


def after_a_vacuum(path):
    """Open a party and a room. With no version, they got the last two played rooms' numbers."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")
    with serving(path) as (_, client):
        party = opened(client, party=True)
        return {as_guest(party, "Ida"): "lobby"} | played_room(client, "Jo")


def main(commit):
    folder = Path(__file__).parents[1] / "stored" / commit
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        plain, vacuumed = Path(scratch, "server.db"), Path(scratch, "server-vacuumed.db")
        both = first_evening(plain)
        shutil.copy(plain, vacuumed)
        expected = {
            plain.name: both | with_an_unplayed_room(plain),
            vacuumed.name: both | after_a_vacuum(vacuumed),
        }
        for path in (plain, vacuumed):
            shutil.copyfile(path, folder / path.name)
    (folder / "server.json").write_text(json.dumps(expected) + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
