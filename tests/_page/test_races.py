"""Nothing moves under the pointer, and time passes fairly: pytest -m browser"""

from random import Random

import pytest
from playwright.sync_api import expect

from cardrules import Table
from cardrules.bots import create, let_play
from spec.bakabakashika.run_ups import POINTING, THREE, TWO, declaring, everyone, in_order
from tests._page.at_the_table import (
    centre,
    choose,
    ready,
    resume,
    saved_steps,
    seat,
    slot,
    until,
    wait_for_step,
)

pytestmark = pytest.mark.browser
LEFT, RIGHT = ".answer:first-child", ".answer:last-child"

# Holds back the library's replies to some request, as a slow machine would.
SLOW = """
const post = Worker.prototype.postMessage;
window.slow = {};
Worker.prototype.postMessage = function (message) {
  const { op } = message.request;
  const send = () => post.call(this, message);
  if (op in slow) (window.held ??= []).push(op), setTimeout(send, slow[op]);
  else send();
};
"""


def taking(players, seed=3):
    table = Table("bakabakashika", players=players, seed=seed, chance=["* first 0"], scramble=False)
    table = until(table.play(0, "call shikashi"), lambda table: table.turn.asks == "point")
    return table.time_out()


def left_by_the_bots(table):
    """The slots, but for the first, that they pass over in whatever order they come."""
    bots = dict.fromkeys((1, 2), create("search"))
    fields = (let_play(table, bots, Random(n)).view(0).field for n in range(60))
    return set.intersection(*({card.slot for card in field} for field in fields)) - {0}


def test_a_press_that_spans_bots_takes_gets_the_card_under_it(page):
    table = next(each for seed in range(40) if left_by_the_bots(each := taking(3, seed)))
    last = max(left_by_the_bots(table))
    resume(page, table, timed=True)
    places = page.locator(".slot").element_handles()
    boxes = [each.bounding_box() for each in places]
    page.mouse.move(*ready(page, slot(f"field.{last}")))
    page.mouse.down()
    page.wait_for_function("localStorage['cardrules.play'].split(' take ').length > 2")
    page.mouse.up()
    wait_for_step(page, "0 take")
    assert f"0 take {last}" in saved_steps(page)
    expect(page.locator(".notice")).to_be_empty()
    assert [each.bounding_box() for each in places] == boxes


def test_a_click_counts_from_when_it_was_made_and_shows_at_once(page):
    page.add_init_script(SLOW)
    page.add_init_script("slow.think = 2500; slow.move = 500")
    resume(page, taking(3), timed=True)
    where = ready(page, slot("field.0"))
    page.wait_for_function("window.held?.includes('think')")
    page.mouse.click(*where)
    assert page.locator(".slot.sent").count() == 1
    wait_for_step(page, "0 take 0")
    assert next(step for step in saved_steps(page) if " take " in step) == "0 take 0"


def test_a_click_is_held_while_one_bot_may_retort_to_another(page):
    page.add_init_script(SLOW)
    page.add_init_script("slow.think = 2500")
    resume(page, POINTING + "1 point 2", timed=True)
    choose(page, seat(1))
    expect(page.locator(".prompt")).to_contain_text("when the race goes on: Point at Maple")
    wait_for_step(page, "0 point 1")
    assert saved_steps(page).index("2 retort") < saved_steps(page).index("0 point 1")


def test_a_click_that_was_meant_for_an_old_control_throws_nothing_away(page):
    resume(page, POINTING)
    do_not_point = ready(page, RIGHT)
    resume(page, POINTING + "1 point 0")
    page.mouse.click(*centre(page, LEFT))  # too soon to have read "Let it go"
    expect(page.locator(LEFT)).to_have_text("Let it go")
    ready(page, RIGHT)
    page.mouse.click(*do_not_point)
    wait_for_step(page, "0 retort")

    # A double click on a game's last move, and then one where "Do not point" was.
    resume(page, in_order(TWO) + f"0 call shikashi; {everyone(2, 'discard 4')}")
    page.mouse.dblclick(*ready(page, seat(1)), delay=60)
    expect(page.locator(LEFT)).to_have_text("Next game")
    page.mouse.click(*centre(page, LEFT))
    page.wait_for_timeout(600)
    expect(page.locator(".prompt")).to_contain_text("The genius: you")
    assert centre(page, LEFT) != do_not_point
    expect(page.locator(".notice")).to_be_empty()


def test_a_double_click_or_a_second_enter_plays_once(page):
    discarding = in_order(THREE) + "0 call shikashi; 1 discard 4; 2 discard 4"
    resume(page, discarding)
    ready(page, slot("hands.0.0"))
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    ready(page, seat(1))
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    assert saved_steps(page)[-1] == "0 discard 0"
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    wait_for_step(page, "0 point 1")

    resume(page, discarding)
    page.mouse.dblclick(*ready(page, slot("hands.0.3")))
    ready(page, seat(1))
    assert saved_steps(page)[-1] == "0 discard 3"
    expect(page.locator(".notice")).to_be_empty()


def test_a_hidden_tab_pauses_and_time_that_runs_out_is_told(page):
    hide = (
        "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
    )
    resume(page, declaring(first=0) + "1 no-declare; 2 no-declare", timed=True)
    page.evaluate(hide, True)
    page.wait_for_timeout(8000)  # longer than Hard allows
    assert saved_steps(page)[-1] == "2 no-declare"
    page.evaluate(hide, False)
    expect(page.locator(".notice")).to_have_text("Time ran out. Done for you: Keep quiet.")


def test_bots_wait_for_a_learner_until_the_pace_is_changed(page):
    resume(page, POINTING)
    page.wait_for_timeout(3500)
    assert saved_steps(page) == list(POINTING.steps)
    page.get_by_role("button", name="Menu").click()
    page.check("[name=timed]")
    page.get_by_role("button", name="Back to my game").click()
    wait_for_step(page, "2 point 1")
