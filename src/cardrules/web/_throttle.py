"""Work that takes long, done so that it holds up no game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, sleep, thread_time
from typing import TypeVar

T = TypeVar("T")
_REST = 3  # times as long as each job took


class Throttle:
    """A thread that does one job at a time, and takes a quarter of a processor at most.

    Python runs one thread at a time, so one that never rested would slow every room.
    """

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, f"cardrules-{name}")
        self._rests_until = 0.0

    async def run(self, job: Callable[[], T]) -> T:
        """Do a job when its turn comes, and give its result."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._paced, job)

    def _paced(self, job: Callable[[], T]) -> T:
        """Wait out the rest that the last job earned, and then do this one and set its rest."""
        sleep(max(0, self._rests_until - monotonic()))
        began = thread_time()
        try:
            return job()
        finally:
            self._rests_until = monotonic() + _REST * (thread_time() - began)
