"""Work in the background, which gets to finish before the bot closes."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.db.errors import Unavailable
from bot.game.runtime.platform import Undelivered
from bot.game.words.refusals import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()
        self.closing = False

    def spawn(self, about: str, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work that nobody need wait for. Its failure is logged."""

        def done(task: asyncio.Task[T]) -> None:
            error = None if task.cancelled() else task.exception()
            if isinstance(error, Undelivered | Unavailable | Refusal):
                log.warning("%s: put off by %r", about, error)
            elif error is not None:
                log.error("%s: failed", about, exc_info=error)

        task = self.track(asyncio.create_task(work))
        task.add_done_callback(done)
        return task

    def track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task

    def track_current(self) -> None:
        if task := asyncio.current_task():
            self.track(task)

    async def drain(self, seconds: float) -> None:
        self.closing = True
        loop = asyncio.get_running_loop()
        end = loop.time() + seconds
        # Work may start more work, such as the ping after a move.
        while self.running and loop.time() < end:
            await asyncio.wait(self.running, timeout=end - loop.time())
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)
