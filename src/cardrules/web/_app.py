"""The ASGI app: its routes, its start and its end."""

import logging
import os
import re
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cardrules.web._client import GONE, REFUSED, Client
from cardrules.web._hosting import Host
from cardrules.web._limits import Limits
from cardrules.web._origins import Origins
from cardrules.web._pages import not_found, routes
from cardrules.web._sqlite import SQLiteStore
from cardrules.web._store import Store

_KEY = re.compile(r"(?<=[/=])[\w-]{43}(?![\w-])")  # a seat's path or a guest's key, in a URL


def create_app(
    store: Store | str | os.PathLike[str],
    *,
    limits: Limits | None = None,
    origins: str | Collection[str] = (),
    is_our_name: Callable[[str], bool] | None = None,
    friends_origin: str | None = None,
) -> Starlette:
    """An app that hosts rooms, and keeps them in this store or SQLite file.

    A file is closed when the app's lifespan ends. A store is yours to close.

    A page may connect only from the site that serves the app, or from one of `origins`, such as
    `"https://example.org"`. A site can also point its own name at this machine. So a page's host
    name must pass `is_our_name`, if you give it; give it unless a proxy or middleware checks that.

    An invitation that is shown at `localhost` has `friends_origin` in its place, if you give one.
    """
    sites = Origins(origins, is_our_name)
    # Only a store that we open from a path is ours to close, and to open again.
    path = store if isinstance(store, str | os.PathLike) else None
    if isinstance(store, str | os.PathLike):
        store = SQLiteStore(store)
    host = Host(store, limits or Limits())
    is_closed = False
    for name in ("uvicorn.access", "uvicorn.error"):
        logging.getLogger(name).addFilter(_without_addresses)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        nonlocal is_closed
        if path and is_closed:  # it is started again, as in a host's own tests
            host.storing.store = SQLiteStore(path)
        try:
            yield
        finally:
            await host.stop()
            if path and isinstance(host.storing.store, SQLiteStore):
                await host.storing.call(host.storing.store.close)
                is_closed = True

    async def connect(socket: WebSocket) -> None:
        if not sites.allow(socket.headers.get("origin"), socket.headers.get("host", "")):
            await socket.close(REFUSED)
            return
        await socket.accept()
        host.connections += 1
        try:
            with suppress(*GONE):
                await Client(host, socket).serve()
        finally:
            host.connections -= 1
        # A mounted app is not told that its server is stopping, but its clients then go.
        if not host.connections:
            await host.finish_storing()

    pages = routes(host, friends_origin)
    app = Starlette(
        routes=[WebSocketRoute("/{address}", connect), *pages],
        exception_handlers={404: not_found},
        lifespan=lifespan,
    )
    app.state.host = host
    return app


def _without_addresses(record: logging.LogRecord) -> bool:
    """Blank the secret paths and keys in one of uvicorn's log lines, and let the line through."""
    if isinstance(record.args, tuple):
        record.args = tuple(_KEY.sub("…", a) if isinstance(a, str) else a for a in record.args)
    return True
