"""Checking the stored plans."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.soundness import Fault
from bot.features.planning.queries import planned
from bot.features.planning.schema import plans
from bot.game.store.damage import malformed
from bot.game.store.hooks import Hooks


class PlanHooks(Hooks):
    async def faults(self, connection: AsyncConnection) -> list[Fault]:
        return await malformed(
            connection, plans, "patches", lambda row: [*map(planned, row["patches"].split())]
        )
