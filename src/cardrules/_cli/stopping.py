"""Stopping when we are told to, and taking our workers with us."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(BaseException):
    """No `SystemExit`, which a bot may raise and so gets caught."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def _stop(number: int, frame: object) -> NoReturn:
    raise Stopped(number)


@contextmanager
def heeding_signals() -> Iterator[None]:
    with ExitStack() as stack:
        for number in _SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:  # nohup's choice stands
                with suppress(ValueError):  # only the main thread may
                    stack.callback(signal.signal, number, signal.signal(number, _stop))
        yield


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    """They are killed at the end, since one may be stuck in a bot."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others, pool = set(active_children()), ProcessPoolExecutor(jobs, initializer=_begin_work)
    try:
        yield pool
    finally:
        # Python 3.11's pool then tries to fail the work that was cancelled, with a traceback.
        hook, threading.excepthook = threading.excepthook, lambda _: None
        for worker in set(active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)
        threading.excepthook = hook


def _begin_work() -> None:
    from multiprocessing import parent_process

    # These reach the whole process group, and the workers must leave them to us.
    for number in (signal.SIGINT, *_SIGNALS):
        signal.signal(number, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
