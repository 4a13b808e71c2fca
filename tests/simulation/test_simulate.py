import csv
import json
import os
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from cardrules import UsageError, bakabakashika, records
from cardrules.bots import RandomBot
from cardrules.simulation import BotError, simulate
from tests.support.command import cardrules, interruptible


def test_the_report_adds_up_the_games(game):
    results = []
    report = simulate(game, ["greedy", "random"], 24, on_game=results.append)
    players = game.options().players
    assert [each.number for each in results] == list(range(24))
    assert report.finished == report.endings.total() == report.last_moves.total() == 24
    ranks = [each.outcome.ranks[each.seating.index(0)] for each in results]
    assert report.ranks[0].mean == pytest.approx(sum(ranks) / 24)
    assert report.length.mean == pytest.approx(sum(each.steps for each in results) / 24)
    assert sum(each.mean for each in report.seats) == pytest.approx(players / 2)
    for result in results[:players]:
        record = report.record(result.number)
        assert (game.outcome(record.last_state()), len(record.steps)) == (
            result.outcome,
            result.steps,
        )
        assert record.steps[0] == report.record(0).steps[0], "the same deal"
    assert sorted(each.seating.index(0) for each in results[:players]) == list(range(players))


def test_intervals_cover_the_truth_about_as_often_as_they_claim():
    two = bakabakashika.Options(2)
    runs = [simulate(two.game, ["random", "random"], 30, options=two, seed=n) for n in range(100)]
    assert 88 <= sum(run.scores[0].low <= 0.5 <= run.scores[0].high for run in runs) <= 99


def test_capped_games_are_no_results():
    report = simulate("bakabakashika", ["random"], 8, max_steps=5)
    assert (report.finished, report.capped, report.scores) == (0, 8, (None,))
    assert report.to_json()["bots"][0]["score"] is None


def test_any_executor_gives_the_same_results(game):
    def run(executor=None, **more):
        return simulate(game, ["easy", RandomBot], 21, seed=3, executor=executor, **more).to_json()

    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, get_context("spawn")) as processes,
    ):
        assert run() == run(threads, in_flight=1) == run(processes)


def test_a_dask_cluster_gives_the_same_results(tmp_path):
    from distributed import Client, LocalCluster

    on_loopback = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
        Client(cluster) as client,
    ):
        report = simulate("babakobuta", ["greedy", "random"], 20, executor=client.get_executor())
    assert report.to_json() == simulate("babakobuta", ["greedy", "random"], 20).to_json()


class Raises:
    def choose(self, view, log, legal, rng):
        return legal[0] if len(log) < 6 else 1 / 0


class Cheats:
    def choose(self, view, log, legal, rng):
        return type(legal[0])(view.seat, 9)


@pytest.mark.parametrize(
    ("bot", "said"), [(Raises, "ZeroDivisionError"), (Cheats, "draw 9', which is not")]
)
def test_a_bad_bot_is_reported_with_the_record(bot, said):
    with pytest.raises(BotError, match=said) as error:
        simulate("babakobuta", ["random", bot], 2)
    record = error.value.record
    assert record.game.turn(record.last_state()).seats == (1,)
    assert f"'{bot.__name__}' at seat 1" in str(error.value)


def test_bad_arguments_are_named():
    for bots, cause in [
        ("random", "list of one bot"),
        ([], "list"),
        ([RandomBot()], "a name or a class"),
        (["random"] * 3, "only 2 seats"),
    ]:
        with pytest.raises(UsageError, match=cause):
            simulate("babakobuta", bots, 1)


def test_the_command_writes_json_csv_a_plot_and_a_record(tmp_path):
    command = ["simulate", "bakabakashika", "--bots", "easy,random", "--games", 10, "--seed", 2]
    files = ["--csv", tmp_path / "games.csv", "--plot", tmp_path / "plot.svg"]
    data = json.loads(cardrules(*command, "--json", "--jobs", 2, *files).stdout)
    assert [bot["name"] for bot in data["bots"]] == ["easy", "random"]
    assert all(bot["low"] <= bot["score"] <= bot["high"] for bot in data["bots"])
    assert f"{data['bots'][0]['score']:.3f}" in cardrules(*command).stdout
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    [record] = records.loads(cardrules(*command, "--record", 7).stdout)
    assert (len(rows), rows[7]["bot_1"], rows[7]["steps"]) == (10, "easy", str(len(record.steps)))


def test_a_users_bot_by_import_path(tmp_path):
    (tmp_path / "mine.py").write_text("class Bot:\n    def choose(self, *given): raise KeyError(7)")
    done = cardrules("simulate", "babakobuta", "--bots", "mine:Bot", "--jobs", 2, cwd=tmp_path)
    assert done.returncode == 1
    for part in ("KeyError: 7", 'mine.py", line 2', "* first"):
        assert part in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gives_the_results_so_far(jobs, tmp_path):
    rows = tmp_path / "games.csv"
    arguments = ["--bots", "random", "--games", 10**8, "--jobs", jobs, "--json", "--csv", rows]
    with interruptible("simulate", "babakobuta", *arguments) as run:
        while run.poll() is None and not (rows.exists() and rows.stat().st_size):
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGINT)
        said, complaint = run.communicate(timeout=60)
    assert (run.returncode, complaint) == (130, b"")
    assert json.loads(said)["interrupted"]
    assert json.loads(said)["finished"] > 0


def test_csv_replaces_only_an_earlier_csv(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("game: babakobuta")
    command = ["simulate", "babakobuta", "--bots", "random", "--games", 2, "--csv"]
    assert [cardrules(*command, tmp_path / "a.csv").returncode for _ in range(2)] == [0, 0]
    assert (cardrules(*command, notes).returncode, notes.read_text()) == (2, "game: babakobuta")


def test_one_deal_settles_nothing():
    report = simulate("bakabakashika", ["greedy", "normal"], 4)
    assert all(each.low < each.mean < each.high for each in (report.length, *report.ranks))
