"""The record of recent actions, which keeps a retry or a second process from repeating one."""

from sqlalchemy import delete, select

from bot.db.database import Database
from bot.db.errors import Repeated
from bot.db.prepared import Prepared, Write
from bot.db.schema import actions


class Actions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._record = Prepared(database.insert(actions).on_conflict_do_nothing())

    def writes(self, action: str | None, now: float) -> list[Write]:
        """For the start of the action's transaction, which they end if it is `Repeated`."""
        return [] if action is None else [Write(self._record, {"id": action, "at": now}, Repeated)]

    async def made(self, action: str) -> bool:
        return await self._database.scalar(select(actions.c.id).filter_by(id=action)) is not None

    async def made_before(self, prefix: str, at: float) -> list[str]:
        query = select(actions.c.id).where(actions.c.id.startswith(prefix), actions.c.at < at)
        return await self._database.scalars(query)

    async def prune(self, before: float) -> None:
        await self._database.execute(delete(actions).where(actions.c.at < before))

    async def claim(self, action: str | None, now: float) -> None:
        """For an action that writes nothing else. Raises `Repeated`."""
        await self._database.commit(self.writes(action, now), durable=False)
