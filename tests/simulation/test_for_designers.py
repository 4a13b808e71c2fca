"""What a report tells someone who is weighing a rule."""

import json
import re
from functools import partial

import pytest

from cardrules import GAMES, UsageError, bots
from cardrules.simulation import simulate
from tests.support.command import cardrules

DEER = GAMES["bakabakashika"]
NOISY = """
import os
print("imported")
class 花子:
    def choose(self, view, log, legal, rng):
        print("thinking")
        os.write(1, b"aloud")
        return rng.choice(legal)
"""


@pytest.mark.parametrize(
    "options",
    [
        {"bomb": True},
        {"players": 2, "bomb": True, "genius": 0, "fool": 1},
        {"players": 2, "one_winner_per_call": True},
    ],
)
def test_an_option_that_can_do_nothing_is_refused(options):
    with pytest.raises(UsageError, match="can do nothing"):
        simulate(DEER, ["random"], 1, options=DEER.options(**options))


@pytest.mark.parametrize(
    ("entrants", "deals"),
    [(["greedy"], 4), (["greedy", "random"] * 2, 2), (["greedy", "random"], 1)],
)
def test_a_deal_is_played_again_only_with_another_seating(entrants, deals):
    report = simulate(DEER, entrants, 0)
    assert len({report.record(number).steps[0] for number in range(4)}) == deals


def test_rounds_and_clauses_are_counted_as_the_records_have_them():
    report = simulate(DEER, ["random"], 6, clauses=True)
    steps = [step for number in range(6) for step in report.record(number).steps]
    verbs = [step.verb for step in steps]
    assert report.rounds.mean == verbs.count("call") / 6
    assert report.clauses["out.scatter"] == verbs.count("scatter")
    assert report.clause_shares["out.scatter"].mean == 1
    assert report.clause_shares["bomb.one"].mean == 0 < report.clause_shares["bomb.one"].high


def test_clauses_that_were_not_counted_do_not_read_as_zero():
    results = []
    report = simulate(DEER, ["random"], 1, on_game=results.append)
    assert results[0].clauses is None
    assert "clauses" not in report.to_json()
    for name in ("clauses", "clause_shares"):
        with pytest.raises(UsageError, match="clauses=True"):
            getattr(report, name)


def test_days_and_endings_have_intervals():
    data = simulate("babakobuta", ["random"], 60).to_json()
    assert data["rounds"]["unit"] == "days"
    assert 1 < data["rounds"]["low"] < data["rounds"]["high"] < 7
    for ending, count in data["endings"].items():
        share = data["ending_shares"][ending]
        assert share["low"] < share["share"] == count / 60 < share["high"]


def test_different_bots_have_different_names():
    def names(*entrants):
        return [bot["name"] for bot in simulate("babakobuta", entrants, 0).to_json()["bots"]]

    one, other = (type("Bot", (bots.RandomBot,), {"__module__": home}) for home in "ab")
    assert names(one, other) == ["a:Bot", "b:Bot"]
    assert names(partial(one), partial(one)) == ["Bot #1", "Bot #2"]
    assert names(one, one) == ["Bot", "Bot"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_prints_does_not_spoil_the_json(tmp_path, jobs):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    flags = ("--bots", "noisy:花子", "--games", 2, "--jobs", jobs, "--json")
    done = cardrules("simulate", "babakobuta", *flags, cwd=tmp_path)
    assert json.loads(done.stdout)["games"] == 2
    assert "thinking" in done.stderr


def test_a_wide_name_keeps_its_row_in_line(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    flags = ("--bots", "noisy:花子,random", "--games", 2)
    said = cardrules("simulate", "babakobuta", *flags, cwd=tmp_path).stdout
    assert "\n  noisy:花子    0." in said or "\n  noisy:花子    1." in said


def test_a_late_failure_keeps_its_record_on_dask():
    from distributed import Client

    from cardrules.simulation import BotError

    class Stubborn:
        def choose(self, view, log, legal, rng):
            if len(log) > 900:
                raise RuntimeError("at last")
            return next(move for move in legal[::-1] if move.verb != "point")

    with (
        Client(processes=False, dashboard_address=None) as client,
        pytest.raises(BotError, match="at last") as failure,
    ):
        simulate(DEER, [Stubborn], 1, executor=client.get_executor())
    assert len(failure.value.record.steps) > 900


def test_it_counts_the_games_in_which_each_chosen_option_bore_on_play():
    options = GAMES["babakobuta"].options(secret_switch=True, dream_always_costs=True)
    report = simulate("babakobuta", ["random"], 150, options=options)
    verbs = [{step.verb for step in report.record(number).steps} for number in range(150)]
    assert report.option_games["secret_switch"] == sum("peek" in each for each in verbs) > 0
    assert report.option_games["dream_always_costs"] <= sum("no-peek" in each for each in verbs)
    assert simulate("babakobuta", ["random"], 5).option_games == {}


def test_an_option_that_the_bots_never_came_to_is_said_to_be_untested():
    asked = ["simulate", "babakobuta", "--games", "3", "--swap-steals-dream"]
    assert "swap_steals_dream  0: these bots never came to it" in cardrules(*asked).stdout
    japanese = cardrules(*asked, "--lang", "ja").stdout
    assert "3ゲームが終了" in japanese
    assert not re.search("games|seat|score|mean", japanese, re.IGNORECASE)
