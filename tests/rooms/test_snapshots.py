"""A table's, a room's and a party's snapshots are read alike."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest

from cardrules import SnapshotError, Table, UsageError
from cardrules.rooms import Room
from cardrules.rooms._party import Party
from cardrules.rooms._party_snapshots import party_snapshot, restored_party
from cardrules.rooms._seating import Settings

STORED = Path(__file__).parents[1] / "stored" / "e887975"


class Kind(NamedTuple):
    values: list
    write: object
    read: object

    @property
    def parts(self):
        later = (self.write(new, old) for old, new in pairwise(self.values))
        return [self.write(self.values[0], None), *later]


def through(first, *changes):
    values = [first]
    for change in changes:
        values.append(change(values[-1]))
    return values


def says(who, **message):
    return lambda value: value.receive(who, message, 0)


def ticks(value):
    return value.tick(value.due)


def tables():
    return Kind(
        through(Table("babakobuta", seed=1), *[Table.time_out] * 3), Table.snapshot, Table.restore
    )


def rooms():
    first = Room(Table("babakobuta", seed=1), 0, seconds=30)
    away = [says(0, away=True), says(0, away=False)]
    return Kind(through(first, *away, *away, ticks, ticks), Room.snapshot, Room.restore)


def parties():
    first = Party(Settings("babakobuta", {}, "easy", 30, "en", True)).arrive("a", 0).arrive("b", 0)
    fidget = [says("a", sit="Ann"), says("a", stand=True)]
    game = [says("a", sit="Ann"), says("a", start=True), ticks, says("a", stand=True)]
    values = through(first, *fidget, *fidget, *game, says("b", afresh=True), says("b", sit="Bo"))
    return Kind(values, party_snapshot, lambda text: restored_party(text, 0))


@pytest.fixture(params=[tables, rooms, parties])
def kind(request):
    return request.param()


def same(one, other):
    """Nobody is present at a party that has just been read."""
    if isinstance(one, Party):
        return (one.guests, one.group, one.table) == (other.guests, other.group, other.table)
    return one == other


def test_text_that_is_cut_at_a_line_s_end_gives_the_last_whole_part(kind):
    first, *parts = kind.parts
    text = first
    for (before, after), part in zip(pairwise(kind.values), parts, strict=True):
        for line in part.splitlines(keepends=True):
            assert same(kind.read(text), before)
            text += line
        assert same(kind.read(text), after)


def test_text_that_is_cut_within_a_line_is_refused_with_that_line(kind):
    text = "".join(kind.parts)
    for length in range(1, len(text) - 1, 7):
        if "\n" not in text[length - 1 : length + 1]:
            line = text.count("\n", 0, length) + 1
            with pytest.raises(SnapshotError, match=f"Line {line} .* cut short"):
                kind.read(text[:length])


@pytest.mark.parametrize("make", [rooms, parties])
def test_any_altered_character_in_a_state_line_is_refused(make):
    kind = make()
    lines = "".join(kind.parts[:7]).splitlines(keepends=True)
    number = max(at for at, line in enumerate(lines) if line.startswith(lines[0][:16]))
    before, line, after = "".join(lines[:number]), lines[number], "".join(lines[number + 1 :])
    for at, char in enumerate(line[:-1]):
        altered = line[:at] + ("1" if char != "1" else "7") + line[at + 1 :]
        with pytest.raises(SnapshotError, match=f"Line {number + 1} "):
            kind.read(before + altered + after)


def test_a_newer_format_is_refused_as_such(kind):
    with pytest.raises(SnapshotError, match=r"Line 1 .* upgrade"):
        kind.read(kind.parts[0].replace('":2,', '":99,', 1))


def test_a_part_that_comes_again_at_any_later_place_counts_once(kind):
    parts = kind.parts
    for again in range(1, len(parts)):
        for place in range(again + 1, len(parts) + 1):
            so_far = "".join([*parts[:place], parts[again]])
            assert same(kind.read(so_far), kind.values[place - 1])
            assert same(kind.read(so_far + "".join(parts[place:])), kind.values[-1])


@pytest.mark.parametrize("make", [rooms, parties])
def test_a_part_that_comes_after_its_successor_does_not_undo_it(make):
    kind = make()
    first, one, other, *_ = kind.parts
    assert same(kind.read(first + other + one), kind.values[2])


def test_each_kind_of_snapshot_is_named_when_it_is_given_for_another(kind):
    for other in (tables(), rooms(), parties()):
        if type(other.values[0]) is not type(kind.values[0]):
            with pytest.raises(SnapshotError, match=r"(table|room|party)'s"):
                kind.read("".join(other.parts))
    for nothing in ("", "\n", "{}", '{"cardrules-party":2}', '{"cardrules-room":2,"state":[]}'):
        with pytest.raises(SnapshotError):
            kind.read(nothing)


def test_a_room_that_is_made_again_round_its_table_restores_as_it_last_was():
    def again(room):
        return Room(room.table, 0, seconds=60)

    def undone(room):
        return Room(room.table.undo(), 0, seconds=60)

    kind = rooms()
    values = [*kind.values, *through(again(kind.values[-1]), says(1, away=True), again)]
    values += through(undone(values[-1]), ticks, undone, ticks)
    parts = kind._replace(values=values).parts
    for count, room in enumerate(values, 1):
        assert Room.restore("".join(parts[:count])) == room


def test_a_room_in_format_1_can_be_appended_to_and_then_needs_no_time():
    text = (STORED / "pigs.room").read_text("ascii")
    with pytest.raises(UsageError, match="once with `now`"):
        Room.restore(text)
    room = Room.restore(text, 1000)
    again = Room.restore(text + room.snapshot(since=room))
    assert (again, again.due) == (room, room.due)


def test_a_party_in_format_1_can_be_appended_to():
    text = (STORED / "pigs.party").read_text("ascii")
    stored = restored_party(text, 0)
    party = stored.arrive("new", 1).receive("new", {"sit": "Zoe"}, 1)
    assert same(restored_party(text + party_snapshot(party, stored), 1), party)
