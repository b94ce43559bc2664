"""The highest ids at each start of the bot, kept as notes named `start GAME EVENT UPLOAD`."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.notes import Notes
from bot.store.schema import games, notes, tournaments, uploads

_NOTE = "start "


class Start(NamedTuple):
    at: float
    game: int
    event: int
    upload: int


class Starts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, at: float) -> list[Start]:
        """Return all starts, in order. Of several with the same ids, only the last is kept."""
        highest = [
            select(func.coalesce(func.max(table.c.id), 0)).scalar_subquery()
            for table in (games, tournaments, uploads)
        ]
        async with self._database.reading() as connection:
            ids = (await connection.execute(select(*highest))).one()
        await Notes(self._database).set(_NOTE + " ".join(map(str, ids)), str(at))
        async with self._database.reading() as connection:
            rows = await connection.execute(select(notes).where(notes.c.name.startswith(_NOTE)))
        found = []
        for name, value in rows:
            # A damaged note must not stop the bot.
            with suppress(ValueError, TypeError):
                found.append(Start(float(value), *map(int, name.split()[1:])))
        return sorted(found)
