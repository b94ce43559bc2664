"""The scheduler: proves that people can play, rings alarms and starts overdue deliveries.

Every deadline is a row, so it keeps only one timer. Each tick begins with a beat, which asks
Discord and writes to the database. Playable time runs from one beat to the next.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.db.errors import Unavailable
from bot.game.model.pace import DAY, MINUTE
from bot.game.model.playable_time import QUICK_BEAT
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime
from bot.game.runtime.chores import Chores
from bot.game.runtime.timer import WHILE_DOWN
from bot.game.services.timekeeper import SHARED_BEAT

log = logging.getLogger(__name__)

_ALARMS_A_TICK = 50
_BACKLOG_TICK = 0.5
_UPKEEP_TICK = 1.0
# An outage is measured to within one beat, so beats come faster as an alarm nears.
_BEATS_TO_AN_ALARM = 30
_SLOWEST_BEAT = 15 * MINUTE
_STALLED_AFTER = 30.0


class Scheduler:
    def __init__(
        self, runtime: Runtime, chores: Sequence[Callable[[Shards], Awaitable[None]]]
    ) -> None:
        """Each of the `chores` starts whatever of its own is due on some shards."""
        self._runtime = runtime
        self._services = runtime.services
        self._platform = runtime.platform
        self._delivery = runtime.delivery
        self._chores = *chores, self._purge
        self._apart = Chores(runtime.services.now)
        self._chores_from = -math.inf  # the earliest date on which a chore counts as due
        self._timer = runtime.timer
        self._ticking = asyncio.Lock()
        self._loop: asyncio.Task[None] | None = None
        self._beat = QUICK_BEAT  # the seconds between beats that the clocks need
        self._expected = math.inf  # the latest date for the next tick

    @property
    def stalled(self) -> bool:
        return self._services.now() > self._expected + _STALLED_AFTER

    def resume(self) -> None:
        """People can play, on one more shard or again: tick now, and keep ticking."""
        self._timer.ring_within(0)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._run())

    async def pause(self, shard: int | None = None, last_sign: float | None = None) -> None:
        """Nobody has been able to play since that date, on one shard or on any."""
        last_sign = self._services.now() if last_sign is None else last_sign
        async with self._ticking:
            self._services.time.stop(None if shard is None else [shard], last_sign)

    async def halt(self) -> None:
        """End the ticking between two ticks, and stop the time."""
        if self._loop is not None:
            async with self._ticking:
                self._loop.cancel()
            await asyncio.wait([self._loop])
        await self.pause()

    async def close(self, seconds: float) -> None:
        """Let the work under way finish, for so long at most, and leave the shards to others."""
        await self.halt()
        await self._runtime.tasks.drain(seconds)
        with suppress(Unavailable):
            await self._delivery.settle()
            await self._services.time.release()
        self._runtime.workers.close()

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
            seconds = QUICK_BEAT
        except Exception:
            log.exception("the scheduler failed, and will try again")
            seconds = QUICK_BEAT
        self._timer.ring_within(seconds)

    async def tick(self) -> float:
        """Do what is due. Returns the seconds until the next tick."""
        async with self._ticking:
            try:
                self._expected = await self._tick()
            except Unavailable:
                self._services.time.stop()
                raise
            return max(0.001, self._expected - self._services.now())

    async def _tick(self) -> float:
        """Returns the date of the next tick."""
        await self._delivery.settle()
        working, all_work = await self._platform.working_shards(self._beat * 2 / 3)
        beat_at = self._services.now()
        mine = await self._services.time.beat(working)
        due_at = await self._plan(mine)
        if due_at <= self._services.now():
            await self._serve_due(mine)
            due_at = await self._plan(mine)
        for chore in (self._wipe, self._drop_names, self._services.upkeep.serve_due):
            await self._apart.run(chore, mine)
        beat = self._beat if all_work else WHILE_DOWN
        beat = min(beat, MINUTE) if self._services.forgetting.unwiped else beat
        beat = min(beat, _UPKEEP_TICK) if self._services.upkeep.behind else beat
        beat = min(beat, SHARED_BEAT) if self._services.shared else beat
        if due_at <= self._services.now():
            return self._services.now() + _BACKLOG_TICK
        return min(due_at + 0.001, beat_at + beat)

    async def _plan(self, mine: Shards) -> float:
        """Set the pace of the beats. Returns the date on which something is next due."""
        if not mine.ids:
            self._beat = QUICK_BEAT
            return math.inf
        next_alarm, quick = await self._services.clocks.outlook(mine)
        alarm_at = self._services.now() + next_alarm
        slowest = DAY if next_alarm == math.inf else _SLOWEST_BEAT
        beat = QUICK_BEAT if quick else min(next_alarm / _BEATS_TO_AN_ALARM, slowest)
        self._beat = max(QUICK_BEAT, beat)
        within = min(self._beat, SHARED_BEAT) if self._services.shared else self._beat
        self._services.time.expect_beat(mine, within)
        earliest = min(self._chores_from, self._services.now() + QUICK_BEAT)
        return min(alarm_at, max(earliest, await self._services.clocks.next_chore(mine)))

    async def _serve_due(self, mine: Shards) -> None:
        await self._services.clocks.serve_due(mine, _ALARMS_A_TICK, self._platform.room())
        started = await self._apart.run(self._deliver, mine)
        for chore in self._chores:
            await self._apart.run(chore, mine)
        # What a failing chore leaves undone stays due, and is no backlog to hurry through.
        stuck = self._apart.failing and not started
        self._chores_from = self._services.now() + QUICK_BEAT if stuck else -math.inf

    async def _deliver(self, mine: Shards) -> bool:
        """Returns whether any delivery was due."""
        due = await self._services.outbox.take_due(
            mine, self._services.now(), self._platform.room()
        )
        self._delivery.start(item for item in due if not self._delivery.is_busy_with(item))
        return bool(due)

    async def _purge(self, mine: Shards) -> None:
        await self._services.servers.purge(mine, self._platform.has_left)

    async def _wipe(self, _: Shards) -> None:
        await self._services.forgetting.tidy()

    async def _drop_names(self, _: Shards) -> None:
        if is_forgotten := await self._services.forgetting.news():
            self._platform.forget(is_forgotten)
