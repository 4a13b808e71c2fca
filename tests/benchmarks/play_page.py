"""The Play page's first load, on loopback. It needs Chromium and `npm`, and builds the site.

Set CARDRULES_SITE to use one that is built already.
"""

import json
import os
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import sync_playwright

from cardrules import records
from docs import serve
from tests.benchmarks.long_matches import match
from tests.benchmarks.timing import duration

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def first_load(browser, address, saved, ready):
    """Time the page from an empty cache, until something is there to be pressed."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"localStorage['cardrules.play'] = {json.dumps(json.dumps(saved))}")
        began = time.perf_counter()
        page.goto(f"{address}/play.html")
        page.wait_for_selector(ready, timeout=300_000)
        return time.perf_counter() - began


def rows():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not (site := os.environ.get("CARDRULES_SITE")):
            serve.build(site := Path(folder))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        with serve.server(site) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{server.server_port}"
            size = sum(json.loads(Path(site, "runtime", "files.json").read_text()).values())
            span = median(first_load(browser, address, {}, ".last .move") for _ in range(3))
            yield "Until the menu", f"{duration(span)}, and {size / 10**6:.1f} MB of Python"
            for games in (20, 200):
                saved = {"record": records.dumps(match(games).records)}
                span = first_load(browser, address, saved, ".table[data-moment]")
                yield f"Until the table of a saved match of {games} games", duration(span)
            server.shutdown()
