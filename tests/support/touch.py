"""The board's page in Chromium, under a finger: real touch events, sent as a screen sends them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from tests.browser import QUIET, chromium

Point = tuple[float, float]

SMALL, PHONE, SIDEWAYS, DESK = (360, 640), (390, 760), (740, 360), (1280, 720)
_POLL = 25  # ms; the default has Chromium paint sixty frames a second
_MODEL = """async () => {
    window.game = await import(`${document.documentElement.dataset.files}/model.js`);
}"""
_WAY = """([x, y]) => {
    const cloth = document.querySelector("#near .cloth").getBoundingClientRect();
    const patch = document.querySelector(".flying").getBoundingClientRect();
    const cell = cloth.width / game.model.kit.side;
    return [cloth.left + x * cell - patch.left, cloth.top + y * cell - patch.top];
}"""
_AWAIT_CLICK = """() => {
    window.clicked = false;
    addEventListener("click", () => window.clicked = true, {capture: true, once: true});
}"""


@asynccontextmanager
async def browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        started = await playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        try:
            yield started
        finally:
            await started.close()


class Screen:
    def __init__(self, page: Page, devtools: Any) -> None:
        self.page = page
        self.devtools = devtools
        self.errors: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)

    def _heard(self, message: Any) -> None:
        if "Content Security Policy" in message.text or "TrustedHTML" in message.text:
            self.errors.append(message.text)

    @classmethod
    async def of(cls, started: Browser, size: tuple[int, int] = SMALL, **options: Any) -> "Screen":
        is_phone = size != DESK
        options = {"has_touch": is_phone, "is_mobile": is_phone} | options
        context = await started.new_context(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page))

    async def open(self, link: str) -> "Screen":
        await self.page.goto(link)
        await self.loaded()
        return self

    async def loaded(self) -> None:
        await self.page.evaluate(_MODEL)
        await self.until("game.model.online")

    async def until(self, condition: str, timeout: float = 30) -> None:
        """The page's policy forbids the way in which Playwright would wait."""
        async with asyncio.timeout(timeout):
            while not await self.page.evaluate(f"Boolean({condition})"):
                await asyncio.sleep(_POLL / 1000)

    async def state(self) -> Any:
        return await self.page.evaluate("game.model.state")

    async def text(self, selector: str) -> str:
        return await self.page.locator(selector).inner_text()

    async def middle(self, selector: str) -> Point:
        box = await self.page.locator(selector).first.bounding_box()
        assert box, f"{selector} is not on show"
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def touch(self, kind: str, *points: Point) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        await self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    async def tap(self, selector: str) -> None:
        """Tap the middle of an element, and wait until the page has had the click."""
        at = await self.middle(selector)
        await self.page.evaluate(_AWAIT_CLICK)
        await self.page.touchscreen.tap(*at)
        await self.until("window.clicked", 5)

    async def press(self, label: str) -> None:
        """Tap a button that acts at once, and so ignores the second half of a double tap."""
        await asyncio.sleep(0.55)
        await self.page.get_by_role("button", name=label, exact=True).last.tap()

    async def slide(self, start: Point, end: Point, steps: int = 3) -> None:
        for step in range(1, steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            await self.touch("touchMove", (x, y))
        await self.page.evaluate("new Promise(requestAnimationFrame)")  # a move comes with a frame

    async def carry(self, piece: list[int]) -> None:
        """Drag a patch from its card until it is over its place, and keep the finger down."""
        patch, _, x, y = piece
        start = await self.middle(f".card[data-patch='{patch}']")
        over = await self.middle("#near .cloth")
        await self.touch("touchStart", start)
        await self.slide(start, over, 2)
        await self.until("game.ghost() && document.querySelector('.flying')", 5)
        # As a person does, it looks where the patch is, and moves on from there.
        dx, dy = await self.page.evaluate(_WAY, [x, y])
        await self.slide(over, (over[0] + dx, over[1] + dy), 1)

    async def turn_to(self, patch: int, face: int) -> None:
        card = f".card[data-patch='{patch}']"
        if await self.page.evaluate("game.model.hand?.patch") != patch:
            await self.tap(card)
        for turns in range(9):
            if await self.page.evaluate("game.model.hand.face") == face:
                return
            await self.tap("#flip" if turns == 4 else "#rotate")
        raise AssertionError(f"patch {patch} can't be turned to {face}")

    async def lay(self, piece: list[int]) -> None:
        await self.turn_to(*piece[:2])
        await self.carry(piece)
        await self.touch("touchEnd")
        await self.until(f"String(game.ghost()) === '{','.join(map(str, piece))}'", 5)

    async def make(self, move: dict[str, Any]) -> None:
        """Make a move, and don't wait for its answer."""
        if move["do"] == "pass":
            await self.tap(".pass")
        else:
            await self.lay(move["piece"])
        await self.tap("#act")
