"""`--seat` follows a player, and lines fit the terminal."""

import json

import pytest
from wcwidth import wcswidth

from cardrules import Table, bots, records, to_json
from tests.support.command import cardrules


@pytest.fixture
def match(tmp_path):
    players = {seat: bots.create("random") for seat in (0, 1)}
    table = bots.let_play(Table("babakobuta", names=["Ann", "Zoé"]), players)
    table = bots.let_play(table.next_game(names=["Zoé", "Ann"]), players)
    table = bots.let_play(table.next_game(names=["Ann", "Cy"]), players)
    records.save(table.records, path := tmp_path / "match.txt")
    return table, path


@pytest.mark.parametrize("who", ["1", "Zoé", "Zoe\u0301"])
def test_a_seat_follows_its_player(match, who):
    table, path = match
    games = json.loads(cardrules("replay", path, "--seat", who, "--json").stdout)["games"]
    assert [game["view"]["seat"] for game in games] == [1, 0, None]
    assert games[2]["view"] == to_json(table.view(None))
    games = json.loads(cardrules("review", path, "--seat", who, "--json").stdout)["games"]
    assert [{each["played"][0] for each in game["choices"]} for game in games] == [
        {"1"},
        {"0"},
        set(),
    ]


def test_an_unknown_name_is_refused(match):
    done = cardrules("review", match[1], "--seat", "Anne")
    assert (done.returncode, "Did you mean 'Ann'" in done.stderr) == (2, True)


@pytest.mark.parametrize("columns", [40, 80])
@pytest.mark.parametrize(
    "command",
    [
        "demo bakabakashika --players 8 --seed 1",
        "demo babakobuta --seed 1 --lang ja",
        "play bakabakashika --players 8 --seed 1",
        "review docs/babakobuta/game.txt --seat 0",
    ],
)
def test_lines_fit_the_terminal(command, columns):
    lines = cardrules(*command.split(), typed="hint\n", COLUMNS=str(columns)).stdout.splitlines()
    assert len(lines) > 5
    assert [line for line in lines if wcswidth(line) >= columns and "> " not in line] == []
