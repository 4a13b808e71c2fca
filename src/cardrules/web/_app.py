"""The ASGI app: its routes, and who may connect."""

import logging
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cardrules.web._client import GONE, REFUSED, Client
from cardrules.web._hosting import Host
from cardrules.web._limits import Limits
from cardrules.web._pages import routes
from cardrules.web._store import SQLiteStore, Store

_KEY = re.compile(r"(?<=[/=])[\w-]{43}(?![\w-])")


def create_app(
    store: Store | str | os.PathLike[str],
    *,
    limits: Limits | None = None,
    origins: Collection[str] = (),
    is_our_name: Callable[[str], bool] | None = None,
    friends_origin: str | None = None,
) -> Starlette:
    """An app that hosts rooms, and keeps them in this store or SQLite file.

    A page may connect only from the site that serves the app, or from one of `origins`, such as
    `"https://example.org"`. A site can also point its own name at this machine. So a page's host
    name must pass `is_our_name`, if you give it; give it unless a proxy or middleware checks that.

    An invitation that is shown at `localhost` has `friends_origin` in its place, if you give one.
    """
    if isinstance(store, str | os.PathLike):
        store = SQLiteStore(store)
    host = Host(store, limits or Limits())
    for name in ("uvicorn.access", "uvicorn.error"):
        logging.getLogger(name).addFilter(_without_addresses)

    def may_connect(socket: WebSocket) -> bool:
        origin = socket.headers.get("origin")
        if origin is None or origin in origins:  # only a browser sends one
            return True
        try:
            page = urlsplit(origin)
        except ValueError:
            return False
        is_same_site = page.netloc == socket.headers.get("host")
        return is_same_site and (is_our_name is None or is_our_name(page.hostname or ""))

    async def connect(socket: WebSocket) -> None:
        if not may_connect(socket):
            await socket.close(REFUSED)
            return
        await socket.accept()
        with suppress(*GONE):
            await Client(host, socket).serve()

    app = Starlette(routes=[WebSocketRoute("/{address}", connect), *routes(host, friends_origin)])
    app.state.host = host
    return app


def _without_addresses(record: logging.LogRecord) -> bool:
    """uvicorn logs each path, and a seat's is its only key."""
    if isinstance(record.args, tuple):
        record.args = tuple(_KEY.sub("…", a) if isinstance(a, str) else a for a in record.args)
    return True
