"""What format 2 adds, and files that need care."""

import shutil
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Narrator, RecordError, Table, UsageError, babakobuta, records
from cardrules._core import notation
from tests.support.command import cardrules

FIXTURES = Path(__file__).parent / "format-2"


def test_format_2_replays_for_ever():
    first, second = records.load(FIXTURES / "by-hand.txt")
    assert (first.date, first.event, first.place) == ("2026-12-25", "Open #3", "東京: 2F")
    assert first.note == "two\nlines"
    assert (first.outcome.ranks, second.outcome.ranks) == ((0, 1), (1, 0))
    assert (second.names, second.options.genius) == (("Taro", "花子"), 1)
    [record] = records.load(FIXTURES / "dream.txt")
    assert (record.options.dream_always_costs, len(record.steps), record.outcome) == (True, 6, None)


@given(st.text(st.characters(), max_size=30))
def test_any_remark_comes_back_as_it_was(text):
    record = records.Record(babakobuta.Options(), date=text, note=text)
    assert records.loads(records.dumps(record).encode()) == (record,)


def test_remarks_last_through_a_table_and_a_resumed_game(tmp_path):
    match = records.load(FIXTURES / "by-hand.txt")
    assert Table.restore(Table.from_records(match).snapshot()).records == match
    records.save(match, tmp_path / "match.txt")
    cardrules("play", "--resume", tmp_path / "match.txt", typed="y\nquit\n")
    assert records.load(tmp_path / "match.txt")[:2] == match


def test_a_misspelt_key_is_still_refused():
    with pytest.raises(RecordError, match="Did you mean 'place'"):
        records.loads("game: babakobuta\nplase: Tokyo")


def test_the_user_can_say_the_encoding(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes("game: babakobuta\nnames: ﾕｷ, B\n".encode("shift_jis"))
    assert records.load(path, encoding="shift_jis")[0].names == ("ﾕｷ", "B")
    assert "\\uff95\\uff77" in cardrules("replay", path, "--json", "--encoding", "cp932").stdout
    assert "ﾕｷ" in cardrules("play", "--resume", path, "--seat", 1, "--encoding", "cp932").stdout
    with pytest.raises(RecordError, match=":2: This is not text in ascii"):
        records.load(path, encoding="ascii")
    for wrong in ("klingon", "base64"):
        with pytest.raises(UsageError, match="Unknown encoding"):
            records.load(path, encoding=wrong)


def test_a_read_only_file_is_left_alone(tmp_path):
    path = Path(shutil.copy(FIXTURES / "dream.txt", tmp_path))
    records.save(match := records.load(path), path)
    path.chmod(0o444)
    with pytest.raises(RecordError, match="read-only"):
        records.save(Table("babakobuta").records, path)
    assert "dream-2.txt" in cardrules("play", "--resume", path).stdout
    assert records.load(path) == match


def test_no_long_run_of_combining_marks_is_normalised_at_once():
    """That takes quadratic time."""
    spy = mock.Mock(wraps=notation.unicodedata.normalize)
    with mock.patch.object(notation.unicodedata, "normalize", spy), pytest.raises(RecordError):
        records.loads("game: babakobuta\n" + "\u0315\u0300" * 9000 + ": 1")
    assert max(len(call.args[1]) for call in spy.call_args_list) == 100


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "記録が空"),
        ("game: babakobuta\nnames: A", "席は2つですが"),
        ("game: babakobuta\nsecret_swich: yes", "'secret_switch' の間違いでは"),
        ("game: bakabakashika\nplayers: 9", ":2: players は2から8までの整数"),
        ("game: babakobuta\n0 drew 1", "'drew' という手はありません"),
        (
            "game: babakobuta\n0 draw 1",
            "席0の番ではありません。抽選 'wolves' を待っています。 [turn.not-yours]",
        ),
    ],
)
def test_a_records_error_can_be_told_in_japanese(text, says):
    with pytest.raises(RecordError) as error:
        records.loads(text)
    assert says in Narrator("babakobuta", "ja").refusal(error.value)
    assert Narrator("babakobuta").refusal(error.value) == str(error.value)
