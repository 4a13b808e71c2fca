"""The scramble, in the layers above the rules."""

import pickle
from random import Random

import pytest

from cardrules import IllegalAction, Table, records, to_json
from cardrules.bots import create
from cardrules.simulation import simulate
from cardrules_spec.bakabakashika.run_ups import POINTING, SCRAMBLING
from tests.support.command import cardrules
from tests.support.playing import table_at

STOPPED = SCRAMBLING + "0 point 2"  # seat 2 may retort


def refused(table, seat, step, **keywords):
    with pytest.raises(IllegalAction) as error:
        table.play(seat, step, **keywords)
    return error.value.clause


def test_held_steps_are_played_once_each_in_the_order_in_which_they_came():
    table = table_at(STOPPED).play(1, "take 0").play(0, "take 1")
    assert pickle.loads(pickle.dumps(table)) == table
    table = table.play(2, "no-retort")
    assert to_json(table.history[-3:]) == ["2 no-retort", "1 take 0", "0 take 1"]
    assert (table.held(0), table.held(1), table.turn.seats) == (None, None, (0, 1, 2))


@pytest.mark.parametrize("second", ["take 0", "point 1"], ids=["illegal", "late"])
def test_a_held_step_lapses_if_an_earlier_one_spoils_it(second):
    table = table_at(STOPPED).play(1, "take 0").play(0, second).play(2, "no-retort")
    assert to_json(table.history[-2:]) == ["2 no-retort", "1 take 0"]
    assert table.held(0) is None
    assert 0 in table.turn.seats


def test_a_held_point_lapses_if_the_retort_makes_it_late():
    table = table_at(STOPPED).play(1, "point 0").play(2, "retort")
    assert table.history[-1].verb == "scatter"
    assert table.held(1) is None


def test_a_seat_has_one_step_held_and_a_bad_one_is_refused_at_once():
    table = table_at(STOPPED)
    assert refused(table, 1, "point 2") == "point.late"
    assert refused(table.play(1, "take 0"), 1, "no-declare") == "turn.interrupted"


def test_one_moment_serves_a_whole_scramble_and_no_later_one():
    table = table_at(SCRAMBLING)
    began = table.moment
    for seat in range(3):
        table = table.play(seat, f"take {seat}", at=began)
        assert table.asked_at == began
        table = table.play(seat, "no-declare", at=began)
    table = table.play(1, "call shikashi")
    for seat in range(3):
        table = table.play(seat, "discard 0")
    assert refused(table, 0, "take 0", at=began) == "turn.wrong-step"


def test_a_take_does_not_get_another_card_that_has_since_filled_its_slot():
    table = table_at(SCRAMBLING)
    seen, table = table.moment, table.play(0, "take 0").play(0, "point 1")
    assert table.view(None).field[0].slot == 0
    assert refused(table, 2, "take 0", at=seen) == "shikashi.take"
    assert str(table.play(2, "take 0", at=table.moment).history[-1]) == "2 take 0"


def test_the_default_takes_and_then_keeps_quiet():
    table = table_at(SCRAMBLING)
    assert str(table.default_action(1)) == "1 take 0"
    assert str(table.play(1, "take 0").default_action(1)) == "1 no-declare"


def test_it_is_the_default_and_always_shows():
    on, off = table_at(SCRAMBLING), table_at(POINTING)
    assert on.options == Table("bakabakashika", players=3).options
    assert to_json(on.options) | {"scramble": False} == to_json(off.options) != to_json(on.options)
    assert "\nscramble: true\n" in records.dumps(on.records)
    assert "\nscramble: false\n" in records.dumps(off.records)


def test_without_it_a_quick_take_is_refused_with_the_reason():
    with pytest.raises(IllegalAction, match="With the option scramble off"):
        table_at(POINTING).play(1, "take 0")


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_bot_points_before_it_takes(bot):
    table = table_at(SCRAMBLING)
    move = create(bot).choose(table.view(0), table.log(0), table.legal_actions(0), Random(0))
    assert str(move) == "0 point 1"


def test_bots_finish_their_scrambles():
    options = table_at(SCRAMBLING).game.options(
        players=5, scramble=True, bomb=True, genius=0, fool=1
    )
    assert simulate("bakabakashika", ["easy", "random"], 20, options=options).finished == 20


def test_the_terminal_asks_which_verb_a_number_is_for(tmp_path):
    path = tmp_path / "game.txt"
    records.save(table_at(SCRAMBLING + "1 take 0; 1 no-declare").records, path)
    done = cardrules("play", "--resume", path, "--seed", 1, typed="2\n4\nquit\n")
    assert "Say which: point 2 or take 2." in done.stdout
    assert "You took slot 4" in done.stdout
