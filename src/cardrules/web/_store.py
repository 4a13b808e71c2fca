"""Where a server keeps its rooms."""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, Protocol

from cardrules._core.errors import UsageError

Plan = dict[str, Any]
_log = logging.getLogger("cardrules.web")


class Store(Protocol):
    """What the server needs of a database. It calls these one at a time, from one thread.

    A call that returns has stored all that it was given, and one that raises has stored none of it.
    A room's *plan* is JSON data, whose `paths` has the address of each seat.
    """

    def create(self, plan: Plan, snapshot: str) -> int:
        """Store a new room, and give its number."""

    def append(self, parts: Sequence[tuple[int, str]]) -> None:
        """Add text to each of these rooms' snapshots. They count as played from then on."""

    def find(self, path: str) -> tuple[int, Plan] | None:
        """The room that has this address."""

    def load(self, room: int) -> str:
        """All of its snapshot, in order."""

    def drop_unplayed(self, seconds: float, keeping: Collection[int]) -> int:
        """Drop the older rooms with no move, but for those in use. Say how many such are left."""


class SQLiteStore:
    """A `Store` in one file, which only its owner may read. One server has it at a time."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = os.fspath(path)
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        for name in (path, f"{path}-lock"):
            os.close(os.open(name, os.O_CREAT | os.O_RDWR, 0o600))
        self._lock = sqlite3.connect(f"{path}-lock", timeout=0, check_same_thread=False)
        self._db = sqlite3.connect(path, check_same_thread=False)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
            self._prepare()
        except sqlite3.Error as error:
            self.close()
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise UsageError(
                f"Cannot use {path}: {'another program has it' if busy else error}."
            ) from None
        for name in (path, f"{path}-wal", f"{path}-shm"):
            with suppress(FileNotFoundError):
                os.chmod(name, 0o600)

    def _prepare(self) -> None:
        # With a write-ahead log, a reader such as a backup never holds up a move.
        self._db.executescript(
            "PRAGMA journal_mode = WAL;"
            "PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS rooms (plan);"
            "CREATE TABLE IF NOT EXISTS parts (room, text);"
            "CREATE INDEX IF NOT EXISTS by_room ON parts (room);"
            "CREATE TABLE IF NOT EXISTS addresses (path PRIMARY KEY, room INTEGER);"
            "CREATE INDEX IF NOT EXISTS addresses_by_room ON addresses (room);"
            "CREATE TABLE IF NOT EXISTS unplayed (room INTEGER PRIMARY KEY, created);"
            "CREATE TABLE IF NOT EXISTS settings (name PRIMARY KEY, value)"
        )
        # The first databases had no table of addresses.
        unlisted = (
            "SELECT rowid, CAST(plan AS BLOB) FROM rooms "
            "WHERE rowid NOT IN (SELECT room FROM addresses)"
        )
        with self._db:
            for room, plan in self._db.execute(unlisted).fetchall():
                try:
                    self._list(room, json.loads(plan))
                except (ValueError, TypeError, KeyError, sqlite3.IntegrityError):
                    _log.error(
                        "Room %d has a spoilt plan, and cannot be opened. Its data stays.", room
                    )

    def _list(self, room: int, plan: Plan) -> None:
        self._db.executemany(
            "INSERT INTO addresses VALUES (?, ?)", [(path, room) for path in plan["paths"]]
        )

    def create(self, plan: Plan, snapshot: str) -> int:
        """Store a new room, and give its number."""
        with self._db:
            room = self._db.execute("INSERT INTO rooms VALUES (?)", [json.dumps(plan)]).lastrowid
            assert room is not None
            self._list(room, plan)
            self._db.execute("INSERT INTO parts VALUES (?, ?)", (room, snapshot))
            self._db.execute("INSERT INTO unplayed VALUES (?, ?)", (room, time.time()))
        return room

    def append(self, parts: Sequence[tuple[int, str]]) -> None:
        """Add text to each of these rooms' snapshots, in one transaction."""
        with self._db:
            self._db.executemany("INSERT INTO parts VALUES (?, ?)", parts)
            self._db.executemany(
                "DELETE FROM unplayed WHERE room = ?", [part[:1] for part in parts]
            )

    def find(self, path: str) -> tuple[int, Plan] | None:
        """The room that has this address."""
        query = (
            "SELECT room, CAST(plan AS BLOB) FROM addresses "
            "JOIN rooms ON rooms.rowid = room WHERE path = ?"
        )
        for room, plan in self._db.execute(query, [path]).fetchall():
            try:
                return room, json.loads(plan)
            except (ValueError, TypeError):
                raise ValueError(f"Room {room} has a spoilt plan.") from None
        return None

    def load(self, room: int) -> str:
        """All of its snapshot, in order."""
        rows = self._db.execute("SELECT text FROM parts WHERE room = ? ORDER BY rowid", [room])
        return "".join(text for (text,) in rows.fetchall())

    def drop_unplayed(self, seconds: float, keeping: Collection[int]) -> int:
        """Drop the older rooms with no move, but for those in use. Say how many such are left."""
        old = self._db.execute(
            "SELECT room FROM unplayed WHERE created < ?", [time.time() - seconds]
        ).fetchall()
        old = [row for row in old if row[0] not in keeping]
        with self._db:
            for table in ("parts", "addresses", "unplayed"):
                self._db.executemany(f"DELETE FROM {table} WHERE room = ?", old)
            self._db.executemany("DELETE FROM rooms WHERE rowid = ?", old)
        [(left,)] = self._db.execute("SELECT count(*) FROM unplayed").fetchall()
        return int(left)

    @property
    def port(self) -> int | None:
        """Where `cardrules serve` last listened with this file."""
        rows = self._db.execute("SELECT value FROM settings WHERE name = 'port'").fetchall()
        return int(rows[0][0]) if rows else None

    @port.setter
    def port(self, port: int) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO settings VALUES ('port', ?)", [port])

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()
        self._lock.close()
