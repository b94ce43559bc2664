"""A limit on how often something may happen."""

import time
from collections.abc import Callable

from cachetools import LRUCache


class Allowance:
    """A token bucket for each key: `burst` at once, then `rate` a second."""

    def __init__(self, burst: float, rate: float, clock: Callable[[], float] | None = None) -> None:
        self._burst = burst
        self._rate = rate
        self._clock = clock or (lambda: time.monotonic())  # looked up late, for simulated clocks
        self._levels: LRUCache[int, tuple[float, float]] = LRUCache(10_000)

    def level(self, key: int = 0) -> float:
        level, then = self._levels.get(key) or (self._burst, 0)
        return min(self._burst, level + max(0, self._clock() - then) * self._rate)

    def take(self, key: int = 0, cost: float = 1) -> bool:
        level = self.level(key)
        if level < cost:
            return False
        self._levels[key] = level - cost, self._clock()
        return True
