import json

from cardrules import records
from cardrules_spec.bakabakashika.run_ups import POINTING
from tests.support.command import cardrules
from tests.support.playing import table_at


def test_a_review_leads_with_the_point_that_was_missed(tmp_path):
    records.save(table_at(POINTING + "0 no-point").records, path := tmp_path / "game.txt")
    done, again = (cardrules("review", path, "--seat", 0) for _ in range(2))
    assert (done.returncode, done.stdout) == (0, again.stdout)
    played, better = [line for line in done.stdout.splitlines() if ": " in line][:2]
    assert played.startswith("  Played: Do not point (0.")
    assert better.startswith("  Better: Point at seat 1")
    assert better.endswith("(1.00)")
    assert "より良い手" in cardrules("review", path, "--seat", 0, "--lang", "ja").stdout
    [game] = json.loads(cardrules("review", path, "--seat", 0, "--json").stdout)["games"]
    assert game["choices"][-1].items() >= {"played": "0 no-point", "best": "0 point 1"}.items()


def test_a_seat_that_is_not_there_is_refused():
    done = cardrules("review", "docs/babakobuta/game.txt", "--seat", 2)
    assert (done.returncode, "--seat must be" in done.stderr) == (2, True)
