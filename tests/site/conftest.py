"""The built site, and a browser that can reach nothing else."""

import functools
import re
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.site.pages import SITE
from tools.browser import MISSING, find_chromium

PATIENCE = 120_000  # milliseconds
OUTSIDE = re.compile(r"^(?!file:|http://127\.0\.0\.1:)")
# Each new window would spend most of a second on the address bar's menus, which are web pages too.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# Our list takes the place of Playwright's, so it must also keep the browser off the network, and in focus.
CALLS_OUT = "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
NEEDS_FOCUS = "PaintHolding,SuppressFullscreenFromUnfocusedView"
QUICK_COMPILER = "--js-flags=--no-turbofan"  # a test is over before the most thorough one has paid its way


@pytest.fixture(scope="module")
def site():
    if not (SITE / "index.html").exists():
        pytest.skip("the site is not built: run `make book`")
    return SITE


@pytest.fixture(scope="module")
def served(site):
    """The site under a sub-path of a local server."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium() or pytest.skip(MISSING),
            args=[f"--disable-features={ADDRESS_BAR},{CALLS_OUT},{NEEDS_FOCUS}", QUICK_COMPILER],
        )


@contextmanager
def watched_tab(browser, **settings):
    """A page, and a list of its script errors, missing files and outside requests."""
    faults = []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(**settings) as context:
        context.route(OUTSIDE, block)
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield page, faults


@pytest.fixture
def visit(browser):
    """Open an address in a new tab. Any fault fails the test."""

    @contextmanager
    def visit(address, **settings):
        with watched_tab(browser, **settings) as (page, faults):
            page.goto(address)
            page.evaluate("window.MathJax?.startup?.promise")
            yield page
        assert not faults

    return visit


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for a whole file. It loads pages sooner than new tabs do, because it keeps their scripts compiled."""
    with watched_tab(browser, reduced_motion="reduce") as page_and_faults:
        yield page_and_faults
