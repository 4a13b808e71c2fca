"""The server, with real clients on loopback."""

import json
import logging
import re
import sqlite3
import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardrules import Table, UsageError
from cardrules.rooms import Room
from cardrules.web import Limits, SQLiteStore, add_party, add_room
from tests.support.command import COMMAND, cardrules

OLD = Path(__file__).parents[1] / "stored" / "749c712" / "server.sql"


def hear(client, wanted=lambda news: True):
    while not wanted(news := json.loads(client.recv(60))):
        pass
    return news


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never came true")


def to_move(server, paths):
    """The client that is asked, and its first legal move."""
    for client in [server.connect(paths[seat]) for seat in (0, 1)]:
        if (news := hear(client))["legal"]:
            return client, {"step": news["legal"][0], "at": news["moment"]}
    raise AssertionError("nobody is asked")


def is_played(client, move):
    client.send(json.dumps(move))
    return "error" not in hear(client, lambda news: news.get("moment") != move["at"])


def old_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(OLD.read_text("utf-8"))
        return [json.loads(plan)["paths"] for (plan,) in db.execute("SELECT plan FROM rooms")]


def test_the_first_server_s_database_opens_and_plays_on(site, tmp_path):
    plans = old_database(tmp_path / "games.db")
    server = site()
    views = [hear(server.connect(next(iter(paths))))["view"] for paths in plans]
    assert [view["options"].get("scramble") for view in views] == [None, False, True]
    client, move = to_move(server, {seat: path for path, seat in plans[0].items()})
    assert is_played(client, move)
    assert Room.restore(server.host.storing.store.load(1), 0).table.moment > move["at"] > 6
    assert (tmp_path / "games.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "spoil", ["parts SET text = 'x' WHERE rowid = 2", "rooms SET plan = '{' WHERE rowid = 1"]
)
def test_a_spoilt_row_loses_only_its_room(site, tmp_path, caplog, spoil):
    plans = old_database(tmp_path / "games.db")
    with closing(sqlite3.connect(tmp_path / "games.db")) as db, db:
        db.execute(f"UPDATE {spoil}")
    server = site()
    with pytest.raises(ConnectionClosed):
        hear(server.connect(next(iter(plans[0]))))
    assert hear(server.connect(next(iter(plans[1]))))["moment"] > 6
    assert "Room 1 " in caplog.text
    assert len(server.host.storing.store.load(1)) > 500


def test_a_backup_holds_nobody_up(site, tmp_path):
    server = site()
    client, move = to_move(server, server.paths(game="babakobuta"))
    with closing(sqlite3.connect(tmp_path / "games.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM parts").fetchone()
        assert is_played(client, move)


class Filling(SQLiteStore):
    is_full = False

    def append(self, parts):
        if self.is_full:
            self.refused = True
            raise sqlite3.OperationalError("database or disk is full")
        super().append(parts)


def test_a_full_disk_loses_nothing_and_kills_no_room(site, tmp_path):
    server = site(store := Filling(tmp_path / "db"))
    client, move = to_move(server, server.paths(game="babakobuta"))
    bots = server.paths(game="babakobuta", bots=[0, 1])
    store.is_full = True
    assert not is_played(client, move)
    store.refused = False
    first = hear(onlooker := server.connect(bots[None]))
    until(lambda: store.refused)
    store.is_full = False
    assert is_played(client, move)
    assert hear(onlooker)["moment"] > first["moment"]


def test_an_onlooker_who_keeps_reconnecting_does_not_freeze_the_bots(site):
    server = site()
    path = server.paths(game="babakobuta", bots=[0, 1])[None]

    def look():
        with server.connect(path) as client:
            time.sleep(0.1)
            return hear(client)["moment"]

    first = look()
    until(lambda: look() > first)


def test_a_thinking_bot_stalls_no_other_room(site, monkeypatch):
    thinking, done = threading.Event(), threading.Event()
    monkeypatch.setattr(Room, "tick", lambda room, now: (thinking.set(), done.wait(60), room)[-1])
    server = site()
    server.connect(server.paths(game="babakobuta", bots=[0, 1])[None])
    assert thinking.wait(60)
    assert is_played(*to_move(server, server.paths(game="babakobuta")))
    done.set()


def test_idle_rooms_leave_memory_and_only_unplayed_ones_are_dropped(site):
    server = site(limits=Limits(idle_seconds=0.05, unplayed_seconds=0, live_rooms=1))
    played = server.paths(game="babakobuta", bots=[1])
    with server.connect(played[0]) as client:
        client.send('{"forfeit": true}')
        hear(client, lambda news: news["view"]["outcome"])
        unplayed = server.paths(game="babakobuta")
        with pytest.raises(ConnectionClosed, match="1 rooms in use"):
            hear(server.connect(unplayed[0]))
    until(lambda: not server.host.live)
    server.paths(game="babakobuta")
    with pytest.raises(ConnectionClosed, match="No seat"):
        hear(server.connect(unplayed[0]))
    assert hear(server.connect(played[0]))["view"]["outcome"]


def test_limits_are_refused_in_words(site):
    server = site(limits=Limits(unplayed_rooms=1, messages_a_second=1, connections=1))
    paths = server.paths(game="babakobuta")
    assert "takes no more" in server.ask(game="babakobuta")["error"]
    hear(client := server.connect(paths[0]))
    client.send(json.dumps({"step": "x" * 5000}))
    assert "4096 bytes" in hear(client)["error"]
    for _ in range(30):
        client.send("[")
    hear(client, lambda news: "too many messages" in news["error"])
    with pytest.raises(ConnectionClosed, match="too many connections"):
        hear(server.connect(paths[0]))


@pytest.mark.parametrize(
    "more",
    [
        {"seed": 1},
        {"options": {"seed": 1}},
        {"options": {"position": "x"}},
        {"bots": {"1": "os:getcwd"}},
        {"bots": [1], "difficulty": "os:getcwd"},
        {"seconds": "1"},
        {"names": 3},
        {"game": []},
    ],
)
def test_a_client_chooses_no_seed_position_or_import(site, more):
    assert "paths" not in site().ask(**{"game": "babakobuta"} | more)


def test_another_site_s_page_cannot_connect(site):
    server = site(origins=["https://friend.example"], is_our_name=lambda name: name == "127.0.0.1")
    for origin in (f"http://{server.address}", "https://friend.example"):
        server.connect("/new", origin=origin)
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus):
            server.connect("/new", origin=origin)


