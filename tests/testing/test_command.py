import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardrules import __version__
from cardrules_spec import RULEBOOKS, RULES_VERSION
from cardrules_spec.referee import Referee
from tests.support.command import COMMAND, cardrules, interruptible
from tests.support.spec_engine import observe

ROOT = Path(__file__).parents[2]
FEW = ["--game", "babakobuta", "--clause", "end.*"]


def test_our_own_engine_passes(tmp_path):
    done = cardrules("conform", *FEW, "--junit", tmp_path / "r.xml", "--", *COMMAND, "engine")
    assert (done.returncode, done.stderr) == (0, "")
    assert "end.straw" in done.stdout
    suite = ElementTree.parse(tmp_path / "r.xml").find("testsuite")
    assert f"cardrules: {suite.get('tests')} passed, 0 failed" in done.stdout
    assert f"cardrules {__version__}, against rules version {RULES_VERSION}." in done.stdout
    cited = {each.get("name"): each.get("value") for each in suite.iter("property")}
    assert cited == {"library_version": __version__, "rules_version": str(RULES_VERSION)}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_engine_passes_two_levels():
    done = cardrules("conform", "--", "node", ROOT / "examples" / "babakobuta.js")
    assert done.returncode == 0, done.stdout
    assert "babakobuta, at level 2" in done.stdout
    assert "wolf.typhoon            ok" in done.stdout
    assert "hand.sight              not tested: it shows from level 3" in done.stdout
    assert "Left out: views and events" in done.stdout
    assert "Left out: bakabakashika" in done.stdout


def test_a_failure_comes_as_a_record_that_replays(tmp_path):
    engine = [sys.executable, "-m", "tests.testing.wrong_engines", "set-straw-counted"]
    saving = ["--failures", tmp_path / "failed", "--junit", tmp_path / "r.xml"]
    done = cardrules("conform", *FEW, *saving, "--", *engine, cwd=ROOT)
    assert done.returncode == 1
    assert done.stdout.startswith("FAILED end.straw")
    for part in ("# after step", "# clause: end.straw", "# expected:", "# actual:"):
        assert part in done.stdout
    assert cardrules("replay", tmp_path / "failed" / "babakobuta-end.straw.txt").returncode == 0
    assert ElementTree.parse(tmp_path / "r.xml").find(".//failure") is not None


def test_the_fixed_cases_are_exported_and_no_answer_is_ever_sent(tmp_path):
    assert cardrules("conform", "--game", "babakobuta", "--export", tmp_path / "c").returncode == 0
    exported = json.loads((tmp_path / "c").read_text())
    assert (exported["library_version"], exported["rules_version"]) == (__version__, RULES_VERSION)
    cases = exported["cases"]
    assert {case["kind"] for case in cases} == {"example", "count", "pair", "tour"}
    for tour in [case for case in cases if case["kind"] == "tour"][::20]:
        referee = Referee(RULEBOOKS["babakobuta"], **tour["options"])
        for step, expected in zip(tour["steps"], tour["expected"], strict=True):
            referee.play(step)
            assert all(referee.refusal(text) == id_ for text, id_ in expected["refused"].items())
            assert expected["views"] == observe(referee)["views"]

    spy = (
        "import sys; from cardrules.testing._server import library_server\n"
        f"heard = open({str(tmp_path / 'heard')!r}, 'w', buffering=1)\n"
        "for reply in library_server().serve(line for line in sys.stdin if heard.write(line)):\n"
        "    print(reply, flush=True)"
    )
    assert cardrules("conform", *FEW, "--", sys.executable, "-c", spy).returncode == 0
    keys = {
        key for line in (tmp_path / "heard").read_text().splitlines() for key in json.loads(line)
    }
    assert keys == {"id", "op", "protocol", "game", "options", "steps", "level", "step"}


def hello(**claim):
    reply = {"id": 1, "protocol": 2, "games": {"babakobuta": {"level": 1, **claim}}}
    return f"input(); print({json.dumps(reply)!r}, flush=True); "


BROKEN = {
    "crashes": (
        "import sys; sys.exit('out of pigs')",
        "exit status 1).\nIts last words:\nout of pigs",
    ),
    "crashes later": (hello() + "input()", "It was playing this:\n    game: babakobuta"),
    "hangs": ("import time; time.sleep(600)", "no answer within 2 s"),
    "floods": ("while True: print('x' * 9999, end='')", "flooded"),
    "floods stderr": ("import sys\nwhile True: sys.stderr.write('x' * 9999)", "no answer within"),
    "echoes": ("while True: print(input(), flush=True)", "echoed"),
    "prints junk": ("print('\\x1b[31mWelcome!')", "'\\x1b[31mWelcome!', which is not JSON"),
    "nests": (hello() + "print('{\"id\": 2, \"turn\": ' + '[' * 500 + ']' * 500 + '}')", "nested"),
    "prints a list": ("print([])", "not a JSON object"),
    "answers twice": (hello() + "print('{\"id\": 1}')", "one line for each request"),
    "observes nothing": (hello() + "print('{\"id\": 2}')", "has no 'turn'"),
    "gives up": (hello() + 'print(\'{"id": 2, "error": "no deck"}\')', "error: no deck"),
    "is older": ('print(\'{"id": 1, "protocol": 1}\')', "protocol 1"),
    "is newer": ('print(\'{"id": 1, "protocol": 3}\')', "speaks protocol 3"),
    "has no game": ('print(\'{"id": 1, "protocol": 2, "games": {}}\')', "none of babakobuta"),
    "has no level": (hello(level=True), "'level' of 1, 2 or 3"),
    "misspells": (hello(options={"secret_swich": [False]}), "Did you mean 'secret_switch'"),
}


