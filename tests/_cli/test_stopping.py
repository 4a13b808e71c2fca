"""A signal ends a command at once, with its own status, and leaves no worker behind."""

import os
import signal
import sys

import pytest

from tests.support.command import interruptible

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

STUCK_BOT = """
import sys, time
class Bot:
    def __init__(self, *args, **kwargs): pass
    def choose(self, *args):
        print("stuck", file=sys.stderr, flush=True)
        time.sleep(600)
"""


def test_in_the_random_games(tmp_path):
    os.mkfifo(pipe := tmp_path / "playing")
    engine = (
        "import sys; from cardrules._conformance.server import library_server\n"
        "for number, reply in enumerate(library_server().serve(sys.stdin)):\n"
        f"    number == 500 and open({str(pipe)!r}, 'w').close()\n"
        "    print(reply, flush=True)"
    )
    with interruptible("conform", "--kind", "game", "--", sys.executable, "-c", engine) as run:
        pipe.read_text()
        run.terminate()
        out, said = run.communicate(timeout=50)
    assert (run.returncode, out, b"engine" in said) == (143, b"", False)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("number", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
def test_with_a_stuck_bot(jobs, number, status, tmp_path, monkeypatch):
    (tmp_path / "stuck.py").write_text(STUCK_BOT)
    monkeypatch.chdir(tmp_path)
    with interruptible("simulate", "babakobuta", "--bots", "stuck:Bot", "--jobs", jobs) as run:
        assert run.stderr.readline().startswith(b"stuck")
        run.send_signal(getattr(signal, number))
        _, said = run.communicate(timeout=50)  # a worker that lived would hold the output open
    assert (run.returncode, b"Traceback" in said) == (status, False)
