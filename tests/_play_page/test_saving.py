"""The Play page loses no game: pytest -m browser"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardrules import records
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.run_ups import POINTING
from tests._play_page.saving import resume, saved, store, wait_for_step
from tests.support.browsing import choose, slot

pytestmark = pytest.mark.browser


def test_start_asks_before_it_replaces_a_game(page):
    resume(page, POINTING)
    before, press = saved(page), lambda name: page.get_by_role("button", name=name).last.click()
    for name in ("Menu", "Start"):
        press(name)
    with page.expect_download() as downloaded:
        press("Download the saved game, with every hidden card")
    assert Path(downloaded.value.path()).read_text(encoding="utf-8") == before["record"]
    assert downloaded.value.suggested_filename.endswith("-all-cards.txt")
    press("Keep it")
    assert saved(page) == before
    for name in ("Start", "Replace it"):
        press(name)
    page.wait_for_selector(".table[data-moment]")
    assert saved(page)["options"]["players"] == 4


def test_an_older_tab_gives_way(page):
    resume(page, START)
    newer = page.context.new_page()
    newer.goto("index.html")
    store(newer, POINTING)
    expect(page.get_by_role("dialog")).to_contain_text("Another tab")
    assert saved(page) == saved(newer)
    page.get_by_role("button", name="Go on with the newer game").click()
    expect(page.locator(".headline")).to_have_text("Shikashi!")

    # The browser does not tell a tab of its own writes, so this is like news that has yet to come.
    store(page, START)
    kept = saved(page)
    choose(page, ".answer:last-child")
    expect(page.get_by_role("dialog")).to_contain_text("Another tab")
    assert saved(page) == kept


def test_a_game_that_the_released_page_saved_opens(page):
    record = (Path(__file__).parents[1] / "records/format-1/match-in-progress.txt").read_text(
        "utf-8"
    )
    options = {"players": 3, "bomb": True, "one_winner_per_call": False}
    old = {"game": "bakabakashika", "options": options, "difficulty": "easy", "timed": True}
    page.goto("index.html")
    page.evaluate(
        "text => localStorage['cardrules.play'] = text", json.dumps(old | {"record": record})
    )
    page.goto("play.html")
    expect(page.locator(".number")).to_have_text(f"Game {record.count('game:')}")
    *finished, last = records.loads(record)
    *kept, playing = records.loads(saved(page)["record"])
    assert [(each.options, each.steps) for each in kept] == [(f.options, f.steps) for f in finished]
    assert playing.options == last.options
    assert playing.steps[: len(last.steps)] == last.steps


def test_a_browser_that_cannot_save_says_so_and_plays_on(page):
    resume(page, START)
    page.evaluate(
        "() => { window.set = Storage.prototype.setItem; Storage.prototype.setItem = null }"
    )
    choose(page, slot("hands.1.outward.0"))
    expect(page.locator(".notice")).to_contain_text("cannot save")
    page.evaluate("() => { Storage.prototype.setItem = window.set }")
    wait_for_step(page, "0 draw 0")
