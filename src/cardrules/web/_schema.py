"""The tables of a SQLite store, and bringing an earlier release's up to date."""

import json
import sqlite3

from cardrules._core.errors import UsageError
from cardrules.web._store import Plan
from cardrules.web._unversioned import rooms_in

#: It stands in the table `settings`, since a dump leaves `PRAGMA user_version` out.
VERSION = 1
# VACUUM and a dump keep only a rowid that is an INTEGER PRIMARY KEY, and without AUTOINCREMENT a
# dropped room's number would be given again.
_TABLES = (
    "CREATE TABLE IF NOT EXISTS settings (name PRIMARY KEY, value)",
    "CREATE TABLE rooms (number INTEGER PRIMARY KEY AUTOINCREMENT, plan, unplayed_since REAL)",
    "CREATE INDEX unplayed_rooms ON rooms (unplayed_since) WHERE unplayed_since NOTNULL",
    "CREATE TABLE addresses (path TEXT PRIMARY KEY, "
    "room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE)",
    "CREATE INDEX addresses_by_room ON addresses (room)",
    "CREATE TABLE parts (number INTEGER PRIMARY KEY, "
    "room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, text)",
    "CREATE INDEX parts_by_room ON parts (room)",
    f"INSERT INTO settings VALUES ('version', {VERSION})",
)


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Make the tables, or convert those of a file with no version. Call it in a transaction."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    query = "SELECT value FROM settings WHERE name = 'version'"
    found = db.execute(query).fetchone() if "settings" in tables else None
    if found and found[0] != VERSION:
        raise UsageError(f"its version is not {VERSION}. If it is newer, please upgrade cardrules")
    if found:
        return
    if "rooms" in tables:
        _convert(db, tables)
    else:
        _make_tables(db)


def add_addresses(db: sqlite3.Connection, room: int, plan: Plan) -> None:
    """List each path of a room's plan, so that the room can be found by it."""
    db.executemany("INSERT INTO addresses VALUES (?, ?)", [(path, room) for path in plan["paths"]])


def _make_tables(db: sqlite3.Connection) -> None:
    for statement in _TABLES:
        db.execute(statement)


def _convert(db: sqlite3.Connection, tables: set[str]) -> None:
    """Copy an old file's rooms. Every part keeps its number, even if its room gets a new one."""
    rooms = rooms_in(db, tables)
    for table in tables & {"rooms", "addresses", "unplayed"}:
        db.execute(f"DROP TABLE {table}")
    db.execute("ALTER TABLE parts RENAME TO old_parts")
    _make_tables(db)
    # Rooms that keep their numbers go first, so that no new number clashes with one of them.
    for room in sorted(rooms, key=lambda room: room.number is None):
        plan = json.dumps(room.plan) if room.plan else room.unread_plan
        number = db.execute(
            "INSERT INTO rooms VALUES (?, ?, ?)", (room.number, plan, room.unplayed_since)
        ).lastrowid
        assert number is not None
        if room.plan:
            add_addresses(db, number, room.plan)
        if room.snapshot:
            db.execute("INSERT INTO parts (room, text) VALUES (?, ?)", (number, room.snapshot))
    db.execute("INSERT INTO parts (room, text) SELECT room, text FROM old_parts ORDER BY rowid")
    db.execute("DROP TABLE old_parts")
