"""Stopping when we are told to."""

import signal
from collections.abc import Iterator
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
