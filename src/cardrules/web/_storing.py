"""Calling a store from the event loop without blocking it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cardrules.web._store import Store

T = TypeVar("T")
# Seconds. A commit costs as much as a move, so a busy server lets more parts gather for each.
_BETWEEN_COMMITS = 0.004


class Storing:
    """Runs a store in a thread of its own. Parts that wait together share one commit."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "cardrules-store")
        self._waiting: list[tuple[int, str, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def call(self, method: Callable[..., T], *arguments: object) -> T:
        """Call one of the store's methods in that thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, method, *arguments)

    async def append(self, room: int, text: str) -> None:
        """Add text to a room's snapshot, and return once it is stored."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((room, text, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        await stored

    async def _write(self) -> None:
        """Store all the waiting parts in one commit, and wake their senders, until none is left."""
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failure = None
            try:
                await self.call(self.store.append, [(room, text) for room, text, _ in batch])
            except Exception as error:
                failure = error
            for _, _, stored in batch:
                if stored.done():  # its sender has been cancelled
                    continue
                if failure:
                    stored.set_exception(failure)
                else:
                    stored.set_result(None)
            is_busy = len(batch) + len(self._waiting) > 1
            if is_busy:
                await asyncio.sleep(_BETWEEN_COMMITS)
