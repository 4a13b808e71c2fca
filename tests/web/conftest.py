"""A real server on loopback, and clients for it."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.sync.client import connect

from cardrules.web import create_app


class Site:
    """The app, mounted under a prefix."""

    def __init__(self, stack, store, **settings):
        self.stack = stack
        app = create_app(store, **settings)
        self.host = app.state.host
        listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            Starlette(routes=[Mount("/games", app)]),
            log_config=None,
            log_level="info",
            ws="websockets-sansio",
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join, 10)
        stack.callback(setattr, server, "should_exit", True)

    def connect(self, path, **more):
        return self.stack.enter_context(
            connect(f"ws://{self.address}/games{path}", proxy=None, open_timeout=60, **more)
        )

    def ask(self, **request):
        with self.connect("/new") as client:
            client.send(json.dumps(request))
            return json.loads(client.recv(60))

    def paths(self, **request):
        return {seat: path for path, seat in self.ask(**request)["paths"].items()}


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield lambda store=tmp_path / "games.db", **settings: Site(stack, store, **settings)
