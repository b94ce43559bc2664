"""Laying out pages, which draws their pictures, without holding up the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from bot.game.services.refusals import LineFull

T = TypeVar("T")

_SLOW = 0.025  # seconds of CPU. A table whose sprites are at hand takes a tenth of that
_FIRST_TABLES = 100  # which still have many sprites to draw
_AFTER_A_SLOW_ONE = 20


class DrawingThread:
    """One thread, and the pages that wait for it. More threads would only fight over the GIL."""

    def __init__(self, name: str, longest: int) -> None:
        self._thread = ThreadPoolExecutor(1, f"drawing-{name}")
        self._longest = longest
        self.under_way = 0

    async def draw(self, lay_out: Callable[[], T]) -> T:
        if self.under_way >= self._longest:
            raise LineFull
        self.under_way += 1
        try:
            in_context = copy_context().run  # which holds the language and text mode
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, in_context, lay_out
            )
        finally:
            self.under_way -= 1


class TableDrawing(DrawingThread):
    """While tables are quick, the event loop draws them itself.

    A picture lets go of the GIL at each paste. Handing it to and fro between two busy threads
    costs the process nearly a third of its capacity.
    """

    def __init__(self) -> None:
        super().__init__("tables", longest=2000)
        self._left_to_thread = _FIRST_TABLES

    async def draw(self, lay_out: Callable[[], T]) -> T:
        def timed() -> T:
            began = time.thread_time()
            page = lay_out()
            if time.thread_time() - began > _SLOW:
                self._left_to_thread = max(self._left_to_thread, _AFTER_A_SLOW_ONE)
            return page

        if not self._left_to_thread:
            return timed()
        self._left_to_thread -= 1
        return await super().draw(timed)


# Each kind has its own, so that a table never waits for a chart, nor a chart for an animation.
TABLES = TableDrawing()
VIEWS = DrawingThread("views", longest=200)
ANIMATIONS = DrawingThread("animations", longest=20)