@pytest.mark.parametrize(("program", "said"), BROKEN.values(), ids=BROKEN)
def test_a_broken_engine_fails_clearly(program, said, tmp_path):
    patience = 2 if "no answer" in said else 60
    settings = ["--timeout", patience, "--junit", tmp_path / "new" / "r.xml"]
    done = cardrules("conform", *FEW, *settings, "--", sys.executable, "-c", program)
    assert done.returncode == 1
    assert said in done.stderr
    assert len(done.stderr) < 3000
    assert ElementTree.parse(tmp_path / "new" / "r.xml").find("testsuite").get("errors") == "1"


def test_an_engine_that_cannot_be_started():
    done = cardrules("conform", "--", "./no-such-engine")
    assert done.returncode == 1
    assert "Cannot start './no-such-engine'" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("ending", ["timeout", "SIGINT", "SIGTERM"])
def test_no_process_is_left_behind(ending, tmp_path):

    # The engine and its child both hold this pipe, which reads as ended once both are gone.
    os.mkfifo(pipe := tmp_path / "alive")
    engine = ["sh", "-c", f"exec 3>'{pipe}'; sleep 600 & wait"]
    with interruptible(
        "conform", "--timeout", 2 if ending == "timeout" else 60, "--", *engine
    ) as run:
        with pipe.open() as alive:
            if ending != "timeout":
                time.sleep(0.5)
                run.send_signal(getattr(signal, ending))
            assert select.select([alive], [], [], 50)[0]
        assert run.wait(50) == {"timeout": 1, "SIGINT": 130, "SIGTERM": 143}[ending]


def test_an_engine_with_few_options_is_told_what_was_left_out():
    modest = (
        "import json, sys; from cardrules.testing._server import library_server\n"
        + hello(options={"secret_switch": [False]})
        + "[print(reply, flush=True) for reply in library_server().serve(sys.stdin)]"
    )
    done = cardrules("conform", "--clause", "dream.*", "--", sys.executable, "-c", modest)
    assert done.returncode == 0
    assert "Left out: secret_switch = true." in done.stdout
    assert "Left out: refusals" in done.stdout


def test_it_needs_no_extra_and_leaves_nothing_in_the_users_folder(tmp_path):
    code = "import sys; sys.modules.update(hypothesis=None); import cardrules.__main__"
    few = ["--game", "babakobuta", "--kind", "game", "--games", "1"]
    command = [sys.executable, "-c", code, "conform", *few, "--", *COMMAND, "engine"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert [*tmp_path.iterdir()] == []


def test_the_engine_reads_past_a_byte_order_mark():
    assert "games" in json.loads(cardrules("engine", typed='\ufeff{"id": 1, "op": "hello"}').stdout)


@pytest.mark.parametrize("flag", ["--junit", "--failures"])
def test_an_output_that_cannot_be_written_fails_before_the_engine_starts(flag, tmp_path):
    (tmp_path / "file").touch()
    engine = [sys.executable, "-c", "open('started', 'w')"]
    done = cardrules("conform", flag, "file/out", "--", *engine, cwd=tmp_path)
    assert (done.returncode, "file" in done.stderr) == (1, True)
    assert not (tmp_path / "started").exists()


def test_known_failures_do_not_fail_the_run_and_are_reported_once_they_pass(tmp_path):
    def conform(listed):
        (tmp_path / "known").write_text(listed, encoding="utf-8")
        engine = [sys.executable, "-m", "tests.testing.wrong_engines", "set-straw-counted"]
        known = ["--known-failures", tmp_path / "known"]
        return cardrules("conform", *FEW, *known, "--", *engine, cwd=ROOT)

    done = conform("\ufeff# to do\r\nbabakobuta end.straw\r\nend.pigs  # soon\r\nbomb.*\r\n")
    assert done.returncode == 0
    assert "end.straw               known to fail" in done.stdout
    assert "known failures: end.pigs" in done.stdout
    assert "bomb" not in done.stdout  # it was not run, so it has not passed
    assert conform("end.pigs").returncode == 1
    assert ":2: No clause matches 'end.stra'. Did you mean" in conform("\nend.stra").stderr


def test_the_engine_outlives_bad_requests():
    requests = ["junk", "[]", '{"id": 1, "op": "step"}', '{"id": 2, "op": "start", "game": 7}']
    requests.append('{"id": 3, "op": "start", "game": "babakobuta", "options": {"self": 1}}')
    requests.append('{"id": 4, "op": "start", "game": "babakobuta"}')
    *bad, good = map(json.loads, cardrules("engine", typed="\n".join(requests)).stdout.splitlines())
    assert [set(reply) for reply in bad] == [{"id", "error"}] * 5
    assert good["turn"]["asks"] == "wolves"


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


def test_a_failure_is_not_lost_when_the_engine_breaks_down_later():
    program = TALKATIVE.replace(
        '    print("I got', "    assert request['id'] < 4\n    print(\"I got"
    )
    done = cardrules("conform", *FEW, "--", sys.executable, "-c", program)
    assert "stopped without answering" in done.stderr
    assert "1 case(s) had failed" in done.stderr
