"""Bounded queues: first come, first served, and a refusal where one is full."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager


class QueueFull(Exception):
    pass


class _Queue:
    def __init__(self, width: int) -> None:
        self.turns = asyncio.Semaphore(width)
        self.length = 0


class Queues:
    """A queue for each key, which exists only while someone is in it."""

    def __init__(self, longest: int, patience: float | None = None, width: int = 1) -> None:
        """`width` callers are served at once, and each waits at most `patience` seconds."""
        self._longest = longest
        self._patience = patience
        self._width = width
        self._queues: dict[Hashable, _Queue] = {}

    def __len__(self) -> int:
        return len(self._queues)

    def length(self, key: Hashable = None) -> int:
        """How many are being served or waiting."""
        queue = self._queues.get(key)
        return queue.length if queue else 0

    @asynccontextmanager
    async def turn(
        self, key: Hashable = None, in_line: Callable[[int], object] | None = None
    ) -> AsyncIterator[None]:
        """Raises `QueueFull`, or `TimeoutError`. Joining never yields, so order is kept.

        `in_line` is told the caller's place, counted from 1, if they have to wait.
        """
        queue = self._queues.get(key) or self._queues.setdefault(key, _Queue(self._width))
        if queue.length >= self._longest:
            raise QueueFull
        queue.length += 1
        try:
            if in_line is not None and queue.length > self._width:
                in_line(queue.length - self._width)
            async with asyncio.timeout(self._patience if queue.turns.locked() else None):
                await queue.turns.acquire()
            try:
                yield
            finally:
                queue.turns.release()
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[key]
