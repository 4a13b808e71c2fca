"""The worker processes of `simulate --jobs`.

The pools of the standard library and of loky share one pipe for all replies, and wait for ever if
a worker is killed in mid-reply. Here each worker has its own pipes, so its death is an end of file.
It has its own session too, so a terminal's signals reach only us, and a bot's children die with it.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import ParamSpec, TypeVar

from cardrules._core.errors import CardRulesError
from cardrules._core.processes import kill_with_its_children

P = ParamSpec("P")
R = TypeVar("R")


class Workers(ThreadPoolExecutor):
    """An executor of processes. Each of its threads hands a job to an idle one, and waits."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._processes = [_start() for _ in range(count)]
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        for process in self._processes:
            self._idle.put(process)

    def submit(self, job: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        return super().submit(self._run, partial(job, *args, **kwargs))

    def _run(self, job: Callable[[], R]) -> R:
        """Run a job in an idle process, and return its result or raise its error."""
        process = self._idle.get()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            reply: R | BaseException = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise CardRulesError("A worker process died. Try --jobs 1 to see why.") from None
        finally:
            self._idle.put(process)
        if isinstance(reply, BaseException):
            raise reply
        return reply

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the workers without waiting for their jobs, since one may be stuck in a bot."""
        for process in self._processes:
            kill_with_its_children(process)
        super().shutdown(wait, cancel_futures=True)
        for process in self._processes:
            with suppress(OSError), process:  # closes its pipes
                pass


def _start() -> subprocess.Popen[bytes]:
    """Start a worker. It gets our `sys.path`, so that it finds the same library and bots."""
    code = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import work; work()"
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-c", code], stdin=pipe, stdout=pipe, start_new_session=True
    )


def work() -> None:
    """Be a worker: run the jobs that come on standard input, and reply on standard output.

    A bot that read or printed there would corrupt them, so we keep private copies of both streams.
    Bots then read nothing, and print to standard error.
    """
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def listen() -> None:
        """Queue the jobs as they come, and exit when our parent does, even if a bot is stuck."""
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            if os.name == "posix":
                os.killpg(0, signal.SIGKILL)  # this worker, and whatever its bots have started
            os._exit(1)

    Thread(target=listen, daemon=True).start()
    while True:
        job = jobs.get()
        try:
            reply = job()
        except CardRulesError as error:
            reply = error
        pickle.dump(reply, replies)
        replies.flush()
