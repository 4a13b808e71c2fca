import contextlib
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules._cli import main
from cardrules_spec import RULEBOOKS
from tests.support.command import COMMAND, cardrules

FIXTURES = Path(__file__).parents[1] / "records" / "format-1"


def test_the_demo_plays_both_games_to_their_end():
    done = cardrules("demo")
    assert done.returncode == 0
    babakobuta, bakabakashika = done.stdout.split("== Bakabakashika ==")
    assert "The game is over" in babakobuta
    assert "The genius" in bakabakashika


def test_a_seed_gives_the_same_demo_in_any_process(game):
    runs = [("1", 5), ("2", 5), ("1", 6)]
    one, same, other = (
        cardrules("demo", game.name, "--seed", seed, PYTHONHASHSEED=salt).stdout
        for salt, seed in runs
    )
    assert one == same != other


@pytest.mark.parametrize("encoding", ["ascii", "cp932"])
def test_a_terminal_that_is_not_utf_8(encoding):
    done = cardrules("--lang", "ja", "demo", "babakobuta", "--seed", 1, PYTHONIOENCODING=encoding)
    assert (done.returncode, bool(done.stderr)) == (0, encoding == "ascii")


@pytest.mark.skipif(os.name != "posix", reason="needs a pipe")
def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "rules", "babakobuta"], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["--version"], 0, "cardrules 0."),
        (["play", "--help"], 0, "--one-winner-per-call"),
        ([], 2, "COMMAND"),
        (["demo", "chess"], 2, "invalid choice"),
        (["demo", "babakobuta", "--bomb"], 2, "not an option of babakobuta"),
        (["demo", "bakabakashika", "--players", 9], 2, "from 2 to 8"),
        (["play"], 2, "Name a game"),
        (["play", "babakobuta", "--seat", 2], 2, "--seat must be"),
        (["rules", "babakobuta", "wolf.atack"], 2, "Did you mean 'wolf.attack'"),
        (["rules", "babakobuta", "trade"], 0, "trade.inward"),
        (["demo", "babakobuta", "--players", 2], 0, "The game is over"),
        (["rules", "babakobuta", "end.draw"], 0, "Other readings"),
        (["replay", "missing.txt"], 1, "missing.txt: Cannot read it"),
        (["replay", FIXTURES / "by-hand.txt", "--seat", 2], 2, "--seat must be"),
        (["replay", FIXTURES / "by-hand.txt", "--lang", "ja"], 0, "天才は席0"),
        (["replay", FIXTURES / "match-in-progress.txt"], 0, "stops here"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_exit_codes_and_messages(arguments, code, said):
    done = cardrules(*arguments)
    assert done.returncode == code
    assert said in (done.stderr if code else done.stdout)


def test_rules_lists_every_clause(game):
    starts = {line.split(" ")[0] for line in cardrules("rules", game.name).stdout.splitlines()}
    assert starts >= set(RULEBOOKS[game.name].clauses)


def test_replay_names_the_line_and_clause_of_an_illegal_step():
    done = cardrules("replay", "-", typed="game: babakobuta\n\n0 swap\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "<stdin>:3:" in done.stderr
    assert "[turn.not-yours]" in done.stderr


def test_replay_for_one_seat_keeps_the_secrets():
    def replay(*more):
        return cardrules("replay", FIXTURES / "by-hand.txt", *more).stdout

    [everything] = json.loads(replay("--json"))["games"]
    [seat] = json.loads(replay("--json", "--seat", 1))["games"]
    assert everything["steps"][-1] == "* scatter 0 red deer deer blue"
    assert everything["outcome"] == seat["outcome"]
    assert "steps" not in seat
    assert seat["view"]["hands"][1]["outward"] == [None] * 4
    own_backs = "[4 red] [3 blue] [2 deer] [1 blue] [0 deer]"
    assert own_backs in replay()
    assert own_backs not in replay("--seat", 1)


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        ("play chess", ""),
        ("play", ""),
        ("replay", ""),
        ("demo --players 3", ""),
        ("play babakobuta --players 3", ""),
        ("play bakabakashika --players x", ""),
        ("play bakabakashika --players 9", ""),
        ("play bakabakashika --seat 4", ""),
        ("play bakabakashika --position nonsense", ""),
        ("play babakobuta --quickly", ""),
        ("rules babakobuta wolf.atack", ""),
        ("replay missing.txt", ""),
        ("replay -", "game: babakobuta\n* wolves rest"),
    ],
)
def test_a_players_mistake_is_told_in_japanese(arguments, typed, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    with contextlib.suppress(SystemExit):
        main([*arguments.split(), "--lang", "ja"])
    last = capsys.readouterr().err.splitlines()[-1].split(": ", 1)[1]
    assert last.endswith(("。", "？"))
    assert not re.search(r"[A-Za-z]+ [a-z]+ [a-z]+", last)


def test_a_console_without_japanese_gets_one_hint():
    done = cardrules("rules", "babakobuta", "--lang", "ja", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr.count("PYTHONIOENCODING=utf-8")) == (0, 1)
    assert cardrules("demo", "babakobuta", PYTHONIOENCODING="cp1252").stderr == ""
