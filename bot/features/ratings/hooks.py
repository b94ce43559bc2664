"""A game's result is written with its end, and again with each correction."""

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.prepared import Write
from bot.features.ratings.queries import corrections, results
from bot.features.ratings.schema import ratings, recounts, tallies
from bot.game.model.outbox import Change
from bot.game.store.hooks import Deadline, Hooks


class RatingHooks(Hooks):
    deadlines = (Deadline(recounts.c.due_at, recounts.c.pool, few_rows=True),)

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        if change.ends_game:
            return await results.writes(self.database, game_id, change.game)
        if change.old and change.old.outcome != change.game.outcome:
            return corrections.writes(self.database, change.old, change.game, now)
        return []

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        await connection.execute(delete(tallies).filter_by(against=str(user)))

    async def purge(self, connection: AsyncConnection, server: int) -> None:
        for table in (tallies, ratings):
            await connection.execute(delete(table).filter_by(pool=server))
