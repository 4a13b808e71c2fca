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

from cardrules import Table
from cardrules.rooms import Room
from cardrules.web import SQLiteStore, add_room, create_app
from tests.support.browsing import LAPTOP, tab
from tests.support.playing import table_at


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


class Seated:
    """Seat 0 in a browser, at a table whose other seats the test plays."""

    def __init__(self, server, page, store):
        self.server = server
        self.page = page
        self.store = store

    def at(self, position, **room):
        table = position if isinstance(position, Table) else table_at(position, seed=1)
        paths = add_room(self.store, Room(table, 0, **room))
        self.paths = {seat: path for path, seat in paths.items()}
        self.page.goto(f"http://{self.server.address}/games{self.paths[0]}")
        self.page.wait_for_selector(".table[data-moment]")
        return self.page

    @property
    def table(self):
        number, _ = self.store.find(self.paths[0])
        return self.server.host.live[number].room.table

    @property
    def steps(self):
        return [*map(str, self.table.history)]

    def play(self, steps):
        for step in steps.split("; "):
            moment = self.table.moment
            with self.server.connect(self.paths[int(step[0])]) as client:
                client.send(json.dumps({"step": step, "at": moment}))
                while (news := json.loads(client.recv(60))).get("moment") == moment:
                    pass
                assert "error" not in news

    def wait_for(self, step):
        for _ in range(1200):
            if step in self.steps:
                return
            self.page.wait_for_timeout(25)
        raise AssertionError(f"{step} was never played, in {self.steps}")


@pytest.fixture
def seated(site, browser, tmp_path):
    store = SQLiteStore(tmp_path / "seated.db")
    with tab(browser, viewport=LAPTOP) as page:
        yield Seated(site(store), page, store)
