"""Each press is played, queued in plain sight, or refused in words: pytest -m browser"""

import pytest
from playwright.sync_api import expect

from cardrules import Table
from cardrules_spec.babakobuta.run_ups import START, TRADE
from cardrules_spec.bakabakashika.run_ups import (
    SCRAMBLING,
    SIX_SCRAMBLING,
    THREE,
    TWO,
    catches,
    declaring,
    everyone,
)
from tests.support.browsing import LEFT, RIGHT, centre, choose, press, seat, slot
from tests.support.playing import played_on, table_at

pytestmark = pytest.mark.browser
ABOUT_TO_SCRAMBLE = THREE + "0 call shikashi; 0 discard 4; 1 discard 4"
soon = pytest.mark.parametrize("ms", [0, 100, 250, 400])


def press_after(page, selector, ms):
    """Timed in the page, since the test's own calls take too long."""
    page.evaluate(
        """([selector, ms]) => {
          const root = document.querySelector("cardrules-table").shadowRoot;
          const watcher = new MutationObserver(() => {
            const control = root.querySelector(selector);
            if (!control) return;
            watcher.disconnect();
            setTimeout(() => control.click(), ms);
          });
          watcher.observe(root, { subtree: true, attributes: true });
        }""",
        [selector, ms],
    )


@soon
def test_a_quick_grab_is_played(seated, ms):
    press_after(seated.at(ABOUT_TO_SCRAMBLE), f"{slot('field.1')}.open", ms)
    seated.play("2 discard 4")
    seated.wait_for("0 take 1")


@soon
def test_a_quick_declaration_is_played(seated, ms):
    table = table_at(declaring(first=0))
    last = str(table.history[-1])
    press_after(seated.at(table.undo()), f"{LEFT}.open", ms)
    seated.play(last)
    seated.wait_for("0 declare")


def test_a_press_that_spans_another_s_take_gets_the_card_under_it(seated):
    page = seated.at(SCRAMBLING)
    boxes = [each.bounding_box() for each in page.locator(".slot").all()]
    page.mouse.move(*centre(page, slot("field.3")))
    page.mouse.down()
    seated.play("1 take 0; 2 take 1")
    expect(page.locator(slot("field.1"))).to_have_attribute("data-face", "")
    page.mouse.up()
    seated.wait_for("0 take 3")
    expect(page.locator(".notice")).to_be_empty()
    assert [each.bounding_box() for each in page.locator(".slot").all()] == boxes


def test_two_presses_wait_in_plain_sight_while_a_retort_stops_the_race(seated):
    page = seated.at(SCRAMBLING + "1 point 2")
    choose(page, slot("field.0"))
    choose(page, seat(1))
    expect(page.locator(".queued:not(.brief)")).to_have_text(
        "Waiting to play: Take a card from the field · Point at seat 1"
    )
    seated.play("2 no-retort")
    seated.wait_for("0 point 1")
    assert "0 take 0" in seated.steps
    expect(page.locator(".queued")).to_be_empty()


def test_a_grab_waits_while_i_am_asked_to_retort(seated):
    page = seated.at(SCRAMBLING + "1 point 0")
    choose(page, slot("field.0"))
    expect(page.locator(".queued:not(.brief)")).to_be_visible()
    page.get_by_role("button", name="Let it go").click()
    seated.wait_for("0 take 0")


def test_a_queued_press_that_lapses_says_so(seated):
    page = seated.at(SCRAMBLING + "1 point 0")
    choose(page, slot("field.0"))
    expect(page.locator(".queued:not(.brief)")).to_be_visible()
    page.get_by_role("button", name="Retort").click()
    expect(page.locator(".notice")).to_have_text("Too late: Take a card from the field")


def test_a_card_that_goes_under_a_press_is_too_late(seated):
    page = seated.at(TWO + f"0 call shikashi; {everyone(2, 'discard 4')}")
    page.mouse.move(*centre(page, slot("field.0")))
    page.mouse.down()
    seated.play("1 take 0")
    page.mouse.up()
    expect(page.locator(".notice")).to_have_text("Too late: Take a card from the field")


def test_a_point_that_is_just_too_late_gets_an_answer(seated):
    page = seated.at(SCRAMBLING)
    press_after(page, f"{seat(1)}:not(.open)", 150)
    seated.play("1 take 0")
    expect(page.locator(".notice")).to_contain_text("Too late")


def test_a_point_at_a_hand_that_was_caught_says_why(seated):
    page = seated.at(SIX_SCRAMBLING + catches(1, 2))
    press(page, seat(2))
    expect(page.locator(".notice")).to_contain_text("someone has pointed at it")


