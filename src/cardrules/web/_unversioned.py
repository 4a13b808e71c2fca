"""Finding the rooms in a database that has no version, as the first servers wrote it.

There, a room's parts and addresses name its plan by a bare rowid. Once a room had been dropped,
`VACUUM` or a dump gave the later plans other rowids. If the server then ran again, a new room could
get the number of an old one, and dropping a room could delete another's plan.

Parts and addresses always kept their own numbers and their order, so we go by those, and find each
plan by the paths in it. An address whose game is in any doubt is left closed, and the data stays.
"""

import json
import logging
import sqlite3
from collections import defaultdict
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from cardrules._core.errors import CardRulesError
from cardrules._table.snapshot_lines import ROOM
from cardrules.rooms import Room
from cardrules.rooms._party_snapshots import is_a_party, restored_party
from cardrules.web._requests import seats_with_paths
from cardrules.web._store import Plan

_log = logging.getLogger("cardrules.web")


class OldRoom(NamedTuple):
    """A room as it is to be stored again."""

    number: int | None  # `None` if it needs a new one
    plan: Plan | None  # `None` if no address is to lead to it
    unplayed_since: float | None = None
    snapshot: str = ""  # only with a new number
    unread_plan: object = None


def rooms_in(db: sqlite3.Connection, tables: set[str]) -> list[OldRoom]:
    """List every room, with the plan that is truly its own. `tables` names the file's tables."""
    raw = dict(db.execute("SELECT rowid, CAST(plan AS BLOB) FROM rooms"))
    plans = {rowid: plan for rowid, text in raw.items() if (plan := _plan_in(text))}
    addresses: dict[str, int] = {}
    unplayed = {}
    if "addresses" in tables:
        addresses = dict(db.execute("SELECT path, room FROM addresses ORDER BY rowid"))
    if "unplayed" in tables:
        unplayed = dict(db.execute("SELECT room, created FROM unplayed"))
    listed = set(addresses.values())
    for rowid, plan in plans.items():
        # The very first server had no table of addresses. It dropped no room, so its rowids stand.
        if rowid not in listed and addresses.keys().isdisjoint(plan["paths"]):
            addresses |= dict.fromkeys(plan["paths"], rowid)
    paths = defaultdict(list)
    for path, number in addresses.items():
        paths[number].append(path)
    plan_with = {path: plan for plan in plans.values() for path in plan["paths"]}

    rooms = []
    for (number,) in db.execute("SELECT DISTINCT room FROM parts").fetchall():
        # Each room that has had this number, as its plan (`None` if that is lost) and its paths.
        owners = [(plan, [*its]) for plan, its in groupby(paths[number], plan_with.get)]
        if len(owners) == 1 and owners[0][0]:  # as usual, there is one, and it has its plan
            rooms.append(OldRoom(number, owners[0][0], unplayed.get(number)))
            continue
        query = "SELECT CAST(text AS BLOB) FROM parts WHERE room = ? ORDER BY rowid"
        parts = [(text or b"").decode(errors="replace") for (text,) in db.execute(query, [number])]
        # The number keeps all its data, but no address. Each owner is copied to a new number.
        unread = None if number in plans else raw.get(number)
        rooms += [OldRoom(number, None, unread_plan=unread), *_parted(number, owners, parts)]
    return rooms


def _plan_in(text: bytes | None) -> Plan | None:
    with suppress(ValueError):
        match json.loads(text or b""):
            case {"paths": dict()} as plan:
                return dict(plan)
    return None


def _parted(
    number: int, owners: list[tuple[Plan | None, list[str]]], parts: list[str]
) -> list[OldRoom]:
    """Split the parts stored under one number among the rooms that have had it.

    `owners` has each such room's plan and paths, the oldest first. A plan that is `None` was lost,
    and is made again.
    """
    starts = [at for at, part in enumerate(parts) if at == 0 or _opens_a_room(part)]
    if len(owners) == 1:
        starts = [0]
    if len(starts) != len(owners):
        _log.error("Room %d cannot be matched to its addresses. Its data stays.", number)
        return []
    rooms = []
    for (plan, paths), (start, end) in zip(owners, pairwise([*starts, None]), strict=True):
        own = parts[start:end]
        if start and not _stands_alone("".join(own)):
            _log.error("A room played on in room %d's match. It starts again.", number)
            own = own[:1]
        if found := plan or _plan_for(paths, own[0]):
            rooms.append(OldRoom(None, found, snapshot="".join(own)))
        else:
            _log.error("Room %d has lost its plan, and cannot be opened. Its data stays.", number)
    return rooms


def _opens_a_room(part: str) -> bool:
    """Say whether a part looks like the first of a room or party: one with no guest or step yet."""
    if is_a_party(part):
        return part.endswith('"guests": [], "group": 0}\n')
    return part.startswith(f'{{"{ROOM}"') and '"keep":0,' in part


def _stands_alone(snapshot: str) -> bool:
    """Say whether a snapshot can be restored by itself, with no earlier room's parts."""
    try:
        if is_a_party(snapshot):
            restored_party(snapshot, 0)
        else:
            Room.restore(snapshot, 0)
    except CardRulesError:
        return False
    return True


def _plan_for(paths: list[str], first_part: str) -> Plan | None:
    """Make a lost plan again. Its paths were listed in the order of their seats."""
    seats: list[int | None] = [None]
    if not is_a_party(first_part):
        try:
            seats = seats_with_paths(Room.restore(first_part, 0))
        except CardRulesError:
            return None
    return {"paths": dict(zip(paths, seats, strict=True))} if len(paths) == len(seats) else None
