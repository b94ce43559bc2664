"""Laying out pages, which draws their pictures, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from bot.model.refusals import Refusal, Why

T = TypeVar("T")


class Line:
    """One thread, and the pages that wait for it. More threads would only fight over the GIL."""

    def __init__(self, name: str, longest: int) -> None:
        self._thread = ThreadPoolExecutor(1, f"drawing-{name}")
        self._longest = longest
        self.under_way = 0

    async def draw(self, lay_out: Callable[[], T]) -> T:
        if self.under_way >= self._longest:
            raise Refusal(Why.LINE_FULL)
        self.under_way += 1
        try:
            in_this_language = copy_context().run
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, in_this_language, lay_out
            )
        finally:
            self.under_way -= 1


# Each kind has its own, so that a table never waits for a chart, nor a chart for an animation.
TABLES = Line("tables", longest=2000)
VIEWS = Line("views", longest=200)
ANIMATIONS = Line("animations", longest=20)