def test_two_hands_that_go_out_move_no_place(seated):
    page = seated.at(SIX_SCRAMBLING)
    before = centre(page, slot("field.0"))
    seated.play("1 point 2; 3 point 4")
    expect(page.locator(".story")).to_contain_text("Seat 3 put the whole hand")
    expect(page.locator(".news")).to_contain_text("went out", timeout=1)
    assert centre(page, slot("field.0")) == before


def test_a_button_that_has_just_meant_something_else_asks_again(seated):
    page = seated.at(
        THREE + "0 call umashi; 0 flip 0; 1 flip 0; 2 flip 0; 0 no-declare; 1 no-declare; "
        "2 no-declare; 1 call shikashi; 0 discard 4; 1 discard 4; 2 discard 4; 0 take 0; "
        "1 take 1; 2 take 2; 0 no-declare; 1 no-declare; 2 no-declare; 2 call umashi; "
        "0 flip 1; 1 flip 1; 2 flip 1; 1 no-declare; 2 no-declare"
    )
    press_after(page, f"{RIGHT}[data-step*=call]", 100)  # as the second half of a double click
    press(page, RIGHT)
    expect(page.locator(".notice")).to_contain_text("Press again for: Shikashi")
    assert seated.steps[-1] == "0 no-declare"
    page.wait_for_timeout(450)
    press(page, RIGHT)
    expect(page.locator(".headline")).to_have_text("Shikashi!")


def test_a_double_click_or_a_second_enter_plays_once(seated):
    discarding = THREE + "0 call shikashi; 1 discard 4; 2 discard 4"
    page = seated.at(discarding)
    page.locator(".prompt").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(f"{seat(1)}.open")
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    assert seated.steps[-1] == "0 discard 0"

    page = seated.at(discarding)
    page.mouse.dblclick(*centre(page, slot("hands.0.3")), delay=40)
    page.wait_for_selector(f"{seat(1)}.open")
    assert seated.steps[-1] == "0 discard 3"


def test_a_press_on_what_cannot_be_chosen_says_why(seated):
    page = seated.at(THREE + "0 call umashi; 0 flip 0")
    press(page, slot("hands.0.3"))
    expect(page.locator(".notice")).to_have_text("Not now. Waiting for seat 1 and seat 2.")


def test_the_night_is_shown_a_part_at_a_time_and_only_then_the_next_question(seated):
    evening = table_at(START + f"{TRADE}; 1 set wood wood", seed=1)
    last, morning = next(
        (str(move), after)
        for move in evening.legal_actions(0)
        if (after := evening.play(0, move)).turn.asks == "draw"
    )
    page = seated.at(evening)
    seated.play(last)
    if morning.turn.seats != (0,):
        seated.play(str(morning.legal_actions(1)[0]))
    expect(page.locator(".news")).to_contain_text("The cards were opened")
    expect(page.locator(slot("wolves.0"))).to_have_attribute("data-face", "hidden", timeout=1)
    expect(page.locator(".felt .open")).to_have_count(0, timeout=1)
    expect(page.locator(".prompt")).to_have_text("", timeout=1)
    press(page, slot("hands.1.outward.0"))  # which only brings the next picture
    expect(page.locator(".news")).to_contain_text("wolf came", timeout=1000)
    page.wait_for_selector(f"{slot('hands.1.outward.0')}.open")
    expect(page.locator(".headline")).to_have_text("Day 2", timeout=1)
    before = seated.table.moment
    press(page, slot("hands.1.outward.0"))
    page.wait_for_selector(f".table[data-moment='{before + 1}']")


def test_presses_that_wait_outlast_a_reload_and_a_change_of_language(seated):
    page = seated.at(SCRAMBLING + "1 point 2")
    choose(page, slot("field.0"))
    choose(page, seat(1))
    expect(page.locator(".queued:not(.brief)")).to_contain_text("Point at seat 1")
    page.reload()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator(".ours b")).to_have_text("あなた")
    seated.play("2 no-retort")
    seated.wait_for("0 point 1")
    assert "0 take 0" in seated.steps


@pytest.mark.parametrize("ms", [0, 40, 200])
def test_a_double_click_on_next_game_asks_once(seated, ms):
    page = seated.at(played_on(Table("babakobuta", seed=1)), bots={1: "random"})
    page.wait_for_selector(f"{LEFT}.open")
    page.mouse.dblclick(*centre(page, LEFT), delay=ms / 2)
    expect(page.locator(".number")).to_have_text("Game 2")
    page.wait_for_timeout(200)
    expect(page.locator(".notice")).to_be_empty(timeout=1)
