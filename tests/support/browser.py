"""The system's Chromium, driven through Playwright's blocking API.

Use these fixtures from plain `def` tests: a blocking call would freeze a host that shares the
test's trio loop, so run that host in a process or a thread of its own.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest

from transport.static import WEB_ROOT

# Plain http and not localhost, like a LAN address: what needs a secure context is missing here too.
ORIGIN = "http://driftlands.test"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The same engine without the browser's own interface, which costs seconds for each profile.
HEADLESS_SHELL = "chromium-headless-shell"


def find_chromium(*preferred):
    named = os.environ.get("DRIFTLANDS_CHROMIUM")
    names = [named] if named else [*preferred, *CHROMIUM_NAMES]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser():
    """One headless Chromium for the whole run. Open a context of your own, and close it."""
    executable = find_chromium(HEADLESS_SHELL)
    if executable is None:
        pytest.skip("no Chromium: put one on PATH, or set DRIFTLANDS_CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def run_js(browser):
    """`run_js("async (arg) => ...", arg)`, on a blank page that can import the client's modules.

    A test module shares one page. No request leaves the browser.
    """
    page = browser.new_page()
    page.route("**/*", _answer_from_disk)
    page.goto(f"{ORIGIN}/")
    yield lambda source, arg=None: page.evaluate(source, arg)
    page.close()


def _answer_from_disk(route):
    path = urlsplit(route.request.url).path
    file = WEB_ROOT / path.lstrip("/")
    if path == "/":
        route.fulfill(content_type="text/html", body="<!doctype html><meta charset=utf-8><body>")
    elif file.is_file():
        route.fulfill(path=file, content_type="text/javascript" if file.suffix == ".js" else None)
    else:
        route.fulfill(status=404)
