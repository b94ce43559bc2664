"""Small facts that the bot keeps for itself, by name."""

from sqlalchemy import Executable, delete, select

from bot.db.database import Database
from bot.db.schema import notes

REBUILD = "rebuild"  # stands from a person's being forgotten until the file is written anew


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        query = select(notes.c.value).filter_by(name=name)
        return next(iter(await self._database.scalars(query)), None)

    async def set(self, name: str, value: str) -> None:
        await self._database.execute(self.setting(name, value))

    def setting(self, name: str, value: str) -> Executable:
        new = self._database.insert(notes).values(name=name, value=value)
        return new.on_conflict_do_update(index_elements=["name"], set_={"value": value})

    async def drop(self, name: str, value: str) -> None:
        """Unless it has another value by now."""
        await self._database.execute(delete(notes).filter_by(name=name, value=value))
