"""Bounded queues: first come, first served, and a refusal where one is full."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager


class TooManyWaiting(Exception):
    pass


class FairLocks:
    """A queue for each key, which exists only while someone is in it."""

    def __init__(self, longest: int, patience: float | None = None, width: int = 1) -> None:
        """`width` callers are served at once, and each waits at most `patience` seconds."""
        self._longest = longest
        self._patience = patience
        self._width = width
        # Those being served come first. Each of the others has a future to wait for.
        self._queues: dict[Hashable, list[asyncio.Future[None] | None]] = {}

    def __len__(self) -> int:
        return len(self._queues)

    def length(self, key: Hashable = None) -> int:
        """How many are being served or waiting."""
        return len(self._queues.get(key, ()))

    @asynccontextmanager
    async def turn(
        self, key: Hashable = None, in_line: Callable[[int], object] | None = None
    ) -> AsyncIterator[None]:
        """`join`, and `leave` at the end of the block."""
        await self.join(key, in_line)
        try:
            yield
        finally:
            self.leave(key)

    async def join(self, key: Hashable, in_line: Callable[[int], object] | None = None) -> None:
        """Wait to be served. Raises `TooManyWaiting`, or `TimeoutError`.

        A caller's place is taken before anything else can run, so the order of calls is kept.
        `in_line` is told that place, counted from 1, if there is a wait.
        """
        queue = self._queues.setdefault(key, [])
        if len(queue) >= self._longest:
            raise TooManyWaiting
        if len(queue) < self._width:
            queue.append(None)
            return
        queue.append(called := asyncio.get_running_loop().create_future())
        try:
            if in_line is not None:
                in_line(len(queue) - self._width)
            async with asyncio.timeout(self._patience):
                await asyncio.shield(called)
        except BaseException:
            self.leave(key) if called.done() else queue.remove(called)
            raise

    def leave(self, key: Hashable) -> None:
        queue = self._queues[key]
        del queue[0]
        if not queue:
            del self._queues[key]
        elif len(queue) >= self._width and (called := queue[self._width - 1]):
            called.set_result(None)
