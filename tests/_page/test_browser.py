"""The Play page in real Chromium: pytest -m browser"""

import json
import time
from random import Random

import pytest
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from cardrules import records
from spec.babakobuta.run_ups import START
from spec.bakabakashika.calls import AFTER_UMASHI
from spec.bakabakashika.run_ups import POINTING, everyone, new
from tests.support.command import cardrules
from tests.support.playing import table_at

pytestmark = pytest.mark.browser
PHONE = {"width": 375, "height": 740}
expect.set_options(timeout=60_000)


def resume(page, position, address="play.html", **settings):
    saved = {"record": records.dumps(table_at(position).records), "difficulty": "hard", **settings}
    page.goto("index.html")
    page.evaluate("saved => localStorage.setItem('cardrules.play', saved)", json.dumps(saved))
    page.goto(address)
    page.wait_for_selector(".card")


def saved_steps(page):
    saved = json.loads(page.evaluate("localStorage.getItem('cardrules.play')"))
    return [str(step) for step in records.loads(saved["record"])[-1].steps]


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def play_to_the_end(page, download):
    rng, give_up = Random(0), time.monotonic() + 600
    while not download.count():
        assert time.monotonic() < give_up
        choices = page.locator(".card:enabled, .bar button.move").element_handles()
        try:
            if choices and not download.count():
                rng.choice(choices).click(timeout=500)
        except Exception as error:  # the game has moved on meanwhile
            if not isinstance(error, Timeout) and "not attached" not in str(error):
                raise
        page.wait_for_timeout(150)


@pytest.mark.parametrize(
    ("address", "title", "words"),
    [
        ("play.html", "Bakabakashika", ("Start", "Download the record", "Next game")),
        ("ja/play.html", "ババコブタ", ("はじめる", "記録をダウンロード", "次のゲーム")),
    ],
)
def test_a_whole_game_by_clicks(page, address, title, words, tmp_path):
    start, download, next_game = (page.get_by_role("button", name=word) for word in words)
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.get_by_role("radio", name=title).check()
    if title == "Bakabakashika":
        page.select_option("[name=players]", "3")
        page.check("[name=bomb]")
    start.click()
    page.wait_for_selector(".card")
    assert fits_the_screen(page)
    play_to_the_end(page, download)
    with page.expect_download() as downloaded:
        download.click()
    downloaded.value.save_as(path := tmp_path / "game.txt")
    done = cardrules("replay", path)
    assert (done.returncode, "The game is over" in done.stdout) == (0, True)

    next_game.click()
    expect(download).to_have_count(0)
    page.reload()
    page.wait_for_selector(".card")
    saved = json.loads(page.evaluate("localStorage.getItem('cardrules.play')"))
    first, second = records.loads(saved["record"])
    assert second.options == first.game.next_game(first.last_state())


def test_by_keyboard_with_a_hint(page):
    resume(page, START)
    expect(page.locator("[data-place='hands.1.outward.3']")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_have_text("Set two of your cards.")
    assert "0 draw 2" in saved_steps(page)
    expect(page.locator(".card:focus")).to_be_enabled()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hints")).to_contain_text("rest 43%")
    for width in (320, 700, 900, 1100, 1280, 1600):
        page.set_viewport_size({"width": width, "height": 800})
        assert fits_the_screen(page), width


def test_a_refusal_links_to_its_clause(page):
    resume(page, AFTER_UMASHI + "1 call shikashi")
    page.click("[data-place='hands.0.0']")
    expect(page.locator(".refusal")).to_contain_text("no deer inward")
    page.goto(page.locator(".refusal a").get_attribute("href"))
    expect(page.get_by_role("heading", name="shikashi.discard")).to_be_in_viewport()


def test_a_bot_wins_a_real_race_but_waits_for_a_learner(page):
    resume(page, POINTING, timed=False)
    page.wait_for_timeout(4000)
    assert saved_steps(page) == list(POINTING.steps)
    page.click("[data-place='hands.2.0']")
    expect(page.locator(".story")).to_contain_text("Seat 2 retorted to you")

    # Both others can catch the hand beside them, so a slip by one does not matter.
    ready = "deer blue deer blue red"
    race = new(3) + f"* deal blue deer red deer blue {ready} {ready} blue deer; * first 0"
    resume(page, race + f"0 call shikashi; {everyone(3, 'discard 4')}", timed=True)
    expect(page.locator(".story")).to_contain_text("Right: the hand read")
    assert saved_steps(page)[6][0] != "0"


def test_a_record_is_stepped_through_and_its_names_stay_text(page):
    def choose(text):
        file = {"name": "<i>a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.set_input_files("[type=file]", file)

    name = "<img src=x onerror=alert(1)>"
    page.goto("play.html")
    choose("game: babakobuta\n0 <b>draw</b> 0")
    expect(page.locator(".trouble")).to_contain_text("<i>a.txt:2: Unknown verb '<b>draw</b>'")
    choose("\n".join(["game: babakobuta", f"names: {name}, B", *START.steps]))
    for _ in START.steps:
        page.get_by_role("button", name="Next").click()
    expect(page.locator(".story")).to_contain_text(f"Day 1 began, with {name} first.")
    expect(page.locator("#play-page img")).to_have_count(0)


def test_a_failure_to_load_says_what_happened(page):
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=503))
    page.goto("play.html")
    expect(page.locator(".trouble")).to_contain_text("pyodide.asm.wasm: 503")
    page.problems.clear()
