"""What each release stored opens whole, with the options it was played with and the same chance.

`tests/tools/pin_release.py` made these files. Never make them again.
"""

import json
import shutil
from pathlib import Path

import pytest

from cardrules import Table, records
from cardrules._play_page.page import Page
from cardrules.rooms import Room
from cardrules.rooms._party_snapshots import restored_party
from tests.support.command import cardrules
from tests.tools.pin_release import described, opened, played_on

HERE = Path(__file__).parent
#: The first release had none of these options, and played as if each were off.
NOT_YET_INVENTED = {
    "babakobuta": {"dream_always_costs": False},
    "bakabakashika": {"scramble": False, "caller_may_misdeclare": False},
}


def stored(*patterns):
    paths = sorted(path for pattern in patterns for path in HERE.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


def expected(path, game):
    games = json.loads(path.with_name("expected.json").read_text("utf-8"))[path.name]
    return [each | {"options": NOT_YET_INVENTED[game] | each["options"]} for each in games]


@stored("*.txt", "*.jsonl", "*-page.json", "*.room", "*.party")
def test_it_plays_on_as_it_did_in_its_release(path):
    table = opened(path)
    assert described(played_on(table)) == expected(path, table.game.name)


@stored("*-record.txt", "*-just-dealt.txt")
def test_a_record_is_the_same_once_it_is_written_in_todays_format(path):
    match = records.load(path)
    assert records.loads(records.dumps(match)) == match


@stored("*.jsonl")
def test_a_snapshot_can_be_appended_to(path):
    text, table = path.read_text("ascii"), opened(path)
    for later in (played_on(table), table.undo().undo(), played_on(table.undo())):
        text += later.snapshot(since=table)
        table = later
        assert Table.restore(text) == Table.restore(later.snapshot()) == later


@stored("*.room")
def test_a_room_keeps_its_people_and_its_clock(path):
    room = Room.restore(path.read_text("ascii"), 0)
    first, second, *_ = room.news(0)["seats"]
    assert (first["away"], second["bot"]) == (True, True)
    assert room.table.outcome or 0 <= room.news(0)["left"] <= 30


@stored("*.party")
def test_a_party_s_guest_has_its_seat(path):
    news = restored_party(path.read_text("ascii"), 0).news("k" * 43, None, lang="en")
    assert (news["party"]["you"], news["view"]["seat"]) == ("花子", 0)


@stored("*-terminal.txt")
def test_a_terminals_save_goes_on_in_its_own_file_and_seat(path, tmp_path):
    [before] = records.load(path)
    copy = Path(shutil.copy(path, tmp_path))
    said = cardrules("play", "--resume", copy, typed="quit\n").stdout
    [after] = records.load(copy)
    assert "You (seat 1)" in said
    assert list(tmp_path.iterdir()) == [copy]
    assert (after.options, after.steps[: len(before.steps)]) == (before.options, before.steps)


@stored("*-page.json")
def test_the_play_page_takes_up_its_saved_game(path):
    saved = json.loads(path.read_text("utf-8"))
    request = {"op": "resume"} | {key: saved[key] for key in ("record", "difficulty", "timed")}
    reply = json.loads(Page("en")(json.dumps(request)))
    *_, before = records.loads(saved["record"])
    *_, after = records.loads(reply["saved"]["record"])
    assert (after.options, after.steps[: len(before.steps)]) == (before.options, before.steps)
