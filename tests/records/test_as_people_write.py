"""A record takes what people did, as they would write it."""

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from cardrules import GAMES, records, testing
from cardrules._core.actions import declines
from cardrules.records import Comment, RecordError
from tests.support.command import cardrules

DEAL = "* deal blue deer red deer blue  deer blue deer blue red  blue deer\n"
START = f"game: bakabakashika\nnames: Ann, Bo Peep\n{DEAL}* first 0\n"
SCRAMBLE = START + "0 call shikashi\n0 discard 4\n1 discard 4\n"


def one(text):
    [record] = records.loads(text)
    return record


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_silences_may_be_left_out(name, data):
    record = data.draw(testing.histories(name))
    said = [at for at, step in enumerate(record.steps, 1) if not declines(step)]
    record = evolve(record, steps=record.steps[: max(said, default=0)])
    lines = [line for line in records.dumps(record).splitlines() if " no-" not in line]
    read = one("\n".join(lines))
    assert [s for s in read.steps if not declines(s)] == [
        s for s in record.steps if not declines(s)
    ]
    assert read.outcome == record.outcome


@pytest.mark.parametrize("before", ["1 take 0", "1 take 0\n0 take 1\n0 no-declare\n1 no-declare"])
def test_a_late_point_does_nothing_and_is_kept_as_a_comment(before):
    record = one(f"{SCRAMBLE}{before}\n0 point 1")
    assert record == one(SCRAMBLE + before)
    assert [comment.text for comment in record.comments] == ["(0 point 1)"]


@pytest.mark.parametrize("line", ["Ann point Bo Peep", "ann: point  BO PEEP", "0: point 1"])
def test_a_name_may_stand_for_a_seat(line):
    assert one(SCRAMBLE + line) == one(SCRAMBLE + "0 point 1")


def test_a_name_may_be_one_of_the_game_s_words():
    text = SCRAMBLE.replace("Ann, Bo Peep", "Red, Blue") + "Red point Blue"
    assert one(text).steps == one(SCRAMBLE + "0 point 1").steps


def test_a_declaration_after_the_next_call_is_told_where_to_go():
    text = (
        "game: bakabakashika\n* position hand 0 deer blue deer blue red, hand 1 blue-in deer red "
        "deer deer, field blue blue, caller 0\n0 call umashi\n0 flip 0\n1 flip 2\n1 call shikashi\n"
    )
    with pytest.raises(RecordError, match=r"before line 6.* write it above"):
        one(text + "1 declare")


def test_players_follow_from_the_deal():
    assert one(f"game: bakabakashika\n{DEAL}").options.players == 2


@pytest.mark.parametrize(
    "title", ["Round 1: Friday", "Friday night", "Game 2: the rematch", "第1局：金曜"]
)
def test_a_title_is_kept(title):
    assert one(f"{title}\n{START}").comments == (Comment(0, title),)
    match = records.loads(f"{START}* forfeit 0\n\n{title}\n{START}")
    assert match[1].comments == (Comment(0, title),)


@pytest.mark.parametrize(
    "text", [f"scrambel: off\n{START}", START.replace("names", "colour: 3\nnames")]
)
def test_a_misspelt_option_is_refused(text):
    with pytest.raises(RecordError, match="Unknown key"):
        one(text)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("花子, Player #2", ("花子", "Player #2")),
        ("“Smith, J”, Bo  # cousins", ("Smith, J", "Bo")),
        ('"A #b", C#', ("A #b", "C#")),
    ],
)
def test_names_are_what_was_meant(typed, names):
    record = one(f"game: babakobuta\nnames: {typed}")
    assert record.names == one(records.dumps(record)).names == names


@pytest.mark.parametrize("end", "\u2028\u2029\x85\v\f\r")
def test_a_comment_ends_where_its_line_does(end):
    assert one(f"{START}# aha{end}0 call umashi").steps[-1].verb == "call"


def test_comments_stay_with_their_steps(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(f"# at Bo's\n{START}0 call umashi # bold\n# \x1b[2J second thoughts\n0 flip 0")
    records.save(records.load(path), path)
    assert "0 call umashi  # bold\n# \\x1b[2J second thoughts\n0 flip 0\n" in path.read_text()
    assert [comment.step for comment in records.load(path)[0].comments] == [0, 3, 3]
    assert "# bold" in cardrules("replay", path).stdout
    assert "bold" not in cardrules("replay", path, "--seat", 0).stdout
