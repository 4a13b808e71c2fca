"""The Play page's saved game, by which the browser tests set a table out."""

import json

from cardrules import Table, records
from tests.support.playing import table_at


def store(page, position, **settings):
    table = position if isinstance(position, Table) else table_at(position)
    saved = {"record": records.dumps(table.records), "difficulty": "hard", "timed": False}
    page.evaluate(
        "text => localStorage.setItem('cardrules.play', text)", json.dumps(saved | settings)
    )


def resume(page, position, address="play.html", **settings):
    page.goto("index.html")
    store(page, position, **settings)
    page.goto(address)
    page.wait_for_selector(".table[data-moment]")


def saved(page):
    return json.loads(page.evaluate("localStorage.getItem('cardrules.play')"))


def saved_steps(page):
    return [str(step) for step in records.loads(saved(page)["record"])[-1].steps]


def wait_for_step(page, text):
    has = "text => JSON.parse(localStorage['cardrules.play']).record.includes(text)"
    page.wait_for_function(has, arg=text)
