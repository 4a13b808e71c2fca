"""What the Play page shows, in real Chromium: pytest -m browser"""

import time
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from cardrules import records
from cardrules_spec.babakobuta.run_ups import START, TRADE
from cardrules_spec.bakabakashika.calls import AFTER_UMASHI
from cardrules_spec.bakabakashika.run_ups import POINTING, SIX_SCRAMBLING, declaring
from tests._play_page.saving import resume, saved, saved_steps, wait_for_step
from tests.support.browsing import (
    LEFT,
    PHONE,
    RIGHT,
    choose,
    fits_the_screen,
    open_places,
    out_of_view,
    seat,
    slot,
)
from tests.support.command import cardrules
from tests.support.stage import due

pytestmark = pytest.mark.browser


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("address", "title", "words"),
    [
        ("play.html", "Bakabakashika", ("Log", "Download the record")),
        ("ja/play.html", "ババコブタ", ("経過", "記録をダウンロード")),
    ],
)
def test_a_whole_game_by_clicks(page, address, title, words, tmp_path):
    page.set_viewport_size(PHONE)
    page.goto(address)
    expect(page.locator(".last .move")).to_be_focused()
    page.get_by_role("radio", name=title).check()
    assert fits_the_screen(page)
    assert page.locator("[name=timed]").is_visible() == (title == "Bakabakashika")
    if title == "Bakabakashika":
        page.select_option("[name=players]", "2")
        page.select_option("[name=difficulty]", "hard")
    page.fill("[name=name]", "花子")
    page.click(".last .move")
    expect(page.locator(".prompt")).to_be_focused()
    rng, give_up = Random(0), time.monotonic() + 600
    while not page.locator(".result").is_visible():
        assert time.monotonic() < give_up
        if places := open_places(page):
            page.mouse.click(*rng.choice(places))
        page.wait_for_timeout(150)
    button(page, words[0]).click()
    with page.expect_download() as downloaded:
        button(page, words[1]).click()
    downloaded.value.save_as(path := tmp_path / "game.txt")
    done = cardrules("replay", path)
    assert ("The game is over" in done.stdout, "花子" in done.stdout) == (True, True)

    page.click(".toggle")
    page.wait_for_timeout(500)  # the button may only just have meant a move
    choose(page, LEFT)
    expect(page.locator(".number")).to_contain_text("2")
    page.reload()
    expect(page.locator(".number")).to_contain_text("2")
    first, second = records.loads(saved(page)["record"])
    assert second.options == first.game.next_game(first.last_state())


def test_skipping_the_review_and_options_for_the_next_game(page):
    resume(page, POINTING + "0 point 1")
    choose(page, RIGHT)
    expect(page.locator(".result")).to_contain_text("1 blue horse for you")
    page.wait_for_timeout(500)
    choose(page, RIGHT)
    expect(page.locator(".advice")).to_contain_text("Review: You")
    expect(page.get_by_role("slider")).to_be_focused()
    button(page, "Done").click()
    button(page, "Menu").click()
    page.check("[name=bomb]")
    page.select_option("[name=players]", "3")
    button(page, "Back to my game").click()
    expect(page.locator(".notice")).to_contain_text("from the next game")
    choose(page, LEFT)
    expect(page.locator(".number")).to_have_text("Game 2")
    assert records.loads(saved(page)["record"])[-1].options.bomb


def test_a_refusal_links_to_the_rulebook(page):
    resume(page, AFTER_UMASHI + "1 call shikashi")
    page.click(slot("hands.0.0"))
    expect(page.locator(".notice")).to_contain_text("shows you a deer")
    page.goto(page.locator(".notice a").get_attribute("href"))
    expect(page.get_by_role("heading", name="shikashi.discard")).to_be_in_viewport()


def test_a_hint_marks_the_cards_waits_for_the_night_and_goes_away(page):
    page.set_viewport_size(PHONE)
    resume(page, START + f"{TRADE}; 1 set wood wood")
    button(page, "Hint").click()
    expect(page.locator(".slot.best")).to_have_count(2)
    expect(page.locator(f"{slot('wolves.0')} .odds")).to_contain_text("%")
    expect(page.locator(".tip")).to_contain_text("unseen side")
    assert not out_of_view(page, ".slot, .tip")
    button(page, "Hide the hint").click()
    expect(page.locator(".best, .odds svg")).to_have_count(0)
    expect(page.locator(".prompt")).to_be_focused()

    choose(page, slot("hands.0.outward.0"))
    choose(page, slot("hands.0.inward.0"))
    expect(page.locator(".news")).to_contain_text("The cards were opened")
    button(page, "Hint").click()
    page.wait_for_selector(".tip button")
    expect(page.locator(slot("wolves.0"))).not_to_have_attribute("data-face", "hidden", timeout=1)


@pytest.mark.parametrize("reloads", [False, True])
def test_the_menu_and_a_reload_keep_a_queued_take_and_point(page, reloads):
    page.add_init_script("""
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.request.op !== "tick" || window.ticking) post.call(this, message);
        else window.heldBack = () => post.call(this, message);
      };""")
    resume(page, SIX_SCRAMBLING + "1 point 5", timed=True)
    choose(page, slot("field.0"))
    page.wait_for_function("JSON.parse(localStorage['cardrules.play']).held")
    choose(page, seat(2))
    if reloads:
        page.reload()
    else:
        button(page, "Menu").click()
        button(page, "Back to my game").click()
    expect(page.locator(".queued")).to_contain_text("Point at Pine")
    page.evaluate("window.ticking = true; window.heldBack?.()")
    wait_for_step(page, "0 point 2")


