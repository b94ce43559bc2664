"""The scheduler's one timer, which anyone may bring forward."""

import math
from collections.abc import Callable
from typing import Protocol

WHILE_DOWN = 1.0  # seconds between two ticks


class Sleep(Protocol):
    async def __call__(self, seconds: float) -> None:
        """Wait so long, or until `wake`."""

    def wake(self) -> None: ...


class Timer:
    def __init__(self, sleep: Sleep, now: Callable[[], float]) -> None:
        self._sleep = sleep
        self._now = now
        self._rings_at = math.inf
        self._at_most = math.inf

    def ring_within(self, seconds: float) -> None:
        at = self._now() + seconds
        if at < self._rings_at:
            self._rings_at = at
            self._at_most = seconds
            self._sleep.wake()

    def look_again(self) -> None:
        """Tick soon: a request has failed, or a deadline has been stored with nothing to show."""
        self.ring_within(WHILE_DOWN)

    async def wait(self) -> None:
        # More than was asked for is left only if the host's clock has been set back.
        while 0.0005 < (left := self._rings_at - self._now()) <= self._at_most + 0.001:
            await self._sleep(left)
        self._rings_at = self._at_most = math.inf
