"""Limits on how fast one person, and one server, may act."""

import time
from dataclasses import dataclass

from bot.recent import Recent

# A move earns back the taps that placing a patch takes, so play itself is never held up.
EARNED_BY_A_MOVE = 20


@dataclass
class Allowance:
    """A token bucket for each key: `burst` at once, then `rate` a second."""

    burst: float
    rate: float

    def __post_init__(self) -> None:
        self.levels: Recent[int, tuple[float, float]] = Recent(10_000)

    def take(self, key: int, cost: float = 1) -> bool:
        now = time.monotonic()
        level, then = self.levels.get(key) or (self.burst, now)
        level = min(self.burst, level + max(0, now - then) * self.rate)
        if level < cost:
            return False
        self.levels[key] = level - cost, now
        return True


class Floods:
    def __init__(self) -> None:
        self.people = Allowance(burst=100, rate=5)
        self.servers = Allowance(burst=400, rate=40)

    def admit(self, user: int, guild: int, cost: float = 1) -> bool:
        # One person's refused flood costs their server nothing.
        return self.people.take(user, cost) and self.servers.take(guild, cost)

    def moved(self, user: int, guild: int) -> None:
        self.people.take(user, -EARNED_BY_A_MOVE)
        self.servers.take(guild, -EARNED_BY_A_MOVE)
