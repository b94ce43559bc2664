"""Checking the stored reviews. For a bad record, its owner is simply asked for the file again."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.soundness import Fault, Row
from bot.features.coach.queries.reviews import assessments_from
from bot.features.coach.schema import reviews, uploads
from bot.game.store.damage import malformed
from bot.game.store.hooks import Hooks


class CoachHooks(Hooks):
    async def faults(self, connection: AsyncConnection) -> list[Fault]:
        def read(row: Row) -> object:
            return assessments_from(row["verdicts"])

        found = await malformed(connection, reviews, "verdicts", read)
        return found + await malformed(connection, uploads, "verdicts", read)
