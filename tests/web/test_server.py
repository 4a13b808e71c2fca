"""The server, with real clients on loopback."""

import json
import logging
import mimetypes
import re
import sqlite3
import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardrules import GAMES, Table, UsageError
from cardrules.rooms import Room, _party, _room
from cardrules.web import Limits, SQLiteStore, _client, add_party, add_room
from tests.support.clients import as_guest, hear, is_played, say, to_move, until
from tests.support.command import COMMAND, cardrules
from tests.support.stage import changed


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


@pytest.mark.parametrize(
    ("named", "sent"),
    [
        ("https://cards.example.com", "https://cards.example.com"),
        (["HTTPS://Cards.Example.com:443/ "], "https://cards.example.com"),
        (["http://[::1]:80"], "http://[::1]"),
        (["https://カード.example:8443"], "https://xn--lck0cth.example:8443"),
    ],
)
def test_a_named_site_may_be_spelt_in_any_way_and_no_other_gets_in(site, caplog, named, sent):
    server = site(origins=named)
    server.connect("/new", origin=sent)
    for other in (sent[:-1], sent.replace("://", "://x."), sent.replace("http", "ftp")):
        with pytest.raises(InvalidStatus):
            server.connect("/new", origin=other)
    assert "--origin" in caplog.text


@pytest.mark.parametrize("origin", ["example.org", "https://a.org/play", "https://*.a.org", "*", 3])
def test_what_is_no_origin_is_refused_before_the_file_is_made(site, tmp_path, origin):
    with pytest.raises(UsageError, match="scheme and host"):
        site(origins=[origin])
    assert not [*tmp_path.iterdir()]


def test_the_element_s_files_have_their_types_and_are_asked_for_again(site, monkeypatch):
    mimetypes.init()
    for ending in (".js", ".css"):  # as some Windows registries have them
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    with httpx.Client(base_url=f"http://{site().address}/games/table", trust_env=False) as client:
        for name, kind in (("/dom.js", "text/javascript"), ("/table.css", "text/css")):
            headers = client.get(name).headers
            again = client.get(name, headers={"If-None-Match": headers["etag"]})
            assert headers["content-type"].startswith(kind)
            assert (again.status_code, headers["cache-control"]) == (304, "no-cache")


def test_a_room_whose_news_cannot_be_made_hangs_up(site, monkeypatch, caplog):
    server = site()
    path = server.paths(game="babakobuta")[0]
    monkeypatch.setattr(Room, "news", lambda *_, **__: 1 / 0)
    with pytest.raises(ConnectionClosed):
        hear(server.connect(path))
    assert "ZeroDivisionError" in caplog.text


def test_a_message_that_is_sent_just_before_hanging_up_counts(site):
    server = site()
    for _ in range(10):
        paths = server.paths(game="babakobuta")
        with server.connect(paths[0] + "?stage") as client:
            say(client, forfeit=True)
        hear(server.connect(paths[1]), lambda news: news["view"]["outcome"])


def test_every_message_is_in_the_docs_and_a_wrong_one_is_answered(site):
    kinds = _room.MESSAGES | _party.MESSAGES | _client.REQUESTS
    pages = [Path(__file__).parents[2] / "docs" / name for name in ("hosting.md", "server.md")]
    docs = "".join(page.read_text("utf-8") for page in pages)
    assert set(re.findall(r'^\| `\{"(\w+)":', docs, re.MULTILINE)) == kinds
    server = site()
    party = server.paths(game="babakobuta", party=True)[None]
    for path in (*server.paths(game="babakobuta").values(), party, as_guest(party, "Ann")):
        hear(client := server.connect(path))
        for kind in kinds:
            say(client, **{kind: 7})
            assert "error" in hear(client, lambda news: "paused" not in news)


@pytest.mark.parametrize("name", GAMES)
def test_the_changes_that_the_element_is_sent_add_up_to_its_whole_news(site, name):
    server, rng = site(), Random(0)
    paths = server.paths(game=name, options={"players": 2}, seconds=None)
    whole = [server.connect(f"{paths[seat]}?stage=&lang=ja") for seat in (0, 1)]
    partial = server.connect(f"{paths[0]}?stage=&changes=&lang=ja")

    def heard(client, moment):
        while True:
            news = json.loads(client.recv(60))
            if news.get("moment", -1) >= moment and all(each["present"] for each in news["seats"]):
                return news

    moment, last, sent = 0, {}, []
    for _ in range(40):
        due = [heard(client, moment) for client in whole]
        while last.get("moment", -1) < moment or last["seats"] != due[0]["seats"]:
            sent.append(text := partial.recv(60))
            last = changed(last, json.loads(text).get("changes", {}))
        assert moment == 0 or last == {key: due[0][key] for key in last}
        if due[0]["view"]["outcome"]:
            break
        seat, moment = rng.choice(due[0]["view"]["turn"]["seats"]), due[0]["moment"] + 1
        whole[seat].send(json.dumps({"step": rng.choice(due[seat]["legal"]), "at": moment - 1}))
    assert median(map(len, sent)) < len(json.dumps(due[0], ensure_ascii=False)) / 3
