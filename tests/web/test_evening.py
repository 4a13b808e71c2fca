"""An evening with friends, in several browsers and by touch: pytest -m browser"""

import json
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, closing, suppress
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardrules import records
from cardrules.rooms import _party
from cardrules.rooms._party_snapshots import restored_party
from cardrules.web import SQLiteStore, add_party
from docs import serve
from tests.support.browsing import LAPTOP, LEFT, PHONE, RIGHT, SIDEWAYS, open_places, tab
from tests.support.command import COMMAND
from tests.support.stage import changed, drawn, due

pytestmark = pytest.mark.browser
MARKUP = "<img src=x>Cy"
#: Whether nothing can be chosen in a picture of the past, and no house card is drawn twice.
IS_ONE_PICTURE = """() => {
  const { playing, shadowRoot } = document.querySelector("cardrules-table");
  const count = (selector) => shadowRoot.querySelectorAll(selector).length;
  const houses = count(".slot:not([data-face=''], [data-place^=wolves])");
  const isWhole = playing?.screen.assets.game !== "babakobuta" || [0, 12].includes(houses);
  return isWhole && !(playing?.queue.isBehind && count(".felt .open, .answer[data-step*=' ']"));
}"""


class Server:
    def __init__(self, db):
        self.db = db
        self.start()

    def start(self):
        command = [*COMMAND, "serve", "--db", self.db, "--port", "0"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class BadLine:
    """A way to the server that is slow, and that can break or fall silent."""

    def __init__(self, port):
        self.port = port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.open, self.silent = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while self.listener.fileno() >= 0:
            with suppress(OSError):
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.port))
                self.open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(2**16):
                time.sleep(0.12)
                if source not in self.silent:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def cut(self):
        for each in self.open:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def fall_silent(self):
        self.silent |= {*self.open}

    def close(self):
        self.cut()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


@pytest.fixture
def evening(browser, tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server(tmp_path / "db")))
        line = stack.enter_context(closing(BadLine(urlsplit(server.address).port)))

        def friend(size, locale="en"):
            page = stack.enter_context(tab(browser, viewport=size, has_touch=True, locale=locale))
            page.heard = []

            def hear(frame):
                page.heard.append(frame)

            page.on("websocket", lambda ws: ws.on("framereceived", hear))
            return page

        yield server, line, friend


def open_a_room(page, address, title, **choices):
    page.goto(address)
    page.get_by_role("radio", name=title).check()
    for name, label in {"seconds": "No limit", **choices}.items():
        page.select_option(f"[name={name}]", label=label)
    page.get_by_role("button", name="Open a room").tap()
    expect(page.locator(".qr")).to_have_js_property("complete", True)
    assert page.locator(".qr").get_attribute("src").startswith("data:image/svg")
    return urlsplit(page.locator(".invitation input").input_value()).path


def sit(page, name):
    page.fill("[name=name]", name)
    page.locator("form .move").tap()
    expect(page.locator("[name=name]")).to_be_hidden()


def play(pages, rng, rounds=10_000):
    give_up = time.monotonic() + 500
    for _ in range(rounds):
        assert time.monotonic() < give_up
        if all(page.locator(".result").is_visible() for page in pages):
            return
        for page in pages:
            assert page.evaluate(IS_ONE_PICTURE)
            if places := open_places(page):
                page.touchscreen.tap(*rng.choice(places))
        pages[0].wait_for_timeout(60)


def download(page, button):
    with page.expect_download() as downloaded:
        button.tap()
    return downloaded.value.path().read_text("utf-8")


def check_no_secret_was_sent(page, name, db, path):
    """Each card that it was sent is what the stored match gives that seat, or an onlooker."""
    with closing(SQLiteStore(db)) as store:
        party = restored_party(store.load(store.find(path)[0]), 0)
    views = [None]
    for record in party.table.records:
        seat = record.names.index(name) if name in record.names else None
        views += [record.game.view(step.state, seat) for step in record.replay()]
    assert not any(guest.key in frame for guest in party.guests for frame in page.heard)
    news, checked = {}, 0
    for message in map(json.loads, page.heard):
        news = changed(news, message.get("changes", {}))
        assert news.keys() <= {"moment", "held", "left", "paused", "seats", "stage", "party"}
        beats = news["stage"]["beats"] if "stage" in news else []
        for beat in {beat["moment"]: beat for beat in beats}.values():
            view = views[beat["moment"]]
            assert view.outcome or drawn(beat) == due(view)
            checked += 1
    assert checked > 5


