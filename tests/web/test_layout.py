"""The cards get the space, on any screen: pytest -m browser"""

import pytest
from playwright.sync_api import expect

from cardrules import Table
from tests.support.browsing import LAPTOP, PHONE, SIDEWAYS, out_of_view, until
from tests.support.playing import played_on

pytestmark = pytest.mark.browser
SMALLEST = "all => Math.min(...all.map((each) => each.offsetWidth || Infinity))"
FONT = "name => parseFloat(getComputedStyle(name).fontSize)"


def scrambling(players, out=0):
    table = Table("bakabakashika", players=players, seed=players)
    return until(table, lambda t: t.turn.asks == "scramble" and len(t.view(0).out) >= out)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_everything_is_in_view_and_large_enough(seated, lang):
    seated.page.add_init_script(f"localStorage['cardrules.lang'] = '{lang}'")
    tables = [*map(scrambling, range(2, 9)), scrambling(8, 3), scrambling(8, 6)]
    for table in (*tables, *(played_on(Table("babakobuta", seed=4), n) for n in (1, 3, 6))):
        for size in (LAPTOP, PHONE, SIDEWAYS):
            seated.page.set_viewport_size(size)
            page = seated.at(table)
            where = table.options, size
            assert not out_of_view(page, ".slot, .prompt, .answer, .top button"), where
            assert page.locator(".theirs .slot").evaluate_all(SMALLEST) >= 27, where
            assert page.locator(".title b").first.evaluate(FONT) >= 12


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_no_label_ever_shrinks_babakobuta_s_cards(seated, size):
    seated.page.set_viewport_size(size)
    table = Table("babakobuta", seed=3, names=["A", "Christopher Robinson"])
    for _ in range(12):
        table = played_on(table, 1, table.moment)
        assert seated.at(table).locator(".slot").evaluate_all(SMALLEST) >= 30, table


def test_neighbours_hands_stand_apart_on_a_laptop(seated):
    page = seated.at(Table("bakabakashika", players=4, seed=1))
    last, first = (
        page.locator(f"[data-place='hands.{at}']").bounding_box() for at in ("1.0", "2.4")
    )
    assert last["y"] == first["y"]
    assert first["x"] - last["x"] - last["width"] > 0.6 * last["width"]


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_all_eight_final_places_are_in_view(seated, size):
    seated.page.set_viewport_size(size)
    page = seated.at(played_on(Table("bakabakashika", players=8, seed=1)))
    expect(page.locator(".result tr")).to_have_count(9)
    assert not out_of_view(page, ".result td")


def test_the_table_explains_itself_and_links_to_the_rules(seated):
    page = seated.at(Table("babakobuta"))
    page.get_by_role("button", name="How to play").click()
    swap = page.locator("dt:text-is('Swap') + dd")
    expect(swap).to_contain_text("trade them")
    page.goto(swap.locator("a").get_attribute("href"))
    expect(page.locator("section:target")).to_contain_text("swap pair")


def test_the_field_takes_the_height_that_eight_hands_leave(seated):
    seated.page.set_viewport_size({"width": 375, "height": 667})
    assert seated.at(scrambling(8)).locator(".middle .slot").evaluate_all(SMALLEST) >= 36


HIDES_OR_SPILLS = """callouts => callouts.filter((callout) => {
  const { left, right, top, bottom } = callout.getBoundingClientRect();
  const names = [...callout.getRootNode().querySelectorAll(".title b")];
  const hides = names.map((name) => name.getBoundingClientRect()).some((name) =>
    name.left < right && left < name.right && name.top + 1 < bottom && top < name.bottom - 1);
  return hides || left < 0 || right > innerWidth || top < 0;
}).map((each) => each.textContent)"""
IS_CUT = """notes => notes.filter((note) =>
  note.scrollWidth > note.clientWidth
  || note.getBoundingClientRect().right > note.closest(".panel").getBoundingClientRect().right
).map((each) => each.textContent)"""


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_no_callout_hides_a_name_and_no_rank_is_cut_off(seated, size, lang):
    seated.page.add_init_script(f"localStorage['cardrules.lang'] = '{lang}'")
    seated.page.set_viewport_size(size)
    names = [f"Christopher Robin {number}" for number in range(8)]
    second = played_on(Table("bakabakashika", names=names, players=8, seed=1)).next_game()
    table = until(second, lambda t: t.turn.asks == "scramble" and len(t.view(0).out) > 1)
    page = seated.at(table)
    assert not page.locator(".empty .notes span:first-child").evaluate_all(IS_CUT)
    points = (each for seat in table.turn.seats for each in table.legal_actions(seat))
    point = next(
        each
        for each in points
        if each.verb == "point"
        and each.target
        and table.play(each.seat, each).turn.asks == "retort"
    )
    seated.play(str(point))
    expect(page.locator(".callout:not(:empty)")).to_have_count(2)
    assert not page.locator(".callout:not(:empty)").evaluate_all(HIDES_OR_SPILLS)
