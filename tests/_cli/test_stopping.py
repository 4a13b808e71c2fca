"""A signal ends a command at once, with its own status, and leaves no worker behind."""

import os
import signal
import sys
import time

import pytest

from tests.support.command import interruptible

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

STUCK_BOT = """
import sys, time
class Bot:
    def __init__(self, *args, **kwargs): pass
    def choose(self, *args):
        print("stuck", file=sys.stderr, flush=True)
        for _ in range(600):  # Python misses a signal that comes just as a sleep begins
            time.sleep(1)
"""
PARENT_BOT = """
import subprocess, sys, time
class Bot:
    def choose(self, *args):
        helper = subprocess.Popen(["sleep", "600"])
        helper.terminate()
        helper.wait()
        subprocess.Popen(["sleep", "600"])
        print("stuck", file=sys.stderr, flush=True)
        for _ in range(600):  # Python misses a signal that comes just as a sleep begins
            time.sleep(1)
"""
DYING_BOT = """
import os
class Bot:
    def choose(self, *args):
        os.kill(os.getpid(), 9)
"""
#: It writes the start of a long message to each pipe that it has been given, as a reply would.
DYING_IN_MID_REPLY = """
import os, stat
class Bot:
    def choose(self, *args):
        for pipe in range(3, 64):
            try:
                if stat.S_ISFIFO(os.fstat(pipe).st_mode) and not os.path.sameopenfile(pipe, 2):
                    os.write(pipe, bytes([0, 1, 0, 0, 0]))
            except OSError:
                pass
        os.kill(os.getpid(), 9)
"""


def test_in_the_random_games(tmp_path):
    os.mkfifo(pipe := tmp_path / "playing")
    engine = (
        "import sys; from cardrules.testing._server import library_server\n"
        "for number, reply in enumerate(library_server().serve(sys.stdin)):\n"
        f"    number == 500 and open({str(pipe)!r}, 'w').close()\n"
        "    print(reply, flush=True)"
    )
    with interruptible("conform", "--kind", "game", "--", sys.executable, "-c", engine) as run:
        pipe.read_text()
        run.terminate()
        out, said = run.communicate(timeout=50)
    assert (run.returncode, out, b"engine" in said) == (143, b"", False)


@pytest.fixture
def simulating(tmp_path, monkeypatch):
    """Starts a long run of a bot with this source."""
    monkeypatch.chdir(tmp_path)

    def start(source, jobs=2):
        (tmp_path / "mine.py").write_text(source)
        flags = ["--bots", "mine:Bot", "--games", 10**8, "--jobs", jobs]
        return interruptible("simulate", "babakobuta", *flags)

    return start


def ended(run):
    """Wait for a run's status and errors. A process that lived on would hold the output open."""
    try:
        _, said = run.communicate(timeout=20)
    finally:
        run.kill()
    return run.returncode, said.decode().replace("stuck", "").strip()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130), ("SIGHUP", 129)])
def test_with_a_stuck_bot(jobs, name, status, simulating):
    with simulating(STUCK_BOT, jobs) as run:
        assert run.stderr.readline().startswith(b"stuck")
        os.killpg(run.pid, getattr(signal, name))  # as a terminal does
        assert ended(run) == (status, "")


@pytest.mark.parametrize("delay", [0, 0.03, 0.1, 0.2])
def test_ctrl_c_while_the_workers_start(delay, simulating):
    with simulating("import sys; print('stuck', file=sys.stderr)\n" + STUCK_BOT) as run:
        run.stderr.readline()
        time.sleep(delay)
        os.killpg(run.pid, signal.SIGINT)
        assert ended(run) == (130, "")


def test_workers_do_not_outlive_a_killed_parent(simulating):
    with simulating(STUCK_BOT) as run:
        run.stderr.readline()
        run.kill()
        assert ended(run) == (-9, "")


def test_a_process_that_a_bot_starts_can_be_ended_and_ends_with_the_run(simulating):
    with simulating(PARENT_BOT) as run:
        assert run.stderr.readline().startswith(b"stuck")
        run.send_signal(signal.SIGINT)
        assert ended(run) == (130, "")


@pytest.mark.parametrize("source", [DYING_BOT, DYING_IN_MID_REPLY], ids=["at work", "in mid-reply"])
def test_a_worker_that_is_killed_ends_the_run_with_a_message(source, simulating):
    with simulating(source) as run:
        assert ended(run) == (1, "cardrules: A worker process died. Try --jobs 1 to see why.")
