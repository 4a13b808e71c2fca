"""A table that is stored and restored is the same table."""

import json
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import GAMES, SnapshotError, Table, records, testing, to_json
from cardrules._core.randomness import pick
from cardrules._table.snapshot_lines import MAX_LINE
from cardrules.records._record import MAX_REMARK, REMARKS
from cardrules_spec.bakabakashika.run_ups import LATER_POINTING, POINTING
from tests.support.playing import played_on, table_at

FIXTURES = Path(__file__).parent / "snapshot-1"


def changed(table, rng):
    """Give the table after one random change, of any kind that can happen at a table."""
    dice, race = rng.random(), table.state.race
    if table.outcome:
        return table.next_game(names=[f"名 {rng.random()}" for _ in range(table.options.players)])
    if dice < 0.02:
        return table.forfeit(pick(rng, range(table.options.players)))
    if dice < 0.12 and table.moment > 8:
        return table.undo()
    if race and dice < 0.8 and (free := [seat for seat in race.seats if not table.held(seat)]):
        seat = pick(rng, free)
        return table.play(seat, pick(rng, table.game.legal_actions(race, seat)))
    return played_on(table, 1, seed=rng.random())


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data(), seed=st.integers(), before=st.integers(0, 60))
def test_a_table_restored_at_any_moment_plays_on_identically(name, data, seed, before):
    table, rng = Table(name, data.draw(testing.options(name))), Random(seed)
    parts = table.snapshot()
    for _ in range(before):
        stored, table = table, changed(table, rng)
        parts += table.snapshot(since=stored)
    whole, appended = Table.restore(table.snapshot()), Table.restore(parts)
    assert whole == appended == table
    ends = []
    for each in (table, whole, appended):
        rng, seen = Random(seed), []
        for _ in range(25):
            each = changed(each, rng)  # noqa: PLW2901
            seen.append((each.state, each.asked_at, each.held(0), each.log(0), each.standings))
        ends.append((seen, each.records))
    assert ends[0] == ends[1] == ends[2]


def test_held_answers_keep_their_order():
    table = table_at(LATER_POINTING + "0 point 1; * scatter 0 deer blue deer blue", rolls=False)
    table = table.play(1, "point 2").play(3, "point 2").play(2, "no-point")
    restored = Table.restore(table.snapshot()).play_chance("scatter 1 deer blue deer blue")
    assert to_json(restored.history[-2:]) == ["3 point 2", "2 no-point"]


def test_undo_meets_the_same_chance_after_a_restore_but_not_after_from_records():
    table = table_at(POINTING).play(0, "point 1")
    again = {Table.restore(table.snapshot()).undo().play(0, "point 1").history for _ in range(20)}
    assert again == {table.history}
    again = {Table.from_records(table.records).undo().play(0, "point 1").history for _ in range(20)}
    assert len(again) > 1


def test_what_is_appended_does_not_grow_with_the_game():
    table = table_at(POINTING)
    while table.moment < 1000:
        table = table.time_out()
    stored, table = Table.restore(table.snapshot()), played_on(table, 1)
    assert len(table.snapshot(since=stored)) < 200


def test_a_table_from_elsewhere_replaces_all_that_is_stored():
    one, other = Table("babakobuta", seed=1), Table("bakabakashika", seed=2)
    assert Table.restore(one.snapshot() + other.snapshot(since=one)) == other


def three_parts():
    tables = [Table("babakobuta", seed=1, names=["A", "B"])]
    tables += [played_on(tables[0], moves) for moves in (1, 2)]
    return [table.snapshot(since) for table, since in zip(tables, [None, *tables], strict=False)]


def test_a_cut_within_any_line_is_refused_and_says_what_is_left():
    text = "".join(three_parts())
    for length in range(len(text) - 1):
        if "\n" not in text[max(0, length - 1) : length + 1] or not length:
            with pytest.raises(SnapshotError, match=r"cut short|empty"):
                Table.restore(text[:length])
    with pytest.raises(SnapshotError, match=r"Line 3 .* The lines above it restore the table"):
        Table.restore(text[:-10])


def test_any_altered_character_is_refused():
    text = "".join(three_parts())
    for at, char in enumerate(text):
        if text[:at].endswith('snapshot":'):
            continue  # in format 1, the line would mean the same
        with pytest.raises(SnapshotError):
            Table.restore(text[:at] + ("1" if char != "1" else "0") + text[at + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda a, b, c: a + c, "Line 2 .* missing"),
        (lambda a, b, c: b, "Line 1 .* missing"),
        (lambda a, b, c: a.replace('"A"', '"Z"'), "altered"),
        (lambda a, b, c: a.replace('snapshot":2', 'snapshot":3'), "upgrade"),
        (lambda a, b, c: "game: babakobuta\n", "no snapshot"),
        (lambda a, b, c: "[" * 100_000, "no snapshot"),
        (lambda a, b, c: a + "x" * (MAX_LINE + 1), "32 MiB"),
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(SnapshotError, match=cause):
        Table.restore(text(*three_parts()))


def test_the_line_ends_of_another_system_do_no_harm():
    text = "".join(three_parts())
    assert Table.restore("\ufeff" + text.replace("\n", "\r\n")) == Table.restore(text.strip())


def test_a_store_may_space_and_order_the_json_in_its_own_way():
    parts = three_parts()
    backwards = [dict(reversed(json.loads(part).items())) for part in parts]
    rewritten = [json.dumps(part, separators=(" , ", " : ")) for part in backwards]
    assert Table.restore("\n".join(rewritten)) == Table.restore("".join(parts))


def test_a_line_of_the_largest_changes_is_read_across_many_windows():
    table = Table("bakabakashika", players=8, names=[chr(0x1F600 + n) * 200 for n in range(8)])
    for _ in range(7):
        table = table.forfeit(0).next_game()
    remarks = dict.fromkeys(REMARKS, "🐖" * MAX_REMARK)
    table = Table.from_records([evolve(record, **remarks) for record in table.records])
    assert len(table.snapshot()) > 2**19
    assert Table.restore(table.snapshot()) == table


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.name)
def test_format_1_opens_for_ever(path):
    """The record beside it is how it went on when it was made, with every seat timed out."""
    table = Table.restore(path.read_text(encoding="ascii"))
    for _ in range(12):
        table = table.next_game() if table.outcome else table.time_out()
    assert table.records == records.load(path.with_suffix(".txt"))
