"""Coming back to a party, and the screens round one: pytest -m browser"""

import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from cardrules.web import SQLiteStore, add_party
from docs import serve
from tests.support.browsing import LEFT, PHONE, out_of_view, tab
from tests.web.test_evening import sit

pytestmark = pytest.mark.browser
FOCUS = "document.querySelector('cardrules-table').shadowRoot.activeElement?.className"


@pytest.fixture
def phone(browser):
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(
            tab(browser, viewport=PHONE, has_touch=True, **more)
        )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def party(site, phone, *names, **request):
    """Open a party, sit these people down and begin. Give the server, the link and their pages."""
    server = site()
    path = server.paths(**{"game": "babakobuta", "party": True, "seconds": None} | request)[None]
    link, pages = f"http://{server.address}/games{path}", [phone() for _ in names]
    for page, name in zip(pages, names, strict=True):
        page.clock.install()
        page.goto(link)
        sit(page, name)
    pages[0].get_by_role("button", name="Start").press("Enter")
    pages[0].wait_for_selector(".table[data-moment]")
    return link, pages


def send(page, message):
    page.evaluate("each => document.querySelector('cardrules-table').playing.tell(each)", message)


def test_a_new_browser_gets_its_place_back_after_the_game(site, phone):
    link, (ann, bo) = party(site, phone, "Ann", "Bo")
    assert ann.evaluate(FOCUS) == "prompt"
    bo.close()
    new = phone()
    new.goto(link)
    new.fill("[name=name]", "bo")
    press(new, "I am Bo: take my place back")
    expect(new.locator(".banner")).to_contain_text("ask another player to allow request 1")
    expect(ann.locator(".banner")).to_contain_text("Request 1: someone asks to go on as Bo")
    assert not out_of_view(ann, ".banner button")
    press(ann, "Allow")
    expect(new.locator(".banner")).to_contain_text("after this game")
    expect(
        new.locator(".panel:not(.middle) .slot:not([data-face=hidden], [data-face=''])")
    ).to_have_count(0)
    send(ann, {"forfeit": True})
    expect(new.locator(".ours b")).to_have_text("You")
    expect(new.locator(".result tr").nth(1)).to_have_text("1You11.0")
    expect(new.locator(".banner")).to_have_count(0)


def test_i_am_told_the_place_that_i_took_while_my_phone_was_locked(site, phone):
    link, (ann, bo) = party(site, phone, "Ann", "Bo")
    send(bo, {"away": True})
    expect(bo.locator(".prompt")).to_contain_text("The computer is playing")
    bo.goto("about:blank")
    send(ann, {"forfeit": True})
    ann.locator(f"{LEFT}[data-step=next]").tap()
    expect(ann.locator(".number")).to_have_text("Game 2")
    bo.goto(link)
    expect(bo.locator(".missed")).to_contain_text("You won game 1.")
    expect(ann.locator(".missed")).to_be_empty()


def test_the_others_may_go_on_without_someone_idle(site, phone):
    _, (ann, bo) = party(site, phone, "Ann", "Bo")
    send(ann, {"forfeit": True})
    ann.locator(f"{LEFT}[data-step=next]").tap()
    expect(ann.locator(".prompt")).to_have_text("Waiting for Bo to be ready.")
    expect(ann.locator(".banner")).to_have_count(0)
    for _ in range(3):  # in steps, or the silence would count as a lost connection
        ann.clock.run_for(7000)
        ann.wait_for_timeout(4100)
    press(ann, "Go on without them")
    expect(bo.locator(".banner")).to_contain_text("or you lose your seat")


def test_the_list_of_guests_follows_the_seats_as_they_rotate(site, phone):
    _, (ann, bo, cy) = party(site, phone, "Ann", "Bo", "Cy")
    send(ann, {"forfeit": True})
    for page in (ann, bo):
        page.locator(f"{LEFT}[data-step=next]").tap()
    expect(cy.locator(".ours b")).to_have_text("You")
    press(cy, "More")
    expect(cy.get_by_role("link", name="Another game")).to_have_js_property("pathname", "/games/")
    press(cy, "Invite friends")
    notes = ["plays in the next game", "in this game", "in this game"]
    expect(cy.locator(".guests small")).to_have_text(notes)


def test_a_browser_that_cannot_remember_says_so(site, phone):
    server, page = site(), phone()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    page.goto(f"http://{server.address}/games{server.paths(game='babakobuta', party=True)[None]}")
    expect(page.locator("form")).to_contain_text("cannot remember your seat")


def test_a_lasting_table_in_a_host_s_page(site, phone, tmp_path):
    store = SQLiteStore(tmp_path / "db")
    add_party(store, "window", "babakobuta")
    with serve.server(tmp_path) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{host.server_port}"
        games = f"http://{site(store, origins=[origin]).address}/games"
        (tmp_path / "cafe.html").write_text(
            "<style>* { text-transform: uppercase; letter-spacing: 3px }</style>"
            f'<script type="module" src="{games}/table/table.js"></script>'
            f'<cardrules-table src="{games}/window"></cardrules-table>'
        )
        ann, later = phone(), phone()
        ann.goto(f"{origin}/cafe.html?table=2")
        expect(ann.locator(".invitation input")).to_have_value(f"{origin}/cafe.html?table=2")
        for name, value in {"text-transform": "none", "letter-spacing": "normal"}.items():
            expect(ann.locator("h1")).to_have_css(name, value)
        sit(ann, "Ann")
        press(ann, "Start")
        ann.wait_for_selector(".table[data-moment]")
        later.goto(ann.url)
        expect(later.get_by_role("dialog")).to_contain_text("This table is in use by Ann.")
        ann.close()
        press(later, "Just watch")
        expect(later.locator(".banner")).to_contain_text("the table is free in 10 min")
        host.shutdown()


def test_a_mistyped_link_leads_to_the_first_page_which_keeps_its_choices(site, phone):
    page = phone(locale="ja")
    assert page.goto(f"http://{site().address}/games/no/such").status == 404
    expect(page.locator("main")).to_have_css("max-width", "672px")
    page.get_by_role("link", name="新しい部屋を作る").tap()
    page.get_by_role("radio", name="ババコブタ").check()
    page.check("[name=secret_switch]")
    press(page, "English")
    expect(page.get_by_role("radio", name="Babakobuta")).to_be_checked()
    expect(page.locator("[name=secret_switch]")).to_be_checked()
