"""What a newcomer tries first at a Python prompt works."""

import doctest
import pickle
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

import cardrules
from cardrules import (
    CardRulesError,
    IllegalAction,
    NotationError,
    Table,
    UsageError,
    bots,
    records,
    simulation,
)

MORNING = Table("babakobuta", seed=1, chance=["* first 0"])


def test_a_step_needs_no_seat_beside_it():
    played = MORNING.play(0, "draw 2")
    assert MORNING.play("0 draw 2") == played
    assert MORNING.play("draw 2") == played
    assert MORNING.play(MORNING.game.parse("0 draw 2"), at=MORNING.moment) == played
    assert MORNING.play(seat=0, action="draw 2") == played


def test_a_seat_that_is_given_is_never_overruled_by_the_step():
    with pytest.raises(IllegalAction, match="may not act for"):
        MORNING.play(1, "0 draw 2")
    with pytest.raises(UsageError):  # as if a client had put its step where its seat goes
        MORNING.play("0 draw 2", None)


def test_a_step_alone_is_refused_where_its_seat_is_not_plain():
    sealed = Table("bakabakashika", players=2, seed=1).play("call umashi")
    with pytest.raises(UsageError, match="Seats 0, 1 may act"):
        sealed.play("flip 0")
    with pytest.raises(UsageError, match="no seat's step"):
        MORNING.play("* forfeit 1")
    with pytest.raises(UsageError, match="Give an action"):
        MORNING.play(0)
    with pytest.raises(IllegalAction, match=r"turn\.over"):
        MORNING.forfeit(0).play("draw 2")


def test_it_says_whether_a_step_is_legal():
    assert all(map(MORNING.is_legal, ["0 draw 2", "draw 2", *MORNING.legal_actions(0)]))
    assert MORNING.is_legal(0, "draw 2")
    assert not any(map(MORNING.is_legal, ["0 draw 5", "1 draw 2", "swap"]))
    assert not MORNING.is_legal(1, "0 draw 2")
    with pytest.raises(NotationError):
        MORNING.is_legal("0 drew 2")


def test_names_say_how_many_play():
    assert Table("bakabakashika", names=["A", "B"]).options.players == 2
    with pytest.raises(UsageError, match="3 seats, but 2"):
        Table("bakabakashika", names=["A", "B"], players=3)


def test_a_table_prints_and_draws_only_what_an_onlooker_sees(game):
    table = Table(game, seed=1)
    assert str(table) == str(table.view(None))
    assert table._repr_svg_() == table.view(None)._repr_svg_()
    assert "Ann" in str(Table(game, names=["Ann", "Bo"]))


def test_records_reports_and_bots_print_as_what_they_are():
    [record] = MORNING.play("draw 2").records
    assert records.loads(str(record)) == (record,)
    seen = records.SeatRecord.of(record, 0)
    assert str(seen) == records.dumps(seen)
    report = simulation.simulate("babakobuta", ["random"], 2)
    assert repr(report) == "<Report of 2 games of babakobuta: random 0.500>"
    assert repr(bots.create("greedy")) == "GreedyBot()"
    assert repr(bots.SearchBot(simulations=9)) == "SearchBot(simulations=9)"
    assert "forgetting=" in repr(bots.create("easy"))


def test_each_error_is_named_by_where_users_can_import_it():
    for module in pkgutil.walk_packages(cardrules.__path__, "cardrules."):
        if not module.name.startswith(("cardrules.__main__", "cardrules.adapters")):
            import_module(module.name)
    errors = [CardRulesError]
    for error in errors:
        errors += error.__subclasses__()
    always_caught = {"EarlierLineError", "Unavailable"}
    for error in (each for each in errors if each.__name__ not in always_caught):
        assert "._" not in error.__module__, error
        assert error.__name__ in import_module(error.__module__).__all__, error
        assert pickle.loads(pickle.dumps(error)) is error


def test_every_public_package_is_an_attribute():
    code = "import cardrules as c; c.rooms.Room, c.testing.cases, c.adapters.Encoding, c.web"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_example_in_the_help_is_true():
    assert doctest.testmod(cardrules) == (0, 5)
