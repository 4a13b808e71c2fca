"""One server has a file at a time, and nothing that it has stored is lost."""

import asyncio
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient
from websockets.sync.client import connect

from cardrules import UsageError
from cardrules.web import Limits, SQLiteStore, _sqlite, add_party, create_app
from cardrules.web._hosting import Host
from tests.support.clients import hear, is_played, say, served, to_move, until

OPEN = """
import sys
from cardrules.web import _sqlite
_sqlite._PATIENCE = 0
_sqlite.SQLiteStore(sys.argv[1])
"""


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.setattr(_sqlite, "_PATIENCE", 0)
    return tmp_path / "games.db"


def refusal_elsewhere(path):
    command = [sys.executable, "-c", OPEN, path]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr


def parts_in_the_main_file(path):
    """Another process copies it, since to open it here would drop this one's locks."""
    copy = path.with_name("copy.db")
    script = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", script, path, copy], check=True)
    with closing(sqlite3.connect(copy)) as file:
        return file.execute("SELECT count(*) FROM parts").fetchone()[0]


def test_a_second_store_is_refused_by_any_name_and_takes_no_lock_from_the_first(db):
    link = db.with_name("current.db")
    link.symlink_to(db)
    with closing(SQLiteStore(db)) as store:
        for name in (db, link):
            with pytest.raises(UsageError, match="another program"):
                SQLiteStore(name)
            assert "another program" in refusal_elsewhere(name)
        add_party(store, "porch", "babakobuta")
    with closing(SQLiteStore(link)) as store:
        assert store.find("/porch")


def test_a_file_with_a_hard_link_is_refused(db):
    SQLiteStore(db).close()
    os.link(db, db.with_name("other.db"))
    with pytest.raises(UsageError, match="hard link"):
        SQLiteStore(db)


def test_what_is_no_database_is_refused_and_left_as_it_was(db):
    db.write_text("my notes, which are long enough to be looked at " * 9)
    db.chmod(0o644)
    for path in (db, db.parent, db / "below"):
        with pytest.raises(UsageError, match="Cannot use"):
            SQLiteStore(path)
    assert (db.read_text()[:8], db.stat().st_mode & 0o777) == ("my notes", 0o644)


def test_no_number_is_given_twice(db):
    numbers = []
    for _ in range(3):
        with closing(SQLiteStore(db)) as store:
            numbers.append(store.create({"paths": {"/a": 0}}, "text"))
            assert (store.drop_unplayed(-1, ()), store.load(numbers[-1])) == (0, "")
    assert numbers == [1, 2, 3]


class OneNumber:
    """A host's own store, which holds one room and always gives it the same number."""

    def create(self, plan, snapshot):
        self.plan, self.text = plan, snapshot
        return 1

    def find(self, path):
        return (1, self.plan) if path in self.plan["paths"] else None

    def load(self, room):
        return self.text

    def drop_unplayed(self, seconds, keeping):
        return 0


def test_an_address_whose_room_is_dropped_as_it_connects_gets_no_other_room():
    async def race():
        host = Host(store := OneNumber(), Limits())
        old = next(iter((await host.create({"game": "babakobuta"}))["paths"]))
        last_week = store.find(old)
        new = next(iter((await host.create({"game": "babakobuta"}))["paths"]))
        for is_loaded in (False, True):
            answers = iter([last_week])
            store.find = lambda path, answers=answers: next(answers, OneNumber.find(store, path))
            assert (await host.enter(old), bool(host.live)) == (None, is_loaded)
            assert await host.enter(new)

    asyncio.run(race())


def test_an_app_closes_its_own_file_and_can_start_again(db):
    app = create_app(db)
    for rooms in (1, 2):
        with TestClient(app) as client, client.websocket_connect("/new") as socket:
            socket.send_json({"game": "babakobuta"})
            assert socket.receive_json()["paths"]
        assert [path.name for path in db.parent.glob("games*")] == ["games.db"]
        assert parts_in_the_main_file(db) == rooms


def test_a_mounted_app_s_file_is_whole_once_its_clients_have_gone(site, db):
    server = site(store := SQLiteStore(db))
    add_party(store, "porch", "babakobuta")
    assert parts_in_the_main_file(db) == 2
    paths = server.paths(game="babakobuta")
    with server.connect(paths[0]) as client:
        say(client, forfeit=True)
        hear(client, lambda news: news["view"]["outcome"])
    until(lambda: parts_in_the_main_file(db) == 4)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_the_command_stops_cleanly_when_it_is_told_to(db, name):
    def heeding():  # the tests themselves may be running under nohup, or in the background
        signal.signal(getattr(signal, name), signal.SIG_DFL)

    with (
        served(db, preexec_fn=heeding) as (process, address),
        connect(f"{address}/new", proxy=None) as client,
    ):
        say(client, game="babakobuta")
        hear(client)
        process.send_signal(getattr(signal, name))
        process.wait(60)
    assert [path.name for path in db.parent.iterdir()] == ["games.db"]


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 command")
def test_the_documented_backup_is_whole_and_private(site, db):
    docs = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
    [command] = re.findall(r"`([^`]*\.backup[^`]*)`", docs)
    server = site()
    paths = server.paths(game="babakobuta")
    client, move = to_move(server, paths)
    assert is_played(client, move)
    subprocess.run(command, shell=True, cwd=db.parent, check=True, umask=0o022)
    assert db.with_name("copy.db").stat().st_mode & 0o077 == 0
    [command] = re.findall(r"`([^`]*\.restore copy[^`]*)`", docs)
    subprocess.run(command.replace("games", "back"), shell=True, cwd=db.parent, check=True)
    assert hear(site(db.with_name("back.db")).connect(paths[0]))["moment"] > move["at"]
