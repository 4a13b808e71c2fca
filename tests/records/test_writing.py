import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import IllegalAction, RecordError, Table, UsageError, babakobuta, records
from cardrules.records import Record
from tests.support.playing import played_on, steered_games

NAMES = st.text(
    st.characters() | st.sampled_from('#＃,、"\\ \n\r\x1b\u2028'), min_size=1, max_size=200
)


def test_any_game_reads_back_the_same(game):
    for options, steps in steered_games(game, 20, limit=150):
        record = Record(options, tuple(action for _, action, _ in steps))
        assert records.loads(records.dumps(record)) == (record,)


@given(st.lists(NAMES, min_size=2, max_size=2))
def test_any_name_stays_text(names):
    record = Record(babakobuta.Options(), names=names)
    text = records.dumps(record)
    assert records.loads(text.encode()) == (record,)
    assert len(text.splitlines()) == 6
    assert "#" not in text
    assert "\x1b" not in text


def test_a_match_is_saved_and_taken_up_again(game, tmp_path):
    table = played_on(played_on(Table(game, seed=1)).next_game(), 3)
    records.save(table.records, tmp_path / "match.txt")
    assert Table.from_records(records.load(tmp_path / "match.txt"), seed=1) == table
    assert os.listdir(tmp_path) == ["match.txt"]


def test_what_could_not_be_read_is_not_written():
    options = babakobuta.Options()
    with pytest.raises(IllegalAction):
        records.dumps(Record(options, (babakobuta.parse("0 swap"),)))
    with pytest.raises(UsageError, match="not over"):
        records.dumps([Record(options), Record(options)])
    for nothing in ([], "game: babakobuta", None):
        with pytest.raises(UsageError, match="one Record or more"):
            records.dumps(nothing)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RecordError, match="No space left"):
        records.save(Record(babakobuta.Options()), path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["game.txt"])


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_a_files_mode(tmp_path):
    path, link = tmp_path / "game.txt", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    records.save(Record(babakobuta.Options()), link)
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, path.read_text()) == (
        0o600,
        records.dumps(Record(babakobuta.Options())),
    )
    with pytest.raises(RecordError, match="not an ordinary file"):
        records.save(Record(babakobuta.Options()), tmp_path)
