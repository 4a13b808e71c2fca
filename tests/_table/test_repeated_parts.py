"""A store may write a part twice, or late. The text must still give the latest table."""

import tracemalloc
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import SnapshotError, Table
from cardrules._table import restoring
from cardrules._table.snapshot_lines import TABLE, lines_of

START = Table("bakabakashika", players=2, seed=1)


def parts_of(tables):
    return [tables[0].snapshot(), *(new.snapshot(since=old) for old, new in pairwise(tables))]


def timed_out(count):
    tables = [START]
    for _ in range(count):
        tables.append(tables[-1].time_out())
    return tables


@given(st.lists(st.sampled_from(["time_out", "undo"]), min_size=2, max_size=8), st.data())
def test_a_part_that_is_written_again_at_once_changes_nothing(moves, data):
    tables = timed_out(4)[-1:]
    for move in moves:
        tables.append(getattr(tables[-1], move)() if tables[-1].moment > 2 else tables[-1])
    text = "".join(part * data.draw(st.integers(1, 3)) for part in parts_of(tables))
    assert Table.restore(text) == tables[-1]


@pytest.mark.parametrize("again", [1, 2, 3])
def test_an_earlier_part_that_comes_again_is_passed_over(again):
    tables = timed_out(4)
    parts = parts_of(tables)
    assert Table.restore("".join([*parts[:4], parts[again], parts[4]])) == tables[4]
    assert Table.restore("".join([*parts, parts[again]])) == tables[4]


def test_an_undo_that_comes_again_does_not_undo_later_play():
    a, b = timed_out(1)
    c = a.forfeit(0)
    parts = parts_of([a, b, a, c])
    assert Table.restore("".join([*parts, parts[2]])) == c


def test_a_whole_snapshot_that_comes_again_is_refused_with_its_line():
    parts = parts_of(timed_out(2))
    with pytest.raises(SnapshotError, match=r"Line 4.*repeats"):
        Table.restore("".join([*parts, parts[0]]))


def test_a_release_s_parts_may_be_repeated_too():
    texts = [
        path.read_text()
        for path in Path("tests/stored/749c712").rglob("*")
        if path.suffix != ".sql" and path.is_file() and b'"keep":0' in path.read_bytes()[:60]
    ]
    appended = [text for text in texts if text.count("\n") > 3]
    assert appended
    for text in appended:
        assert Table.restore(text + text.splitlines()[1]) == Table.restore(text)


def test_the_limit_is_on_a_line_and_not_on_the_text():
    tables = timed_out(20)
    parts = parts_of(tables)
    longest = max(map(len, parts))
    assert (
        restoring.read(lines_of("".join(parts), [TABLE], longest)).node.moment == tables[-1].moment
    )
    with pytest.raises(SnapshotError, match="at most"):
        restoring.read(lines_of("".join(parts), [TABLE], longest - 2))


@pytest.mark.parametrize(
    "form",
    [
        "[%s[]]",
        '{"cardrules-snapshot":2,"keep":0,"key":null,"changes":[%s[]],"check":""}',
        '{"cardrules-snapshot":2,"keep":0,"key":[%s[]],"changes":[],"check":""}',
        '{"cardrules-snapshot":2,"keep":0,"key":null,"changes":[["held",%s[]]],"check":""}',
    ],
)
def test_junk_is_refused_in_little_more_memory_than_it_fills(form):
    junk = form % ("[]," * 10**6)
    tracemalloc.start()
    with pytest.raises(SnapshotError):
        Table.restore(junk)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * len(junk)
