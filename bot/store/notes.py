"""Small facts that the bot keeps for itself, by name."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import notes


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        async with self._database.reading() as connection:
            return (await connection.execute(select(notes.c.value).filter_by(name=name))).scalar()

    async def set(self, name: str, value: str) -> None:
        new = self._database.insert(notes).values(name=name, value=value)
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(
                new.on_conflict_do_update(index_elements=["name"], set_={"value": value})
            )
