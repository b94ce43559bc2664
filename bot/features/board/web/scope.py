"""The context in which the board does its work, as against that in which it waits on the network.

They differ only on a simulated Discord, as in the demo. That gives the bot's context a clock of its
own, and holds its page until all of that context's tasks are done, which a socket's never is.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import Context, copy_context
from typing import Any, TypeVar

from bot.game.runtime.tasks import Tasks

T = TypeVar("T")


class Scope:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._bot = copy_context()

    def enter(self) -> None:
        """Take the present context for the bot's."""
        self._bot = copy_context()

    def spawn(self, about: str, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        return self._bot.copy().run(self._tasks.spawn, about, work)

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        return await self._bot.copy().run(asyncio.create_task, work)

    @staticmethod
    def apart(waiting: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        return Context().run(asyncio.create_task, waiting)
