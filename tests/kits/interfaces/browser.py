"""Chromium, which can reach no other host."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from echospire_sim.devtools.bench.admin_pages import OFFLINE

PATIENCE_MS = 60_000
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
QUICK_RETRIES = Path(__file__).with_name("browser_retries.js")
# No page lives long enough to repay V8's slowest compiler, or its care to keep the heap small.
SHORT_LIVED_PAGES = "--js-flags=--no-turbofan --no-flush-bytecode --min-semi-space-size=64 --max-semi-space-size=64"
# With no graphics card, painting is much of what a page costs. It is still laid out and takes clicks.
# For a screenshot, give the root that attribute.
UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html:not([painted]) > body { opacity: 0; }");
    document.adoptedStyleSheets.push(sheet);
}"""
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def running_chromium():
    # The shell is the same browser with no window of its own to draw.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("there is no chromium on PATH. Install it, as with: apt-get install chromium")
    with ExitStack() as running:
        with patch.dict(os.environ, NODE_OPTIONS=f'--require "{QUICK_RETRIES.as_posix()}"'):
            playwright = running.enter_context(sync_playwright())
        yield playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, SHORT_LIVED_PAGES])


def watched_page(context, is_allowed):
    """A new page, and a list that gains each of its complaints and each address that it should not have asked for."""
    context.set_default_timeout(PATIENCE_MS)
    page, trouble = context.new_page(), []
    page.on("request", lambda request: is_allowed(request.url) or trouble.append(request.url))
    page.on("websocket", lambda socket: is_allowed(socket.url) or trouble.append(socket.url))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    return page, trouble


@contextmanager
def opened_page(browser, address, is_allowed, viewport=LAPTOP, **options):
    """Afterwards, checks that the page asked for nothing else and complained of nothing."""
    with browser.new_context(viewport=viewport, **options) as context:
        context.add_init_script(UNPAINTED)
        page, trouble = watched_page(context, is_allowed)
        page.goto(address)
        yield page
    assert trouble == []


def resize(page, size):
    """The report hears of it in the next frame, and only then marks its charts to be drawn again."""
    page.set_viewport_size(size)
    page.wait_for_function("width => innerWidth == width", arg=size["width"])
    page.evaluate("new Promise(requestAnimationFrame)")


def drawn(page, name):
    """A chart of the report."""
    chart = page.locator(f'[data-chart="{name}"]')
    chart.scroll_into_view_if_needed()
    # This looks at every frame, where `expect` would look ever more seldom.
    page.wait_for_function("chart => chart.ariaBusy === 'false'", arg=chart.element_handle())
    return chart
