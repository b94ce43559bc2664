"""The scheduler's one timer, which anyone may bring forward."""

import math
from collections.abc import Callable

from bot.runtime.platform import Platform


class Timer:
    def __init__(self, platform: Platform, now: Callable[[], float]) -> None:
        self._platform = platform
        self._now = now
        self._rings_at = math.inf
        self._at_most = math.inf

    def ring_within(self, seconds: float) -> None:
        at = self._now() + seconds
        if at < self._rings_at:
            self._rings_at, self._at_most = at, seconds
            self._platform.wake()

    async def wait(self) -> None:
        # More than was asked for is left only if the host's clock has been set back.
        while 0.0005 < (left := self._rings_at - self._now()) <= self._at_most + 0.001:
            await self._platform.sleep(left)
        self._rings_at = self._at_most = math.inf
