"""Queries on deadlines: which have come, and when the next will."""

import math

from sqlalchemy import func, literal, select, update

from bot.model.shards import Shards
from bot.store.database import Database
from bot.store.events import on
from bot.store.schema import events, games, recounts, seekers, servers, tournaments, turns


class Schedule:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def alarms_due(self, shards: Shards, now: float, count: int) -> list[int]:
        """The ids of the games, those that have waited longest first."""
        query = select(turns.c.game_id).join(games).where(on(shards, games.c.shard_key))
        query = query.where(turns.c.alarm_at <= now).order_by(turns.c.alarm_at).limit(count)
        async with self._database.reading() as connection:
            return list(await connection.scalars(query))

    async def next_due(self, shards: Shards, keep_removed: float) -> tuple[float, float]:
        """When the next alarm is due, and when anything else next is. Infinity is never."""
        alarm = select(turns.c.alarm_at).join(games).where(on(shards, games.c.shard_key))
        firsts = (
            alarm.order_by(turns.c.alarm_at).limit(1),
            select(func.min(events.c.due_at)).where(on(shards, events.c.shard_key)),
            select(func.min(seekers.c.due_at)).where(literal(shards.has(0))),
            select(func.min(servers.c.ranking_due_at)).where(on(shards, servers.c.guild_id)),
            select(func.min(tournaments.c.due_at)).where(on(shards, tournaments.c.guild_id)),
            select(func.min(recounts.c.due_at)).where(on(shards, recounts.c.pool)),
            select(func.min(servers.c.removed_at) + keep_removed).where(
                on(shards, servers.c.guild_id)
            ),
        )
        query = select(*(first.scalar_subquery() for first in firsts))
        async with self._database.reading() as connection:
            times = (await connection.execute(query)).one()
        alarm_at, *others = (math.inf if at is None else at for at in times)
        return alarm_at, min(others)

    async def put_off_alarm(self, game_id: int, now: float, until: float) -> None:
        """For an alarm that came due and did not ring, which would otherwise stay due."""
        change = update(turns).filter_by(game_id=game_id).where(turns.c.alarm_at <= now)
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(change.values(alarm_at=until))
