"""Shorthand for the Play page's browser tests."""

import json

from playwright.sync_api import expect

from cardrules import Table, records
from tests.support.playing import played_on, table_at

LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 375, "height": 667}
expect.set_options(timeout=45_000)


def store(page, position, **settings):
    table = position if isinstance(position, Table) else table_at(position)
    saved = {"record": records.dumps(table.records), "difficulty": "hard", "timed": False}
    page.evaluate(
        "text => localStorage.setItem('cardrules.play', text)", json.dumps(saved | settings)
    )


def resume(page, position, address="play.html", **settings):
    """Python is slow to start, so a page that is open goes by way of its menu."""
    if page.locator(".table").count():
        press(page, ".top button:last-child")
        store(page, position, **settings)
        page.select_option("[name=difficulty]", settings.get("difficulty", "hard"))
        page.locator("[name=timed]").evaluate(
            "(box, on) => box.checked = on", settings.get("timed")
        )
        page.locator(".menu .buttons button").first.click()
    else:
        page.goto("index.html")
        store(page, position, **settings)
        page.goto(address)
    page.wait_for_selector(".table[data-moment]")


def saved(page):
    return json.loads(page.evaluate("localStorage.getItem('cardrules.play')"))


def saved_steps(page):
    return [str(step) for step in records.loads(saved(page)["record"])[-1].steps]


def wait_for_step(page, text):
    page.wait_for_function("text => localStorage['cardrules.play'].includes(text)", arg=text)


def slot(place):
    return f"[data-place='{place}']"


def seat(number):
    return f"[data-seat='{number}'] .whole"


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def ready(page, selector):
    """Where it is, once it may be chosen."""
    page.wait_for_selector(f"{selector}.open.ready")
    return centre(page, f"{selector}.open.ready")


def press(page, selector):
    page.mouse.click(*centre(page, selector))


def choose(page, selector):
    page.mouse.click(*ready(page, selector))


def until(table, reached):
    seed = 0
    while not reached(table):
        table, seed = played_on(table, 1, seed), seed + 1
    return table


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
