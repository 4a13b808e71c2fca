"""Settings of the whole process: how it takes signals, and how often it collects garbage."""

import gc
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(BaseException):
    """Raised when a signal tells us to stop.

    It is no `SystemExit`, since a bot may raise that, and so that gets caught.
    """

    def __init__(self, number: int) -> None:
        self.status = 128 + number  # as a shell reports death by the signal with this number


def _stop(number: int, frame: object) -> NoReturn:
    raise Stopped(number)


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `Stopped` for a while, so that a command can clean up."""
    with ExitStack() as stack:
        for number in _SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:  # leave one that nohup has us ignore
                with suppress(ValueError):  # only the main thread may set a handler
                    previous = signal.signal(number, _stop)
                    stack.callback(signal.signal, number, previous)
        yield


def collect_seldom() -> None:
    """Run the garbage collector less often.

    This suits a command that makes many short-lived objects, and almost no cycles.
    """
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