def test_three_friends_a_bot_and_a_latecomer(evening):
    server, line, friend = evening
    ann, bo, cy = playing = friend(LAPTOP), friend(PHONE, "ja"), friend(SIDEWAYS)
    rng = Random(0)
    path = open_a_room(ann, server.address, "Bakabakashika", players="4")
    sit(ann, "Ann")
    bo.goto(server.address + path)
    bo.fill("[name=name]", "ann")
    bo.locator("form .move").tap()
    expect(bo.locator(".welcome .trouble")).to_contain_text("その名前")
    sit(bo, "はなこ")
    cy.goto(line.address + path)
    sit(cy, MARKUP)
    ann.get_by_role("button", name="Start").tap()
    expect(bo.locator(".ours b")).to_have_text("あなた")
    expect(bo.locator(".theirs b")).to_have_text([MARKUP, "Maple", "Ann"])
    [seen] = records.loads_seen(download(ann, ann.get_by_role("button", name="I have seen")))
    assert seen.seat == 0

    di = friend(PHONE)
    di.goto(server.address + path)
    sit(di, "Di")
    expect(di.locator(".prompt")).to_contain_text("play in the next game.")
    play(playing, rng, 4)

    bo.goto("about:blank")
    expect(ann.locator("[data-seat='1'] .presence")).to_have_text("away")
    bo.go_back()
    expect(ann.locator("[data-seat='1'] .presence")).to_be_empty()
    line.cut()
    play(playing, rng, 4)
    server.close()
    expect(ann.locator(".status")).to_contain_text("No connection")
    server.start()
    play(playing, rng)

    [first] = records.loads(download(bo, bo.locator(RIGHT)))
    assert first.names == ("Ann", "はなこ", MARKUP, "Maple")
    for page in playing:
        page.wait_for_timeout(450)
        page.locator(LEFT).tap()
        if page is bo:
            expect(ann.locator(".prompt")).to_have_text(f"Waiting for {MARKUP} to be ready.")
    expect(di.locator(".ours b")).to_have_text("You")
    play([*playing, di], rng, 4)
    server.close()
    for page, name in zip([*playing, di], [*first.names[:3], "Di"], strict=True):
        expect(page.locator(".table img")).to_have_count(0)
        check_no_secret_was_sent(page, name, server.db, path)


def test_a_press_outlasts_a_line_that_falls_silent_and_is_played_once(evening):
    server, line, friend = evening
    ann = friend(PHONE)
    path = open_a_room(ann, line.address, "Babakobuta")
    sit(ann, "Ann")
    ann.get_by_role("button", name="Start").tap()
    card = ann.locator(".theirs .slot.open").last
    card.wait_for()
    line.fall_silent()
    card.tap()
    expect(ann.locator(".queued")).to_contain_text("Waiting to play: Draw")
    expect(ann.locator(".queued")).to_be_empty()
    expect(ann.locator(".story li", has_text="You drew")).to_have_count(1)
    expect(ann.locator(".notice")).to_be_empty()
    play([ann], Random(0))
    server.close()
    check_no_secret_was_sent(ann, "Ann", server.db, path)


def test_another_site_needs_one_script_and_one_tag(site, browser, tmp_path):
    with tab(browser) as page, serve.server(tmp_path) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{other.server_port}"
        server = site(origins=[origin])
        games = f"http://{server.address}/games"
        (tmp_path / "index.html").write_text(
            "<style>button, div { display: none }</style>"
            f'<script type="module" src="{games}/table/table.js"></script>'
            f'<cardrules-table lang="ja" src="{games}{server.paths(game="babakobuta")[0]}">'
        )
        page.goto(origin)
        expect(page.locator(".ours b")).to_have_text("あなた")
        expect(page.locator(".ours .slot").first).to_be_visible()
        other.shutdown()


def test_a_cafe_s_table_serves_one_group_after_another(site, browser, tmp_path):
    store = SQLiteStore(tmp_path / "db")
    [path] = {add_party(store, "window-seat", "babakobuta") for _ in range(2)}
    address = f"http://{site(store).address}/games{path}"
    with tab(browser, viewport=PHONE, has_touch=True) as first:
        first.goto(address)
        sit(first, "Ann")
        first.get_by_role("button", name="Start", exact=True).dblclick()
        expect(first.locator(".ours b")).to_have_text("You")
        expect(first.locator(".notice")).to_be_empty()
        with tab(browser, viewport=PHONE, has_touch=True) as second:
            second.goto(address)
            afresh = second.get_by_role("button", name="start afresh")
            expect(second.get_by_role("button", name="Sit down")).to_be_visible()
            expect(afresh).to_be_hidden()
            first.get_by_role("button", name="More").tap()
            first.get_by_role("button", name="Leave my seat").tap()
            afresh.tap()
            second.wait_for_selector(".lobby")
            sit(second, "Ann")
            earlier = first.locator(".lobby").get_by_role("button", name="my earlier match")
            assert "names: Ann, Maple" in download(first, earlier)
            second.get_by_role("button", name="Start", exact=True).tap()
            expect(second.locator(".ours b")).to_have_text("You")


def test_someone_who_has_walked_off_is_warned_and_then_removed(site, browser, monkeypatch):
    monkeypatch.setattr(_party, "NOTICE", 5)
    server = site()
    address = f"http://{server.address}/games{server.paths(game='babakobuta', party=True)[None]}"
    with tab(browser, viewport=PHONE, has_touch=True) as idle, tab(browser, has_touch=True) as bo:
        for page, name in ((idle, "Ann"), (bo, "Rin👩‍🍳")):
            page.goto(address)
            sit(page, name)
        bo.get_by_role("button", name="Remove").tap()
        expect(idle.locator(".banner")).to_contain_text("Go on within 3 seconds")
        expect(bo.locator(".banner")).to_contain_text("Ann has")
        bo.get_by_role("button", name="Start").tap()
        expect(bo.locator(".theirs b")).to_have_text("Maple")
