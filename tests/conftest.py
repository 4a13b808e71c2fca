"""Hypothesis profiles: seeded and quick by default, or `--hypothesis-profile=long`."""

import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

import cardrules

pytest.register_assert_rewrite("tests.support")

_SHARED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=100, derandomize=True, **_SHARED)
settings.register_profile("long", max_examples=3000, derandomize=False, **_SHARED)
settings.register_profile("unshrunk", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile("quick")


@pytest.fixture(params=list(cardrules.GAMES))
def game(request):
    return cardrules.GAMES[request.param]


@pytest.fixture(scope="session")
def browser(request):
    from playwright.sync_api import sync_playwright

    if request.config.option.markexpr != "browser":
        pytest.skip("is slow, so it runs only with: pytest -m browser")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The browser tests share one build of the site, so they run in one process."""
    return 0 if config.option.markexpr == "browser" else None
