"""Messages of a `room` as a phone shows them, in simcord's page and Chromium."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import QUIET, chromium

SCREEN = 620  # pixels of channel
_WIDTH = 390
# From the first part to the last, without the sender's name.
_HEIGHT = """article => {
    const parts = [...article.querySelectorAll("[class*=component], figure")];
    const boxes = parts.map(part => part.getBoundingClientRect()).filter(box => box.height);
    return Math.round(Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top)));
}"""
_DRAWN = """() => window.simcordPreview?.ready
    && [...document.querySelectorAll("figure img")].every(img => img.naturalWidth)"""


class Phone:
    def __init__(self, room, thread, page):
        self._room = room
        self._thread = thread
        self._page = page

    async def height(self, viewer, message, *, channel=None, picture=None):
        """Measure a page as it now stands. `picture` is a file in which to save what was seen."""

        def look(url):
            self._page.goto("about:blank")
            self._page.goto(url)
            self._page.wait_for_function(_DRAWN, polling=50)
            article = self._page.get_by_role("article").last
            if picture:
                article.screenshot(path=picture)
            return article.evaluate(_HEIGHT)

        # A plain message, such as a refusal in a page's place, would measure as nothing.
        assert not message.content, message.content

        preview = self._room.env.preview(channel or self._room.channel, viewers=[viewer])
        async with preview:
            await preview.show(message)
            return await asyncio.get_running_loop().run_in_executor(self._thread, look, preview.url)


def require_chromium():
    if chromium() is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")


@asynccontextmanager
async def phone(room):
    """Playwright gets a thread of its own, since the room's event loop has a simulated clock."""
    require_chromium()
    run = asyncio.get_running_loop().run_in_executor

    def start():
        playwright = sync_playwright().start()
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        return playwright, browser.new_page(viewport={"width": _WIDTH, "height": 1600})

    with ThreadPoolExecutor(1) as thread:
        playwright, page = await run(thread, start)
        try:
            yield Phone(room, thread, page)
        finally:
            await run(thread, playwright.stop)
