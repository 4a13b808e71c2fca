"""A party as text: its room's snapshot, with a state line wherever the guests have changed.

The line's `extra` says when each guest was last seen. At a lasting table, each group's lines follow
those of the group before, and only the last group's games are replayed.
"""

from collections.abc import Iterable
from typing import Any

from attrs import Factory, define, evolve

from cardrules._core.errors import SnapshotError, UsageError
from cardrules._core.language import Message
from cardrules._table import restoring
from cardrules._table.snapshot_lines import (
    PARTY,
    ROOM,
    TABLE,
    SnapshotLine,
    chained,
    lines_of,
    read_state,
    reading_line,
    written_state,
)
from cardrules._table.table import digest_of
from cardrules.rooms._guests import KEPT, Guest
from cardrules.rooms._party import EarlierGroup, Party
from cardrules.rooms._room import room_with
from cardrules.rooms._seating import Settings
from cardrules.rooms._snapshots import room_in

_TO_COME_BACK = 60.0  # seconds that everyone has after a restart, however long they had been idle


def is_a_party(text: str) -> bool:
    """Say whether a snapshot is a party's."""
    return text.startswith(f'{{"{PARTY}"')


def party_snapshot(party: Party, since: Party | None = None) -> str:
    """Write a whole party, or only what has changed in it since it was last stored."""
    text = ""
    groups_stored = len(since.earlier) if since else 0
    for group in party.earlier[groups_stored:]:
        if isinstance(group.party, str):
            text += group.party
        else:
            text += _written(group.party, since)
            since = group.party
    return text + _written(party, since)


def _written(party: Party, since: Party | None) -> str:
    """Write one group's lines: one for its guests if they have changed, and its room's.

    `since` is the party as it was last stored, which may be an earlier group's.
    """
    is_same_group = since is not None and since.group == party.group
    text = ""
    if since is None or not is_same_group or since.guests != party.guests:
        state = _as_json(party)
        seen = [party.now if e.sits and e.key in party.present else e.seen for e in party.guests]
        table_digest = digest_of(party.table) if party.table else None
        last_digest = chained("", _as_json(since)) if since else None
        text = written_state(PARTY, state, seen, table_digest, chained("", state), last_digest)
    if party.room is None:
        return text
    stored = since.room if since and is_same_group else None
    # A guests' line counts once its table has been read. It must not count without the room's
    # lines, should the text be cut short, so where the table is stored already it goes last.
    if stored and stored.table is party.table:
        return party.room.snapshot(stored) + text
    return text + party.room.snapshot(stored)


def _as_json(party: Party) -> dict[str, Any]:
    guests = [
        {"key": each.key, "name": each.name, "sits": each.sits, "played": each.played}
        for each in party.guests
    ]
    settings = party.settings._asdict()
    return {"settings": settings, "guests": guests, "group": party.group, "changes": party.changes}


def restored_party(text: str, now: float, started: float | None = None) -> Party:
    """Read a party back from its snapshot. Every guest starts out absent.

    `started` is when the host's process began, which is `now` unless you say otherwise. Absence
    counts through a restart, but everyone gets a little time after one.
    """
    *earlier, last = _groups(lines_of(text, [PARTY, ROOM, TABLE]))
    restored = restoring.read(last.lines)
    if not restored.states[PARTY]:
        raise SnapshotError("The snapshot is cut short: it ends before its table.")
    line = restored.states[PARTY][-1]
    started = now if started is None else started
    room = None
    played_at = started - KEPT  # when the room last changed, which counts as seeing its players
    if restored.node:
        room = room_with(room_in(restored, now))
        played_at = restored.states[ROOM][-1].state.get("now", started)
    with reading_line(line.number):
        guests = []
        for at, fields in enumerate(line.state["guests"]):
            guest = Guest(**fields)
            seen = line.extra[at] if line.extra else started  # format 1 had no times
            if guest.sits and room and guest.name in room.table.names:
                seen = max(seen, played_at)
            if guest.sits:
                seen = max(seen, started - KEPT + _TO_COME_BACK)
            guests.append(evolve(guest, seen=min(seen, now)))
        party = Party(
            Settings(**line.state["settings"]),
            tuple(guests),
            room,
            line.state.get("group", 0),
            now=now,
            changes=line.state.get("changes", 0),
            earlier=tuple(EarlierGroup(each.players, _text(each.lines)) for each in earlier),
        )
    return party.leave(None, now)  # which tells the room that nobody is there


def earlier_record(party: Party, key: object) -> str:
    """Give a player the record of their match, after another group has taken the table."""
    group = party.earlier_group(key)
    if group is None:
        raise UsageError(Message("You were in no earlier group at this table."))
    if isinstance(group.party, str):
        return restored_party(group.party, party.now).record(key)
    return group.party.record(key)


@define
class _Group:
    """One group's lines in a party's snapshot, and the keys of the guests who played in it."""

    lines: list[SnapshotLine] = Factory(list)
    players: frozenset[str] = frozenset()


def _groups(lines: Iterable[SnapshotLine]) -> list[_Group]:
    """Sort a party's lines by group."""
    groups: list[_Group] = []
    number = -1  # of the group being read
    of_earlier_groups: set[str] = set()
    for line in lines:
        if line.text in of_earlier_groups:  # a store has written it again
            continue
        if line.kind == PARTY:
            state = read_state(line).state
            with reading_line(line.number):
                if state.get("group", 0) > number:
                    number = state.get("group", 0)
                    if groups:
                        of_earlier_groups.update(each.text for each in groups[-1].lines)
                    groups.append(_Group())
                groups[-1].players |= {each["key"] for each in state["guests"] if each["played"]}
        if not groups:
            break
        groups[-1].lines.append(line)
    if not groups:
        raise SnapshotError("This is no party's snapshot.")
    return groups


def _text(lines: list[SnapshotLine]) -> str:
    return "".join(f"{line.text}\n" for line in lines)
