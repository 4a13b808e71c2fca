"""The built site in real Chromium. Set CARDRULES_SITE to use one that is built already."""

import os
import shutil
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from docs import serve
from tests._page.at_the_table import LAPTOP

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    if request.config.option.markexpr != "browser":
        pytest.skip("fetches Pyodide, so it runs only with: pytest -m browser")
    if not CHROMIUM or not shutil.which("npm"):
        pytest.skip("needs chromium and npm on the PATH")
    folder = os.environ.get("CARDRULES_SITE")
    if not folder:
        serve.build(folder := tmp_path_factory.mktemp("site"))
    with serve.server(folder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser(site):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser, site):
    with browser.new_context(base_url=site, viewport=LAPTOP) as context:
        page = context.new_page()
        page.problems = []
        page.on("console", lambda said: said.type == "error" and page.problems.append(said.text))
        page.on("pageerror", lambda error: page.problems.append(error.message))
        page.on("request", lambda r: site in r.url or page.problems.append(r.url))
        page.set_default_timeout(90_000)
        yield page
        assert not page.problems
