import os
import re
import shlex
import signal

import pytest

from cardrules import records
from cardrules._cli import main
from cardrules_spec.babakobuta.run_ups import ROUTED, START
from tests.support.command import cardrules, interruptible
from tests.support.playing import table_at

SAVED = records.dumps(table_at(START).records)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(SAVED, newline="\n")
    return path


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_match_played_from_the_menus(game, lang, tmp_path, monkeypatch, capsys):
    another = iter("yn")

    def person(prompt):
        moves = re.findall(r"^  ([a-z-]+(?: \w+)*)", capsys.readouterr().out.split("|")[-1], re.M)
        if "[y/n]" in prompt:
            return next(another)
        assert len(moves) > 1 or moves[0].startswith(("set", "peek", "take")), "a forced answer"
        return moves[0]

    monkeypatch.setattr("builtins.input", person)
    path = tmp_path / "match.txt"
    assert main(["play", game.name, "--seed", "1", "--lang", lang, "--save", str(path)]) == 0
    assert [game.outcome(each.last_state()) is not None for each in records.load(path)] == [
        True
    ] * 2


def test_only_what_the_seat_may_see_is_shown(saved, tmp_path):
    twin = tmp_path / "twin.txt"
    twin.write_text(SAVED.replace("straw wood swap dream brick", "dream swap wood straw brick"))
    shown = [
        cardrules("play", "--resume", path).stdout.split("Saved.")[0] for path in (saved, twin)
    ]
    assert shown[0] == shown[1]
    assert "[3 dream] [2 swap] [1 straw] [0 brick]" in shown[0]


def test_a_refusal_is_explained_and_costs_nothing(saved):
    typed = "9\nrules trade.choice\ndrwa 0\n1 draw 0\n* blind straw\nrules nonsense\nblind\nquit\n"
    said = cardrules("play", "--resume", saved, typed=typed).stdout
    for expected in (
        "no outward card at 9. (rules trade.choice)",
        "The drawer may take any card of",
        "Did you mean 'draw'",
        "may not act for seat 1",
        "may not act for chance",
        "Unknown clause",
    ):
        assert expected in said
    assert saved.read_text().startswith(SAVED + "0 draw blind\n")


def test_a_resumed_game_keeps_its_comments(saved):
    saved.write_text(f"{SAVED}# my notes\n")
    for _ in range(2):
        cardrules("play", "--resume", saved, typed="0\n")
    assert saved.read_text().startswith(f"{SAVED}# my notes\n0 draw 0\n")
    assert saved.read_text().count("# played with") == 1


def test_no_file_of_the_users_is_overwritten(saved):
    saved.write_text(f"#my notes\n{SAVED}")
    said = cardrules("play", "--resume", saved, typed=f"0\nsave {saved}\n").stdout
    assert "exists already" in said
    assert cardrules("play", "babakobuta", "--save", saved).returncode == 2
    assert saved.read_text() == f"#my notes\n{SAVED}"
    assert "0 draw 0" in saved.with_stem("game-2").read_text()


def test_saving_on_request(tmp_path):
    assert "babakobuta.txt" in cardrules("play", "babakobuta", typed="save\n", cwd=tmp_path).stdout
    assert records.load(tmp_path / "babakobuta.txt")[0].steps


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_a_saved_game(saved):
    with interruptible("play", "--resume", saved) as process:
        while process.stdout.read(1) not in (b">", b""):
            pass
        process.send_signal(signal.SIGINT)
        said, complaint = process.communicate(timeout=60)
    assert (process.returncode, complaint.strip()) == (130, b"")
    assert b"--resume" in said
    assert saved.read_text() == SAVED + "# played with --seat 0 --difficulty normal\n"


def test_a_hint_gives_the_odds_and_each_moves_score(saved):
    said = cardrules("play", "--resume", saved, typed="hint\n").stdout
    # Unseen: two straws, two woods, a swap and a dream.
    assert "outward 0,1,2,3: straw 33%, wood 33%, dream 17%, swap 17%" in said
    assert "Wolves 0,1,2,3,4,5,6: rest 43%" in said
    assert len(re.findall(r"  0\.\d\d  Draw", said)) == 5


def test_resuming_by_the_printed_command_keeps_the_seat(tmp_path):
    first = ["play", "babakobuta", "--seat", 1, "--difficulty", "easy", "--lang", "ja"]
    said = cardrules(*first, typed="save my game.txt\n", cwd=tmp_path).stdout
    saved = (tmp_path / "my game.txt").read_text()
    _, *command = shlex.split(said.rpartition(": ")[2])
    assert "あなた（席1）" in cardrules(*command, cwd=tmp_path).stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == [saved]


def test_a_finished_game_can_still_be_saved(saved, tmp_path):
    saved.write_text("\n".join(["game: babakobuta", *ROUTED.steps]))
    cardrules("play", "--resume", saved, typed="what?\nsave won.txt\nn\n", cwd=tmp_path)
    assert len(records.load(tmp_path / "won.txt")[0].steps) == len(ROUTED.steps)


def test_half_an_answer_is_not_taken_for_a_verb(saved):
    saved.write_text(SAVED + "0 draw 0\n1 draw 1\n1 set wood wood\n")
    said = cardrules("play", "--resume", saved, typed="brick\n").stdout
    assert "'set' takes 2 more word(s), not 1" in said
