"""Earlier releases' databases open whole, whatever has been done to them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from cardrules import UsageError, records
from cardrules.rooms import Room
from cardrules.web import SQLiteStore, _schema
from tests.support.clients import as_guest, hear, is_played, say, to_move

STORED = Path(__file__).parents[1] / "stored"
OLD = STORED / "749c712" / "server.sql"
EXPECTED = json.loads((STORED / "200cee0" / "server.json").read_text("utf-8"))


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


@pytest.fixture
def db(tmp_path):
    return tmp_path / "games.db"


def copied(name, path):
    shutil.copyfile(STORED / "200cee0" / name, path)
    return EXPECTED[name]


def run(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def vacuum(path):
    run(path, "VACUUM")


def dump_and_restore(path):
    with closing(sqlite3.connect(path)) as db:
        script = "\n".join(db.iterdump())
    path.unlink()
    run(path, script)


def opened_on(server, address):
    try:
        news = hear(server.connect(address))
    except ConnectionClosed:
        return None
    if "seats" not in news:
        return "lobby"
    return {"names": [each["name"] for each in news["seats"]], "log": news["log"]}


def open_and_close(path):
    SQLiteStore(path).close()


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(
    "treatments",
    [
        [],
        [vacuum],
        [dump_and_restore],
        [open_and_close, vacuum],
        [open_and_close, dump_and_restore],
    ],
    ids=lambda treatments: "+".join(each.__name__ for each in treatments),
)
def test_each_address_opens_on_its_own_game(site, db, name, treatments):
    expected = copied(name, db)
    for treat in treatments:
        treat(db)
    server = site()
    assert {address: opened_on(server, address) for address in expected} == expected
    assert opened_on(server, server.paths(game="babakobuta", party=True)[None]) == "lobby"


def test_the_port_the_unplayed_room_and_an_earlier_group_s_record_are_kept(site, db):
    copied("server.db", db)
    store = SQLiteStore(db)
    assert (store.port, store.drop_unplayed(10**10, ()), store.drop_unplayed(-(10**10), ())) == (
        8642,
        1,
        0,
    )
    client = site(store).connect(as_guest("/window-seat", "Cy"))
    assert hear(client)["party"]["earlier"]
    say(client, record="earlier")
    assert records.loads(hear(client, lambda news: "record" in news)["record"])[0].names[0] == "Cy"


@pytest.mark.parametrize("rowid", range(1, 8))
def test_a_room_whose_plan_was_dropped_in_another_s_place_still_opens(site, db, rowid):
    expected = copied("server-vacuumed.db", db)
    run(db, f"DELETE FROM rooms WHERE rowid = {rowid}")
    server = site()
    assert {address: opened_on(server, address) for address in expected} == expected


def test_a_party_that_went_on_in_another_group_s_match_starts_again(site, db, caplog):
    expected = copied("server-vacuumed.db", db)
    run(
        db,
        "INSERT INTO parts SELECT * FROM parts WHERE room = 6 ORDER BY rowid LIMIT 1 OFFSET 5",
    )
    server = site()
    assert {address: opened_on(server, address) for address in expected} == expected
    assert "room 6's match" in caplog.text


def test_where_it_is_in_doubt_whose_game_is_whose_nobody_gets_either(site, db, caplog):
    expected = copied("server-vacuumed.db", db)
    # A party whose only guest has stood up looks just like a new one.
    run(db, "INSERT INTO parts SELECT * FROM parts WHERE room = 6 ORDER BY rowid LIMIT 1")
    server = site()
    closed = [a for a in expected if opened_on(server, a) != expected[a]]
    assert [(each[-43:].rstrip("_"), opened_on(server, each)) for each in closed] == [
        ("Ed", None),
        ("Ida", None),
    ]
    assert "Room 6 " in caplog.text
    assert '"Ed"' in server.host.storing.store.load(6)


def test_a_conversion_that_fails_leaves_the_file_as_it_was(db, monkeypatch):
    def dump():
        with closing(sqlite3.connect(db)) as file:
            return [*file.iterdump()]

    copied("server.db", db)
    before = dump()
    monkeypatch.setattr(_schema, "add_addresses", lambda db, *_: db.execute("no such statement"))
    with pytest.raises(UsageError):
        SQLiteStore(db)
    assert dump() == before


def test_a_newer_version_is_refused_as_such(db):
    open_and_close(db)
    run(db, "UPDATE settings SET value = 2 WHERE name = 'version'")
    with pytest.raises(UsageError, match="upgrade"):
        SQLiteStore(db)


@pytest.mark.parametrize("path", sorted(STORED.glob("*/server.db")), ids=lambda p: p.parent.name)
def test_each_release_s_database_opens_whole(site, db, path):
    shutil.copyfile(path, db)
    expected = json.loads(path.with_name("server.json").read_text("utf-8"))[path.name]
    server = site()
    assert {address: opened_on(server, address) for address in expected} == expected