def test_a_hidden_tab_pauses_and_time_that_runs_out_is_told(page):
    hide = """hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    resume(page, declaring(first=0) + "1 no-declare; 2 no-declare", timed=True)
    page.evaluate(hide, True)
    page.wait_for_timeout(8000)  # longer than Hard allows
    assert saved_steps(page)[-1] == "2 no-declare"
    page.evaluate(hide, False)
    expect(page.locator(".notice")).to_have_text("Time ran out. Done for you: Keep quiet.")


def test_a_reload_does_not_refill_a_race_s_clock(page):
    resume(page, declaring(first=0) + "1 no-declare; 2 no-declare", timed=True, difficulty="easy")
    page.wait_for_timeout(3000)
    page.reload()
    page.wait_for_selector(".table[data-moment]")
    assert page.evaluate("document.querySelector('cardrules-table').playing.news.left") < 13


def test_cards_are_never_in_view_while_a_race_s_clock_is_stopped(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    resume(page, declaring(first=0) + "1 no-declare; 2 no-declare", timed=True, difficulty="easy")
    face = page.locator(f"{slot('hands.0.0')} .face")
    button(page, "How to play").click()
    expect(face).to_be_hidden()
    button(page, "Close").click()
    expect(face).to_be_visible()
    button(page, "Log").click()
    expect(face).to_be_hidden()
    page.set_viewport_size({"width": 1024, "height": 768})
    expect(face).to_be_visible()
    assert not page.evaluate("document.querySelector('cardrules-table').playing.news.paused")


def test_a_hint_keeps_up_with_a_race(page):
    resume(page, SIX_SCRAMBLING, timed=True, difficulty="easy")
    button(page, "Hint").click()
    expect(page.locator(".advice dt").first).to_be_visible()
    page.wait_for_selector(f".table:not([data-moment='{len(SIX_SCRAMBLING.steps)}'])")
    expect(page.locator(".advice dt").first).to_be_visible(timeout=1)


def test_a_new_name_in_the_menu_is_taken(page):
    resume(page, START)
    button(page, "Menu").click()
    page.fill("[name=name]", "Ann")
    button(page, "Back to my game").click()
    wait_for_step(page, "names: Ann, Maple")
    with page.expect_download() as downloaded:
        button(page, "Download what I have seen").click()
    assert downloaded.value.suggested_filename == "babakobuta-what-i-saw.txt"


def test_bots_wait_for_a_learner_until_the_pace_is_changed(page):
    resume(page, POINTING)
    page.wait_for_timeout(3500)
    assert saved_steps(page) == list(POINTING.steps)
    button(page, "Menu").click()
    page.check("[name=timed]")
    button(page, "Back to my game").click()
    wait_for_step(page, "2 point 1")


DRAWN = """panels => panels.map((panel) => [
  JSON.parse(panel.dataset.seat),
  [...panel.querySelectorAll(".slot:not([hidden], [data-face=''])")].map((el) => el.dataset.face),
])"""


def test_the_viewer_draws_every_step_as_it_was_and_next_stays_put(page):
    path = Path(__file__).parents[2] / "docs" / "bakabakashika" / "game.txt"
    [record] = records.load(path)
    game = record.game
    states = [game.start(record.options), *(step.state for step in record.replay())]
    page.goto("play.html")
    page.set_input_files("[type=file]", path)
    box = button(page, "Next").bounding_box()
    for eyes in (None, 1):
        page.get_by_label("Seen by").select_option(index=0 if eyes is None else eyes + 1)
        page.get_by_role("slider").fill("0")
        at = 0
        page.wait_for_selector(".table[data-moment='0']")
        while at < len(record.steps):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
            table = page.wait_for_selector(f".table:not([data-moment='{at}'])")
            at = int(table.get_attribute("data-moment"))
            view = game.reveal(states[at]) if eyes is None else game.view(states[at], eyes)
            assert dict(page.locator(".panel").evaluate_all(DRAWN)) == due(view)
    button(page, "Review").click()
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


@pytest.mark.parametrize(
    ("reply", "words"),
    [({"status": 503}, "pyodide.asm.wasm: 503"), ({"content_type": "text/plain"}, "MIME type")],
)
def test_a_failure_to_load_says_what_happened(page, reply, words):
    wasm = "**/pyodide.asm.wasm"
    page.context.route(wasm, lambda route: route.fulfill(response=route.fetch(), **reply))
    page.goto("play.html")
    expect(page.locator(".trouble")).to_contain_text(words)
    page.problems.clear()


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_damaged_download_is_told_in_words(page, is_cut_short):
    def damage(route):
        size = len(route.fetch().body())
        route.fulfill(body=bytes(size // 2 if is_cut_short else size))

    page.context.route("**/python_stdlib.zip", damage)
    page.goto("play.html")
    expect(page.locator(".trouble")).to_contain_text("bytes came" if is_cut_short else "exit")
    page.problems.clear()
