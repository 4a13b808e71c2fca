"""The usual store: one SQLite file.

Nothing here opens the file but SQLite, once it exists. On POSIX, closing any other handle to it
would drop all of this process's locks on it.
"""

import json
import os
import sqlite3
import time
from collections.abc import Collection, Sequence
from contextlib import suppress

from cardrules._core.errors import UsageError
from cardrules.web._schema import add_addresses, bring_up_to_date
from cardrules.web._store import Plan, Store

_PATIENCE = 2.0  # seconds for which we wait for another program, such as a server that is stopping


class SQLiteStore:
    """A `Store` in one file, which only its owner may read.

    One server has it at a time: opening it is refused while any other program has it open. A file
    from an earlier release is brought up to date, all at once or not at all.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        name = os.fspath(path)
        try:
            self._db = _opened(os.path.realpath(name))
        except (OSError, sqlite3.Error, UsageError) as error:
            raise UsageError(f"Cannot use {name}: {_why(error)}.") from None

    def create(self, plan: Plan, snapshot: str) -> int:
        """Store a new room, and give its number. No number is ever given twice."""
        with self._db:
            room = self._db.execute(
                "INSERT INTO rooms (plan, unplayed_since) VALUES (?, ?)",
                (json.dumps(plan), time.time()),
            ).lastrowid
            assert room is not None
            add_addresses(self._db, room, plan)
            self._db.execute("INSERT INTO parts (room, text) VALUES (?, ?)", (room, snapshot))
        return room

    def append(self, parts: Sequence[tuple[int, str]]) -> None:
        """Add text to each of these rooms' snapshots, in one transaction."""
        with self._db:
            self._db.executemany("INSERT INTO parts (room, text) VALUES (?, ?)", parts)
            self._db.executemany(
                "UPDATE rooms SET unplayed_since = NULL "
                "WHERE number = ? AND unplayed_since NOTNULL",
                [(room,) for room, _ in parts],
            )

    def find(self, path: str) -> tuple[int, Plan] | None:
        """Give the number and the plan of the room that has this address."""
        query = (
            "SELECT room, CAST(plan AS BLOB) FROM addresses "
            "JOIN rooms ON rooms.number = room WHERE path = ?"
        )
        for room, plan in self._db.execute(query, [path]).fetchall():
            try:
                return room, json.loads(plan)
            except (ValueError, TypeError):
                raise ValueError(f"Room {room} has a spoilt plan.") from None
        return None

    def load(self, room: int) -> str:
        """Give all of a room's snapshot, in order."""
        rows = self._db.execute("SELECT text FROM parts WHERE room = ? ORDER BY number", [room])
        return "".join(text for (text,) in rows.fetchall())

    def drop_unplayed(self, seconds: float, keeping: Collection[int]) -> int:
        """Drop the older rooms with no move, but for those in use. Count the unplayed ones left."""
        old = self._db.execute(
            "SELECT number FROM rooms WHERE unplayed_since < ?", [time.time() - seconds]
        ).fetchall()
        with self._db:
            self._db.executemany(
                "DELETE FROM rooms WHERE number = ?", [row for row in old if row[0] not in keeping]
            )
        query = "SELECT count(*) FROM rooms WHERE unplayed_since NOTNULL"
        [(left,)] = self._db.execute(query).fetchall()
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

    def checkpoint(self) -> None:
        """Copy the latest changes from the `-wal` file into the main one. `close` does too."""
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()


def checkpoint(store: Store) -> None:
    """Have a store's own file hold all that has been stored, if it is one of ours."""
    if isinstance(store, SQLiteStore):
        store.checkpoint()


def _opened(path: str) -> sqlite3.Connection:
    """Open the file, or make it, so that only its owner may read it. Bring it up to date."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
    if os.path.isfile(path) and os.stat(path).st_nlink > 1:
        raise UsageError("it has another name, by a hard link, and SQLite can corrupt such a file")
    db = sqlite3.connect(path, _PATIENCE, check_same_thread=False)
    try:
        # With a write-ahead log, a reader such as a backup never holds up a move.
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
        _prepare_alone(db)
        for name in (path, f"{path}-wal", f"{path}-shm"):
            with suppress(FileNotFoundError):
                os.chmod(name, 0o600)
    except BaseException:
        db.close()
        raise
    return db


def _prepare_alone(db: sqlite3.Connection) -> None:
    """Bring the tables up to date under an exclusive lock, which fails if the file is in use.

    With a write-ahead log, each connection holds a shared lock for as long as it is open. So ours
    makes a second server fail here, while readers can still come in.
    """
    any_read = "SELECT count(*) FROM sqlite_master"
    db.execute(any_read).fetchall()  # without a read first, the mode could not be changed back
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    with db:
        db.execute("BEGIN IMMEDIATE")
        bring_up_to_date(db)
    db.execute("PRAGMA locking_mode = NORMAL")
    db.execute(any_read).fetchall()  # the lock is let go at the next read


def _why(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "another program has it open"
    return getattr(error, "strerror", None) or str(error)
