"""Queries on deadlines: which have come, and when the next will."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, Select, and_, func, literal, or_, select, update

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.db.soundness import sound
from bot.game.model.clock import NOTICED
from bot.game.model.outbox import FAR_DRIFT, NEAR
from bot.game.model.pace import HOUR, Alarm, Pace
from bot.game.model.playable_time import Now
from bot.game.model.shards import Shards
from bot.game.store.hooks import Deadline
from bot.game.store.outbox import on_shards
from bot.game.store.schema import games, turns
from bot.game.store.servers import REMOVAL

_DATES_ON_SHOW = or_(
    games.c.pace.not_in([Pace.NONE, Pace.DAILY]),
    turns.c.wait.is_not(None),
    turns.c.rung.is_not(None),
    turns.c.holds != 0,
)
_RUNS_QUICKLY = and_(
    games.c.pace.in_([pace for pace in Pace if pace.quick]),
    turns.c.wait.is_(None),
    turns.c.holds == 0,
    func.coalesce(turns.c.rung, 0) < int(Alarm.LATE),
)


class Outlook(NamedTuple):
    """Of one shard's clocks."""

    next_alarm: float  # in seconds from now. Infinity is never, and 0 or less is due
    quick: bool  # whether a player of a quick game is using up their time


def _clocks(shard: Shards, column: ColumnElement[Any]) -> Select[Any]:
    query = select(column).join_from(turns, games)
    return query.where(on_shards(shard, games.c.shard_key), sound(turns, "alarm_at"))


def _outdated(now: Now) -> ColumnElement[bool]:
    """Since an outage, the dates in a game's messages are wrong by enough to be worth requests."""
    drift = func.abs(turns.c.skew - now.skew)
    near = turns.c.alarm_at < now.played + NEAR
    return and_(drift >= NOTICED, near | (drift >= FAR_DRIFT), _DATES_ON_SHOW, sound(turns, "skew"))


class Schedule:
    def __init__(self, database: Database, deadlines: Sequence[Deadline]) -> None:
        self._deadlines = deadlines
        self._database = database
        # Every tick asks this, and building the query costs more than running it.
        self._first_dates = lru_cache(maxsize=16)(self._build_first_dates)

    async def clocks_due(self, shard: Shards, now: Now, alarms: int, outdated: int) -> list[int]:
        """So many games with an alarm to ring, then so many with dates to correct, by urgency."""
        query = _clocks(shard, turns.c.game_id).order_by(turns.c.alarm_at)
        ringing = query.where(turns.c.alarm_at <= now.played).limit(alarms)
        correcting = query.where(turns.c.alarm_at > now.played, _outdated(now)).limit(outdated)
        async with self._database.reading() as connection:
            return [*await connection.scalars(ringing), *await connection.scalars(correcting)]

    async def outlook(self, shard: Shards, now: Now) -> Outlook:
        alarms = _clocks(shard, turns.c.alarm_at)
        query = select(
            alarms.order_by(turns.c.alarm_at).limit(1).scalar_subquery(),
            alarms.where(_outdated(now)).exists(),
            alarms.where(turns.c.alarm_at < now.played + HOUR, _RUNS_QUICKLY).exists(),
        )
        [(alarm_at, outdated, quick)] = await self._database.all(query)
        left = math.inf if alarm_at is None else alarm_at - now.played
        return Outlook(0 if outdated else left, quick)

    async def next_chore(self, shards: Shards, keep_removed: float) -> float:
        """The date on which anything but a clock is next due. Infinity is never."""
        [dates] = await self._database.all(self._first_dates(shards, keep_removed))
        return min((at for at in dates if at is not None), default=math.inf)

    def _build_first_dates(self, shards: Shards, keep_removed: float) -> Executable:
        def first(deadline: Deadline) -> Any:
            date, shard_key, *_ = deadline
            here = literal(shards.has(0)) if shard_key is None else on_shards(shards, shard_key)
            dates = select(func.min(date)).where(date.is_not(None), here, deadline.readable)
            return dates.scalar_subquery()

        return select(*map(first, self._deadlines), first(REMOVAL) + keep_removed)

    async def put_off(
        self, game_id: int, now: Now, until: float, *, given_up: bool = False
    ) -> None:
        """For an alarm that came due and did not ring, which would otherwise stay due.

        A game that is `given_up` is not picked again for its dates either.
        """
        own = update(turns).filter_by(game_id=game_id)
        ringing = own.where(turns.c.alarm_at <= now.played).values(alarm_at=until)
        writes = [ringing, own.values(skew=now.skew)] if given_up else [ringing]
        await self._database.commit([Write(Prepared(each)) for each in writes], durable=False)
