"""The process's one budget for requests that count against Discord's limits.

Discord allows a bot 50 requests a second, answers to interactions aside, and bans an address that
is refused 17 times a second for ten minutes.
"""

import asyncio
import time
from bisect import bisect
from collections import deque
from collections.abc import Callable

import discord
from cachetools import TTLCache, cached

from bot.front.transport.allowance import Allowance
from bot.game.runtime.platform import Undelivered

_A_SECOND = 44
_BACKGROUND_BELOW = 36  # so that what players do finds room at once
_FOLLOWING_BELOW = 42  # so that it waits for a few hundredths of a second at most
_ALWAYS = 3  # deliveries that the scheduler may start, however busy the players are
_LONGEST_WAIT = 5.0
_SWEEP_EVERY = 30.0


def sweep_rarely(http: discord.http.HTTPClient) -> None:
    """discord.py goes through all its rate-limit buckets whenever a channel needs a new one.

    With 10,000 channels in use, that is over a quarter of the process's time.
    """
    rarely = cached(TTLCache(1, _SWEEP_EVERY, time.perf_counter))
    http._try_clear_expired_ratelimits = rarely(http._try_clear_expired_ratelimits)  # type: ignore[method-assign]


class Budget:
    def __init__(self, behind: Callable[[], bool]) -> None:
        """`behind` says whether people are waiting for a busy process."""
        self._behind = behind
        self._starts: deque[float] = deque(maxlen=_A_SECOND)
        self._refusals = Allowance(burst=10, rate=2, clock=time.perf_counter)
        self._refusing: TTLCache[int, bool] = TTLCache(5000, 60, time.perf_counter)  # channels

    @property
    def spare(self) -> int:
        """How many requests could be made now by work that nobody is waiting for."""
        return self._left_of(_BACKGROUND_BELOW)

    @property
    def to_follow(self) -> int:
        """How many could be made now to show moves that were made outside Discord."""
        return self._left_of(_FOLLOWING_BELOW)

    def _left_of(self, allowed: int) -> int:
        if self._behind():
            return 0
        used = len(self._starts) - bisect(self._starts, time.perf_counter() - 1)
        return allowed - used

    @property
    def idle(self) -> bool:
        """Whether there is room even for work that could as well be left undone."""
        return self.spare > _BACKGROUND_BELOW // 2

    def room(self) -> int:
        """How many deliveries the scheduler may start. One takes about two requests."""
        return min(max(_ALWAYS, self.spare // 2), int(self._refusals.level()))

    async def spend(self, channel: int) -> None:
        """Wait for a request's turn. Raises `Undelivered` if it should not be made."""
        if channel in self._refusing and self._refusals.level() < 1:
            raise Undelivered("Discord has been refusing this channel", refused=True)
        start = now = time.perf_counter()
        if len(self._starts) == _A_SECOND:
            start = max(now, self._starts[0] + 1)
        if start - now > _LONGEST_WAIT:
            raise Undelivered("too many requests are waiting")
        self._starts.append(start)
        if start > now:
            await asyncio.sleep(start - now)

    def refused(self, channel: int) -> None:
        self._refusals.take()
        self._refusing[channel] = True
