"""The scheduler: rings alarms and starts overdue events, the nearest deadline first.

Every deadline is a row, so it keeps only one timer. Any gap in its own running is downtime, which
is given back to the players: a restart, a lost connection, a suspended host, a stepped clock.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.model.pace import DAY
from bot.model.refusals import Unavailable
from bot.model.shards import Shards
from bot.runtime.delivery import Delivery
from bot.runtime.platform import Platform
from bot.runtime.timer import Timer
from bot.services import Services

log = logging.getLogger(__name__)

_ALARMS_A_TICK = 50
_SEEKERS_A_TICK = 5
_BACKLOG_TICK = 0.5
_SHORTEST_BEAT = 3.0
_BEATS_TO_AN_ALARM = 30
_SHARED_BEAT = 5.0  # other processes take over the shards of one that falls silent
_RETRY = 5.0
_GAP = 2.0  # a tick that comes this late shows that the process was not running
_STALLED_AFTER = 30.0


class Scheduler:
    def __init__(
        self,
        services: Services,
        platform: Platform,
        delivery: Delivery,
        chores: Sequence[Callable[[Shards], Awaitable[None]]],
        timer: Timer,
    ) -> None:
        """Each of the `chores` starts whatever of its own is due on some shards."""
        self._services = services
        self._platform = platform
        self._delivery = delivery
        self._chores = chores
        self._timer = timer
        self._ticking = asyncio.Lock()
        self._loop: asyncio.Task[None] | None = None
        self._claimed: set[int] = set()  # shards
        self._was_down = True
        self._expected = math.inf  # the latest time for the next tick

    @property
    def stalled(self) -> bool:
        return self._services.now() > self._expected + _STALLED_AFTER

    def look_again(self) -> None:
        """A deadline has been stored that came with no event."""
        self._timer.ring_within(_SHORTEST_BEAT)

    def resume(self) -> None:
        """People can play, on one more shard or again: tick now, and keep ticking."""
        self._timer.ring_within(0)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._run())

    async def pause(self, since: float | None = None) -> None:
        """Nobody has been able to play since then. Clocks stand until the next tick."""
        since = self._services.now() if since is None else since
        async with self._ticking:
            was_down, self._was_down = self._was_down or self._is_overdue(), True
            if self._claimed:
                with suppress(Unavailable):
                    await self._delivery.settle()
                    await self._services.clocks.stop(None if was_down else since)

    async def halt(self) -> None:
        """End the ticking, between two ticks."""
        if self._loop is not None:
            async with self._ticking:
                self._loop.cancel()
            await asyncio.wait([self._loop])

    async def _run(self) -> None:
        while True:
            # A task for each round, whose end tells a simulated clock that it may go on.
            await asyncio.create_task(self._round())

    async def _round(self) -> None:
        await self._timer.wait()
        try:
            seconds = await self.tick()
        except Unavailable as error:
            log.warning("clocks are stopped while the database is unavailable: %s", error)
            seconds = _RETRY
        except Exception:
            log.exception("the scheduler failed, and will try again")
            seconds = _RETRY
        self._timer.ring_within(seconds)

    def _is_overdue(self) -> bool:
        return self._services.now() > self._expected + _GAP

    async def tick(self) -> float:
        """Do what is due. Returns the seconds until the next tick."""
        async with self._ticking:
            was_down, self._was_down = self._was_down or self._is_overdue(), True
            began, wanted = self._services.now(), self._platform.shards()
            seconds = await self._tick(was_down) if wanted.ids else _RETRY
            self._was_down = not wanted.ids
            # Counted from the start, so that a gap in the middle of a tick is noticed too.
            self._expected = began + seconds
            return seconds

    async def _tick(self, was_down: bool) -> float:
        services, wanted = self._services, self._platform.shards()
        await self._delivery.settle()
        new = set(wanted.ids) - self._claimed
        mine = await services.clocks.beat(wanted, take_over=new, was_down=was_down)
        self._claimed |= new
        alarm_at, other_at = await services.clocks.next_due(mine)
        if min(alarm_at, other_at) <= services.now():
            await services.clocks.ring_due(mine, _ALARMS_A_TICK)
            due = await services.events.take_due(mine, self._platform.room())
            self._delivery.start(event for event in due if not self._delivery.is_busy_with(event))
            if mine.has(0):  # which has the direct messages
                self._delivery.send_pairings(*await services.pairing.serve_due(_SEEKERS_A_TICK))
            for chore in self._chores:
                await chore(mine)
            await services.servers.purge(mine, self._platform.has_left)
            alarm_at, other_at = await services.clocks.next_due(mine)
        now = services.now()
        if (until_due := min(alarm_at, other_at) - now) <= 0:
            return _BACKLOG_TICK
        # Downtime is counted from the last tick, so ticks come faster as an alarm nears. A crash
        # then gives back slightly too much, and never too little.
        beat = max(_SHORTEST_BEAT, min((alarm_at - now) / _BEATS_TO_AN_ALARM, DAY))
        return min(until_due + 0.001, beat, _SHARED_BEAT if services.shared else beat)