def test_an_address_is_in_no_log_and_nobody_s_news(site, caplog):
    caplog.set_level(logging.INFO)
    server = site()
    paths = server.paths(game="babakobuta")
    news = json.dumps([hear(server.connect(f"{path}?lang=ja")) for path in paths.values()])
    assert "WebSocket /games/…" in caplog.text
    assert not any(path[1:] in news + caplog.text for path in paths.values())


def test_killed_it_keeps_its_port_and_every_move(tmp_path):
    def started():
        command = [*COMMAND, "serve", "--db", tmp_path / "db", "--port", "0"]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        return process, process.stdout.readline().strip().replace("http", "ws")

    process, address = started()
    try:
        with connect(f"{address}/new", proxy=None) as client:
            client.send('{"game": "babakobuta", "bots": [1]}')
            path = next(iter(hear(client)["paths"]))
        assert "another program" in cardrules("serve", "--db", tmp_path / "db", "--port", 0).stderr
        with connect(address + path, proxy=None) as client:
            news = hear(client, lambda news: news["legal"])
            client.send(json.dumps({"step": news["legal"][0], "at": news["moment"]}))
            told = hear(client)["moment"]
            process.kill()
        process.communicate()
        process, again = started()
        with connect(again + path, proxy=None) as client:
            assert (again, hear(client)["moment"] >= told > news["moment"]) == (address, True)
    finally:
        process.kill()
        process.communicate()


def test_the_example_site_seats_a_friend():
    from starlette.testclient import TestClient

    from examples import own_site

    site, path = TestClient(own_site.app), f"/{next(iter(own_site.seats))}"
    [script] = re.findall(r'src="([^"]+)"', site.get(path).text)
    assert "customElements" in site.get(script).text
    with site.websocket_connect(path) as client:
        assert client.receive_json()["stage"]["you"] == 0
        client.send_json({"forfeit": True})
        assert "forfeit" in json.dumps(client.receive_json()["log"])


def test_a_host_may_open_the_rooms_itself(site, tmp_path):
    store = SQLiteStore(tmp_path / "db")
    paths = add_room(store, Room(Table("babakobuta", names=["Ann", "Bo"]), 0, {1: "easy"}))
    assert (list(paths.values()), store.drop_unplayed(0, ())) == ([0, None], 0)
    server = site(store, limits=Limits(new_rooms_a_second=0))
    assert "opens no rooms" in server.ask(game="babakobuta")["error"]
    assert hear(server.connect(next(iter(paths))))["seats"][0]["name"] == "Ann"
    with pytest.raises(ConnectionClosed, match="このアドレス"):
        hear(server.connect("/nobody?lang=ja"))


def test_its_pages_are_served_under_any_prefix_and_send_no_referrer(site):
    server = site()
    path = server.paths(game="babakobuta", party=True)[None]
    with httpx.Client(base_url=f"http://{server.address}/games", trust_env=False) as client:
        for page in ("/", path, "/rules/babakobuta?lang=ja"):
            reply = client.get(page)
            assert reply.headers["referrer-policy"] == "no-referrer"
            for link in re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', reply.text):
                assert client.get(reply.url.join(link)).status_code == 200
        assert 'id="swap.effect"' in reply.text
        assert not re.search("<h3>[A-Za-z]{3}", reply.text)
        assert {client.get(page).status_code for page in ("/nobody", "/rules/chess")} == {404}


@pytest.mark.parametrize("name", ["new", "table", "a/b", "", "窓側"])
def test_a_party_s_name_must_make_a_path(tmp_path, name):
    with closing(SQLiteStore(tmp_path / "db")) as store, pytest.raises(UsageError, match="name"):
        add_party(store, name, "babakobuta")


def test_a_guest_s_key_is_in_no_log(site, caplog):
    caplog.set_level(logging.INFO)
    server = site()
    client = server.connect(
        server.paths(game="babakobuta", party=True)[None] + "?guest=" + "k" * 43
    )
    client.send('{"sit": "Ann"}')
    hear(client, lambda news: news["party"]["you"] == "Ann")
    assert "guest=…" in caplog.text
