"""A failure's evidence is not thrown away."""

import sys
from contextlib import suppress

from hypothesis import Phase, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import run_state_machine_as_test

from cardrules import testing
from tests.support.command import cardrules

TALKATIVE = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    print("I got", request["op"], file=sys.stderr, flush=True)
    reply = {"turn": {"kind": "over", "seats": [], "asks": None}, "legal": [], "chance": None,
             "outcome": None, "protocol": 2, "games": {"babakobuta": {"level": 1}}}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""


def test_an_engine_s_log_is_shown_with_its_failure():
    flags = ("--kind", "example", "--clause", "trade.choice")
    done = cardrules("conform", *flags, "--", sys.executable, "-c", TALKATIVE)
    assert done.returncode == 1
    assert "# stderr: I got start" in done.stdout


def test_each_machine_has_its_own_key_in_the_database():
    def one(**options):
        raise AssertionError

    def other(**options):
        raise AssertionError

    database = InMemoryExampleDatabase()
    kept = settings(database=database, derandomize=False, phases=[Phase.generate, Phase.reuse])
    sizes = []
    for game, engine in [("babakobuta", one), ("babakobuta", other), ("bakabakashika", one)] * 2:
        with suppress(Exception):
            run_state_machine_as_test(testing.machine(game, engine), settings=kept)
        sizes.append(len({key.partition(b".")[0][:8] for key in database.data}))
    assert sizes == [1, 2, 3, 3, 3, 3]
