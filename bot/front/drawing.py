"""Laying out pages, which draws their pictures, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.front.page import Page
from bot.model.refusals import Refusal, Why
from bot.queues import QueueFull, Queues

# A thread for each kind, so that none waits behind another. More would only fight over the GIL.
_TABLES = ThreadPoolExecutor(1, "drawing-tables")
_VIEWS = ThreadPoolExecutor(1, "drawing-views")
_ANIMATIONS = ThreadPoolExecutor(1, "drawing-animations")


async def drawn(lay_out: Callable[[], Page], *, table: bool = False) -> Page:
    return await asyncio.get_running_loop().run_in_executor(_TABLES if table else _VIEWS, lay_out)


class Animations:
    """They take half a second each, so they wait in a line of their own."""

    def __init__(self) -> None:
        self._line = Queues(longest=20)

    async def drawn(self, lay_out: Callable[[], Page], in_line: Callable[[int], object]) -> Page:
        try:
            async with self._line.turn(in_line=in_line):
                return await asyncio.get_running_loop().run_in_executor(_ANIMATIONS, lay_out)
        except QueueFull:
            raise Refusal(Why.LINE_FULL) from None
