"""What the Play page shows, in real Chromium: pytest -m browser"""

import time
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from cardrules import Table, records
from spec.babakobuta.run_ups import START, TRADE
from spec.bakabakashika.calls import AFTER_UMASHI
from spec.bakabakashika.run_ups import POINTING, declaring
from tests._page.at_the_table import (
    LAPTOP,
    PHONE,
    choose,
    fits_the_screen,
    resume,
    saved,
    seat,
    slot,
    until,
)
from tests._page.test_page import due
from tests.support.command import cardrules
from tests.support.playing import played_on

pytestmark = pytest.mark.browser

# Whatever is off the screen, cut short, or under something else.
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const covered = each.matches(".slot") && over !== each && !over?.matches(".whole");
  const cut = each.matches(".prompt, .answer") && each.scrollHeight > each.clientHeight + 1;
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || covered || cut;
}).map((each) => each.outerHTML.slice(0, 90))"""
ALL = ".slot, .prompt, .clock, .answer, .top button"


@pytest.mark.parametrize("address", ["play.html", "ja/play.html"])
def test_everything_is_in_view(page, address):
    tables = [
        until(
            Table("bakabakashika", players=n, scramble=True, seed=n),
            lambda t: t.turn.asks == "scramble",
        )
        for n in range(2, 9)
    ]
    for table in (*tables, played_on(Table("babakobuta", seed=4), 6)):
        for size in (LAPTOP, PHONE):
            page.set_viewport_size(size)
            resume(page, table, address)
            assert not page.evaluate(OUT_OF_VIEW, ALL), (table.options, size)
            assert page.locator(".slot").first.bounding_box()["width"] >= 24
            if table is tables[-1]:
                page.locator(".top button").nth(1).click()
                expect(page.locator(".advice dd").first).to_be_in_viewport()
                assert not page.evaluate(OUT_OF_VIEW, ".advice")


def play_to_the_end(page, next_game):
    rng, give_up = Random(0), time.monotonic() + 600
    find = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
    while not next_game.count():
        assert time.monotonic() < give_up
        boxes = page.locator(".slot.open.ready, .answer.open.ready").evaluate_all(find)
        if boxes and not next_game.count():
            box = rng.choice(boxes)
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(100)


@pytest.mark.parametrize(
    ("address", "title", "words"),
    [
        ("play.html", "Bakabakashika", ("Start", "Log", "Download the record", "Next game")),
        ("ja/play.html", "ババコブタ", ("はじめる", "経過", "記録をダウンロード", "次のゲーム")),
    ],
)
def test_a_whole_game_by_clicks(page, address, title, words, tmp_path):
    start, log, download, next_game = (page.get_by_role("button", name=word) for word in words)
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.get_by_role("radio", name=title).check()
    assert fits_the_screen(page)
    assert page.locator("[name=timed]").is_visible() == (title == "Bakabakashika")
    assert all(page.locator(".menu label small").all_inner_texts()[:-1])
    if title == "Bakabakashika":
        page.select_option("[name=players]", "2")
        page.select_option("[name=difficulty]", "hard")
    start.click()
    play_to_the_end(page, next_game)
    log.click()
    with page.expect_download() as downloaded:
        download.click()
    downloaded.value.save_as(path := tmp_path / "game.txt")
    done = cardrules("replay", path)
    assert (done.returncode, "The game is over" in done.stdout) == (0, True)

    page.click(".toggle")
    choose(page, ".answer:first-child")
    expect(page.locator(".number")).to_contain_text("2")
    page.reload()
    expect(page.locator(".number")).to_contain_text("2")
    first, second = records.loads(saved(page)["record"])
    assert second.options == first.game.next_game(first.last_state())
    assert getattr(first.options, "scramble", True)


def test_the_climax_is_shown_a_part_at_a_time(page):
    resume(page, START + f"{TRADE}; 1 set wood wood")
    expect(page.locator(f"{slot('wolves.0')} .spotlight")).to_have_text("today")
    choose(page, f"{slot('hands.0.outward.0')}")
    choose(page, f"{slot('hands.0.inward.0')}")
    expect(page.locator(".news")).to_contain_text("The cards were opened")
    assert page.locator("[data-place^=placed]:not([data-face=hidden], [data-face=''])").count() == 4
    expect(page.locator(slot("wolves.0"))).to_have_attribute("data-face", "hidden")
    expect(page.locator(".news")).to_contain_text("wolf came")
    expect(page.locator(".ours .tokens")).to_have_attribute("aria-label", "pigs: 3")
    expect(page.locator(".ours .callout")).to_contain_text("eaten")
    expect(page.locator(slot("placed.0.0"))).not_to_have_attribute("data-face", "")


def test_points_warnings_refusals_and_skipping(page):
    resume(page, POINTING)
    choose(page, seat(2))
    expect(page.locator("[data-seat='2'] .callout")).to_have_text("deer, horse, deer, horse")
    expect(page.locator("[data-seat='2'] .callout")).to_have_text("Baka yourself!")
    expect(page.locator(".story li").first).to_contain_text("Everyone was dealt")

    resume(page, declaring(first=1))
    expect(page.locator(".prompt")).to_contain_text("declaring does not put you out")

    resume(page, POINTING + "0 point 1")
    choose(page, ".answer:last-child")
    expect(page.locator(".prompt")).to_contain_text("The genius: you")
    expect(page.locator(".ours .notes")).to_contain_text("genius")
    expect(page.locator(".standings")).to_contain_text("1 blue horse for you")
    choose(page, ".answer:last-child")
    expect(page.locator(".advice")).to_contain_text("Review: You")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".prompt")).to_contain_text("The genius: you")

    page.set_viewport_size(PHONE)
    resume(page, AFTER_UMASHI + "1 call shikashi")
    page.wait_for_selector(f"{slot('hands.0.0')}.ready:not(.open)").click()
    expect(page.locator(".notice")).to_contain_text("no deer inward")
    assert not page.evaluate(OUT_OF_VIEW, ".notice")
    page.goto(page.locator(".notice a").get_attribute("href"))
    expect(page.get_by_role("heading", name="shikashi.discard")).to_be_in_viewport()


DRAWN = """panels => panels.map((panel) => [
  JSON.parse(panel.dataset.seat),
  [...panel.querySelectorAll(".slot")].map((each) => each.dataset.face).filter(Boolean),
])"""


def test_the_viewer_draws_every_step_as_it_was_and_next_stays_put(page):
    path = Path(__file__).parents[2] / "docs" / "bakabakashika" / "game.txt"
    [record] = records.load(path)
    game = record.game
    states = [game.start(record.options), *(step.state for step in record.replay())]
    page.goto("play.html")
    page.set_input_files("[type=file]", path)
    box = page.get_by_role("button", name="Next").bounding_box()
    for eyes in (None, 1):
        page.get_by_label("Seen by").select_option(index=0 if eyes is None else eyes + 1)
        page.get_by_role("slider").fill("0")
        at = 0
        page.wait_for_selector(".table[data-moment='0']")
        while at < len(record.steps):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
            at = int(
                page.wait_for_selector(f".table:not([data-moment='{at}'])").get_attribute(
                    "data-moment"
                )
            )
            view = game.reveal(states[at]) if eyes is None else game.view(states[at], eyes)
            assert dict(page.locator(".panel").evaluate_all(DRAWN)) == due(view)
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".advice")).to_contain_text("choices")


def test_a_records_names_stay_text(page):
    def choose_file(text):
        file = {"name": "<i>a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.set_input_files("[type=file]", file)

    name = "<img src=x onerror=alert(1)>"
    page.goto("play.html")
    choose_file("game: babakobuta")
    expect(page.locator(".trouble")).to_contain_text("<i>a.txt is not text in UTF-8")
    page.locator("select", has_text="UTF-16").select_option(label="UTF-16")
    choose_file("game: babakobuta\n0 <b>draw</b> 0")
    expect(page.locator(".trouble")).to_contain_text("<i>a.txt:2: Unknown verb '<b>draw</b>'")
    choose_file("\n".join(["game: babakobuta", f"names: {name}, B", *START.steps]))
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
    expect(page.locator(".story")).to_contain_text(f"Day 1 began, with {name} first.")
    expect(page.locator(".table img")).to_have_count(0)


def test_a_failure_to_load_says_what_happened(page):
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=503))
    page.goto("play.html")
    expect(page.locator(".trouble")).to_contain_text("pyodide.asm.wasm: 503")
    page.problems.clear()
