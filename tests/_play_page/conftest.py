"""The built site in real Chromium. Set CARDRULES_SITE to use one that is built already."""

import os
import shutil
from threading import Thread

import pytest

from docs import serve
from tests.support.browsing import LAPTOP, tab


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("needs npm on the PATH, to fetch Pyodide")
    folder = os.environ.get("CARDRULES_SITE")
    if not folder:
        serve.build(folder := tmp_path_factory.mktemp("site"))
    with serve.server(folder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(browser, site):
    with tab(browser, base_url=site, viewport=LAPTOP) as page:
        page.on("console", lambda said: said.type == "error" and page.problems.append(said.text))
        page.on("request", lambda r: site in r.url or page.problems.append(r.url))
        yield page
