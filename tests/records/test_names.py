"""A name means one player, wherever it is typed and whatever else it might mean."""

import os
import re
import subprocess
from random import Random

import pytest
from attrs import evolve

from cardrules import GAMES, Table, records
from cardrules.records import RecordError, SeatRecord
from cardrules.testing._random_games import play_scenario
from cardrules.testing.games import scenarios_of
from tests.support.command import COMMAND, cardrules

#: Where a seat's number stands in what we write. Each pattern's group holds one or more.
SEATS = [
    r"^(\d)",
    r"(?:point|first|forfeit|scatter|shuffle|\* draw|hand|caller) (\d)",
    r"(?:recall|out|no-deer|arrows)((?: \d)+)",
]
IN_A_SEATS_RECORD = [r"(?:deal|,) (\d) [a-z]", r", (?:youngest|middle|eldest|rest|typhoon) (\d)"]


def with_names(line, names, patterns):
    spans = [found.span(1) for pattern in patterns for found in re.finditer(pattern, line)]

    def name(digit):
        is_a_seat = any(start <= digit.start() < end for start, end in spans)
        return names[int(digit[0])] if is_a_seat else digit[0]

    return re.sub(r"\d", name, line)


def test_a_player_may_be_called_by_any_of_the_game_s_words(game):
    rng = Random(0)
    used = set()
    for _ in range(150):
        options = rng.choice(game.rules.every_option)
        scenario = rng.choice(
            [scenario for scenario in scenarios_of(game).scenarios if scenario.suits(options)]
        )
        record = play_scenario(options, scenario, rng, rng.choice([None, "position", "forfeit"]))
        whole = records.dumps(record)
        words = {*re.findall(r"[a-z][a-z-]+", whole.partition("\n\n")[2]), "pass", "right", "day"}
        words |= {*rng.sample(sorted(game.rules.notation.japanese), 4), "Bo Peep"}
        words -= {"result", "seat", "game"}
        names = [word.title() for word in rng.sample(sorted(words), options.players)]
        used |= {*names}
        record = evolve(record, names=names)
        seen = SeatRecord.of(record, rng.randrange(options.players))
        for value, read, patterns in (
            (record, records.loads, SEATS),
            (seen, records.loads_seen, SEATS + IN_A_SEATS_RECORD),
        ):
            header, _, steps = records.dumps(value).partition("\n\n")
            lines = [with_names(line, names, patterns) for line in steps.splitlines()]
            assert read("\n".join([header, *lines])) == (value,), lines
    assert used > ({"Red", "Deer"} if game is GAMES["bakabakashika"] else {"Rest", "Wood"})


@pytest.fixture
def called(tmp_path):
    def save(*names, then=None):
        table = Table("babakobuta", names=names, seed=1)
        if then:
            table = table.forfeit(0).next_game(names=then)
        records.save(table.records, tmp_path / "game.txt")
        return tmp_path / "game.txt"

    return save


def name_behind(path, who):
    done = cardrules("replay", path, "--seat", who, "--record")
    if done.returncode:
        assert not done.stdout
        return done.stderr
    [name] = {seen.header.names[seen.seat] for seen in records.loads_seen(done.stdout)}
    return name


@pytest.mark.parametrize(
    ("who", "name"), [("0", "1"), ("2", "2"), ('"1"', "1"), ('"2"', "2"), ("1", None), ("１", None)]
)
def test_a_number_that_is_another_seat_s_name_is_refused(called, who, name):
    found = name_behind(called("1", "2"), who)
    assert found == name if name else "double quotes" in found


def test_so_is_one_that_is_the_name_of_a_later_game_s_player(called):
    assert "double quotes" in name_behind(called("Ann", "Bo", then=["0", "Bo"]), "0")
    assert name_behind(called("0", "1"), "1") == "1"


def test_case_matters_only_where_two_players_differ_in_nothing_else(called):
    assert name_behind(called("Ann", "Ｂｏ  Peep"), "bo peep") == "Ｂｏ  Peep"
    path = called("Ann", "Bo", then=["ANN", "Bo"])
    assert (name_behind(path, "ANN"), "Two seats" in name_behind(path, "ann")) == ("ANN", True)


HEADER = "game: babakobuta\nnames: 1, 2\n"


def test_the_header_s_seat_is_read_in_the_same_way():
    assert records.loads_seen(HEADER + 'seat: "1"')[0].seat == 0
    assert records.loads_seen(HEADER + "seat: 2")[0].seat == 1
    assert records.loads_seen(HEADER + "seat: 1\nformat: 3")[0].seat == 1
    with pytest.raises(RecordError, match=r":3: .*double quotes"):
        records.loads_seen(HEADER + "seat: 1")


def test_steps_that_may_start_with_names_or_with_seats_are_refused():
    table = Table("babakobuta", names=["1", "2"], chance=["* first 1"]).play(1, "draw 0")
    text = records.dumps(table.records)
    assert records.loads(text) == table.records
    by_hand = text.replace("format: 3\n", "")
    with pytest.raises(RecordError, match="1 is a player's name"):
        records.loads(by_hand)
    assert records.loads(by_hand + "0 draw 0")[0].steps[:-1] == table.history


GAME = "game: bakabakashika\nnames: Ann, Bo\nseat: Ann\n"
GAME += "* deal Bo blue deer red deer blue\n* first Bo\n"


@pytest.mark.parametrize("typo", ["Bo cal umashi", "Boo cal umashi", "Bocall umashi", "Bo"])
@pytest.mark.parametrize("gaps", [("", "\n"), ("\n", "")])
def test_a_mistyped_last_line_is_not_taken_for_the_next_game_s_title(typo, gaps):
    with pytest.raises(RecordError, match="not over") as error:
        records.loads_seen(f"{GAME}{gaps[0]}{typo}\n{gaps[1]}{GAME}")
    assert error.value.line == 6 + len(gaps[0])


def test_a_title_after_a_game_that_is_over_may_start_with_a_name():
    _, second = records.loads_seen(f"{GAME}* forfeit Bo\n\nBo wants revenge\n{GAME}")
    assert second.header.comments[0].text == "Bo wants revenge"


@pytest.mark.parametrize("code_page", ["cp932", "cp1252"])
def test_a_record_that_is_sent_to_a_file_is_utf_8(called, code_page):
    command = [*COMMAND, "replay", called("花子", "Zoë"), "--seat", "0", "--record"]
    written = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": code_page})
    assert records.loads_seen(written)[0].header.names == ("花子", "Zoë")
