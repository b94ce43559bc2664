"""The daily rankings that have been posted, so that they can lose a forgotten person's name."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.soundness import sound
from bot.features.daily.rules import PostedRanking
from bot.features.daily.schema import attempts, entries, rankings
from bot.game.model.posts import OLD_EDITS_EVERY
from bot.game.model.shards import Shards
from bot.game.store.outbox import on_shards

_POSTED = rankings.c["guild_id", "day", "channel_id", "message_id"]


class RankingQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, posted: PostedRanking, listed: Collection[int], now: float) -> None:
        """It is due at once if one of the `listed` games was deleted while it was on its way."""
        row = dict(zip(_POSTED.keys(), posted, strict=True))
        left = select(func.count()).where(attempts.c.game_id.in_(listed)).scalar_subquery()
        own = update(rankings).filter_by(guild_id=posted.server, day=posted.day)
        async with self._database.writing() as connection:
            await connection.execute(self._database.insert(rankings).on_conflict_do_nothing(), row)
            await connection.execute(own.where(left < len(listed)).values(due_at=now))

    async def claim_due(
        self, shards: Shards, now: float, until: float, most: int
    ) -> list[PostedRanking]:
        """Those that have to be edited. Each is due again `until` then, unless it is `edited`."""
        due = select(*_POSTED).where(rankings.c.due_at <= now, sound(rankings))
        due = due.where(on_shards(shards, rankings.c.guild_id))
        found = await self._database.all(due.order_by(rankings.c.due_at).limit(most))
        claimed = list(map(PostedRanking._make, found))
        for posted in claimed:
            await self._set(posted, until)
        return claimed

    async def edited(self, posted: PostedRanking, until: float) -> None:
        """If someone else has been forgotten since it was claimed, it stays due."""
        await self._set(posted, None, due_at=until)

    async def _set(self, posted: PostedRanking, due: float | None, **only_if: float) -> None:
        own = update(rankings).filter_by(guild_id=posted.server, day=posted.day, **only_if)
        await self._database.execute(own.values(due_at=due))


async def outdate_rankings(connection: AsyncConnection, user: int, now: float) -> None:
    """Each ranking that counts this person comes due, in each server the latest first."""
    theirs = select(*entries.c["guild_id", "day"]).join(attempts)
    theirs = theirs.where(attempts.c.user_id == user, attempts.c.ranked_at.is_not(None))
    found = await connection.execute(theirs.order_by(entries.c.day.desc()))
    ahead = Counter[int]()
    for server, day in found.all():
        own = update(rankings).filter_by(guild_id=server, day=day)
        done = await connection.execute(own.values(due_at=now + ahead[server] * OLD_EDITS_EVERY))
        ahead[server] += done.rowcount
