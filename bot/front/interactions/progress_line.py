"""Telling someone how slow work is going, without ever holding the work up."""

import asyncio
import time
from collections.abc import Callable

_EVERY = 2.0  # seconds


class ProgressLine:
    def __init__(self, send: Callable[[str], asyncio.Task[None]]) -> None:
        self._send = send
        self._sending: asyncio.Task[None] | None = None
        self._sent_at = -_EVERY
        self._later: asyncio.TimerHandle | None = None

    def say(self, text: str) -> None:
        """Skipped if the last line is still fresh, or still on its way."""
        idle = self._sending is None or self._sending.done()
        if idle and time.perf_counter() - self._sent_at >= _EVERY:
            self._sending = self._send(text)
            self._sent_at = time.perf_counter()

    def say_if_slow(self, text: str) -> None:
        self._later = asyncio.get_running_loop().call_later(_EVERY, self.say, text)

    async def close(self) -> None:
        """After this, no status can land on top of the answer."""
        if self._later is not None:
            self._later.cancel()
        if self._sending is not None:
            await asyncio.wait([self._sending])
