"""A record from one seat holds exactly that seat's log."""

import json
from random import Random
from unittest import mock

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import GAMES, bots, records, testing
from cardrules._core.knowledge import CheckedKnowledge
from cardrules.records import RecordError, SeatRecord
from cardrules.records._seat_record import playable
from cardrules.testing._random_games import play_scenario
from cardrules.testing.games import scenarios_of
from tests.support.command import cardrules


@st.composite
def seen_games(draw, name):
    options = draw(testing.options(name))
    rng = Random(draw(st.integers(0, 2**32)))
    scenario = rng.choice(
        [scenario for scenario in scenarios_of(GAMES[name]).scenarios if scenario.suits(options)]
    )
    record = play_scenario(options, scenario, rng, rng.choice([None, None, "position", "forfeit"]))
    if rng.random() < 0.4:
        record = evolve(record, steps=record.steps[: rng.randrange(len(record.steps))])
    return record, rng.randrange(options.players)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=settings().max_examples * 2)
@given(data=st.data())
def test_the_log_comes_back_and_nothing_else_goes_in(name, data):
    record, seat = data.draw(seen_games(name))
    seen = SeatRecord.of(record, seat)
    text = records.dumps(seen)
    assert records.loads_seen(text) == (seen,), text
    assert seen.view == record.game.view(record.last_state(), seat)
    assert records.dumps(SeatRecord.of(seen.sample(Random(1)), seat)) == text
    untidy = text.upper().replace(" ", "\u3000 ").replace("\n", " \r\n")
    assert records.loads_seen(untidy) == (seen,)
    # `seat:` is a line more, and so is a mark that the record stops before an unseen step.
    assert text.count("\n") <= records.dumps(record).count("\n") + 1 + ("* before" in text) * 2


def test_the_commands_give_what_they_give_for_the_whole_record(game, tmp_path):
    [record] = records.load(f"docs/{game.name}/game.txt")
    stop = max(at for at, step in enumerate(record.steps) if step.seat == 1)
    records.save(evolve(record, steps=record.steps[:stop]), whole := tmp_path / "whole.txt")
    (seen := tmp_path / "seen.txt").write_text(
        cardrules("replay", whole, "--seat", 1, "--record").stdout
    )
    for command in (["replay", "--json"], ["hint"], ["hint", "--json"], ["review", "--json"]):
        ours, theirs = cardrules(*command, seen), cardrules(*command, whole, "--seat", 1)
        assert (ours.returncode, ours.stdout) == (0, theirs.stdout)
    assert json.loads(ours.stdout)["games"][0]["choices"]
    assert bots.review(records.load_seen(seen)[0]) == bots.review(records.load(whole)[0], 1)
    assert cardrules("replay", seen, "--seat", 0).returncode == 2
    with pytest.raises(RecordError, match="one seat"):
        records.load(seen)


def test_a_record_that_is_read_draws_only_one_whole_game(game):
    [record] = records.load(f"docs/{game.name}/game.txt")
    text = records.dumps(SeatRecord.of(record, 1))
    history = CheckedKnowledge.history
    with mock.patch.object(CheckedKnowledge, "history", autospec=True, side_effect=history) as spy:
        [seen] = records.loads_seen(text)
        whole = playable(seen)
        assert seen.view == game.view(record.last_state(), 1)
    assert spy.call_count == 1
    assert whole == seen.sample(Random(0))
    assert len(playable(evolve(seen, log=seen.log[:4])).steps) == 4


DEER = "game: bakabakashika\nnames: Ann, Bo\nseat: Ann\n"
DEER += "* deal Bo red deer red deer blue\n* first Ann\n"
PIGS = "game: babakobuta\nseat: 0\n* deal 0 brick wood, 1 brick straw swap swap\n* first 0\n"
DAY = PIGS + "0 draw 1\n1 draw 0\n1 set 1 2\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (DEER.replace("blue", "red"), 4, "3 of 'red', and the game has only 2"),
        (DEER + "Ann call umashi\nAnn flip 0 red\nBo flip 0\nBo call umashi", 7, "3 of 'red'"),
        (DEER + "Ann call umashi\nAnn flip 0\nBo flip 0", 7, "Add the face"),
        (DEER + "Ann call umashi\nBo flip ?\nAnn flip 0 blue", 7, "in place of '?'"),
        (
            DEER + "Ann call umashi\nAnn flip 0 blue\nBo flip 0\nBo call umashi",
            9,
            "[call.no-second-umashi]",
        ),
        (
            DEER + "Ann call umashi\nAnn flip 0 blue\nBo flip 0\nBo declare",
            9,
            "[declare.needs-pattern]",
        ),
        (
            DEER + "Ann call shikashi\nAnn discard 0\nBo discard 0\nBo point Ann",
            9,
            "'right' or 'wrong'",
        ),
        (
            DEER + "Ann call shikashi\nAnn discard 0\nBo discard 4\nBo take 3 deer",
            9,
            "cannot be 'deer'",
        ),
        (DAY + "0 set wood 0", 8, "turned out to be"),
        (DAY + "0 set wood 0, brick, rest 0", 8, "cannot be 'brick'"),
        (PIGS + "0 draw 1\n1 draw 0\n1 set brick 0\n0 set wood straw", 7, "No deal explains"),
        (PIGS + "0 draw 7", 5, "[trade.choice]"),
    ],
)
def test_it_referees(text, line, cause):
    with pytest.raises(RecordError) as error:
        records.loads_seen(text)
    assert (error.value.line, cause in str(error.value)) == (line, True), str(error.value)


def test_it_may_be_in_japanese():
    japanese = (
        "game: ばかばかしか\nnames: 花子、太郎\nseat: 花子\n"
        "＊　配る　太郎　赤　鹿　赤　鹿　青\n＊　親　花子\n"
        "花子　コール　うまし～\n花子　裏返す　０　青\n太郎：裏返す　０\n太郎　パス"
    )
    english = DEER + "Ann call umashi\nAnn flip 0 blue\nBo flip 0\nBo no-declare"
    assert records.loads_seen(japanese)[0].log == records.loads_seen(english)[0].log


def test_what_a_newcomer_typed():
    text = "game: バカバカシカ\nnames: 花子、太郎\nseat: 花子\n＊配る　太郎　赤　鹿　赤　鹿　青"
    assert records.loads_seen(text)[0].log == records.loads_seen(DEER)[0].log[:1]
    with pytest.raises(RecordError, match="whom its arrow points at"):
        records.loads_seen(DAY + "0 set wood 0, straw, middle ?")
