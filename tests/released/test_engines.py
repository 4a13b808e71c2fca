"""An engine that was written for the first release is sent nothing that it has not claimed."""

import json
import subprocess
import sys

import pytest

from cardrules._conformance.client import Client
from cardrules._conformance.server import library_server
from cardrules._conformance.suite import Filters, Suite
from tests.released.__main__ import RELEASE
from tests.support.command import COMMAND, cardrules

LATER = ("scramble", "caller_may_misdeclare", "dream_always_costs", "* position", "* forfeit")


@pytest.fixture
def released(tmp_path):
    """The command of the release itself."""
    archive = subprocess.run(["git", "archive", RELEASE, "src"], capture_output=True, check=False)
    if archive.returncode:
        pytest.skip("this is no full clone")
    subprocess.run(["tar", "-xC", tmp_path], input=archive.stdout, check=True)
    return ["env", f"PYTHONPATH={tmp_path / 'src'}", sys.executable, "-m", "cardrules"]


def test_the_releases_engine_passes_our_suite(released, game):
    kinds = ["--kind", "example", "--kind", "pair", "--kind", "game"]
    done = cardrules(
        "conform", "--game", game.name, *kinds, "--games", 2, "--", *released, "engine"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Left out: * position." in done.stdout


def test_our_engine_passes_the_releases_suite(released):
    subprocess.run(
        [*released, "conform", "--kind", "example", "--", *COMMAND, "engine"], check=True
    )


def test_what_is_claimed_is_tested():
    sent, server = [], library_server()
    client = Client(lambda request: sent.append(json.dumps(request)) or server.answer(request))
    suite = Suite(client, Filters(kinds=["game"], games_per_aim=6, level=1))
    for test in suite.plan():
        suite.run(test)
        assert not test.difference
    assert [word for word in LATER if word not in "".join(sent)] == []


def test_exported_cases_hold_only_what_is_asked_for(tmp_path):
    def exported(*flags):
        cardrules("conform", "--kind", "example", "--export", tmp_path / "cases.json", *flags)
        cases = json.loads((tmp_path / "cases.json").read_text())["cases"]
        played = json.dumps([(each["options"], each["steps"], each["facts"]) for each in cases])
        return [word for word in LATER if word in played]

    assert exported() == []
    assert exported("--later", "scramble", "--later", "position") == ["scramble", "* position"]
