"""Shorthand for the tests that drive a browser."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.playing import played_on

LAPTOP = {"width": 1366, "height": 657}
PHONE = {"width": 375, "height": 553}
SIDEWAYS = {"width": 667, "height": 331}
LEFT, RIGHT = ".answer:first-child", ".answer:last-child"
PATIENCE = float(os.environ.get("CARDRULES_PATIENCE", "90"))  # seconds
expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def tab(browser, **settings):
    """A browser of its own, in which no script may fail."""
    with browser.new_context(**settings) as context:
        page = context.new_page()
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(error.stack))
        page.set_default_timeout(1000 * PATIENCE)
        yield page
        assert not page.problems


def slot(place):
    return f"[data-place='{place}']"


def seat(number):
    return f"[data-seat='{number}'] .whole"


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, selector):
    page.mouse.click(*centre(page, selector))


def choose(page, selector):
    """As soon as it may be chosen."""
    page.wait_for_selector(f"{selector}.open")
    press(page, selector)


def open_places(page):
    """The middle of each control that is a move."""
    find = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
    moves = ".felt .open, .answer.open:not([data-look=barred])[data-step*=' ']"
    boxes = page.locator(moves).evaluate_all(find)
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def until(table, reached):
    seed = 0
    while not reached(table):
        table, seed = played_on(table, 1, seed), seed + 1
    return table


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def out_of_view(page, selector):
    """Whatever is off the screen, cut short, or under something else."""
    return page.locator(selector).evaluate_all("""all => all.filter((each) => {
      const { left, right, top, bottom, width } = each.getBoundingClientRect();
      if (!width) return false;
      const over = each.getRootNode().elementFromPoint((left + right) / 2, (top + bottom) / 2);
      const covered = each.matches(".slot, td") && over !== each && !over?.matches(".whole");
      const cut = each.matches(".prompt, .answer") && each.scrollHeight > each.clientHeight + 1;
      return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || covered || cut;
    }).map((each) => each.outerHTML.slice(0, 90))""")
