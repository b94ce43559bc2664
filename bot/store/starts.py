"""When ids were given out, kept as notes. `bot.services.starts` says what for."""

import math
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import func, inspect, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.notes import Notes
from bot.store.schema import games, notes, tournaments, uploads

_START = "start "  # and then the ids. The note's value is the date
_OVERLAP = "overlap "  # and then every field but the last, which is the note's value
_STILL_OPEN = str(math.inf)


class Start(NamedTuple):
    """The highest ids at a start of the bot."""

    at: float
    game: int
    event: int
    upload: int


class Overlap(NamedTuple):
    """Between two dates, these ids meant the games or events of a database that was replaced."""

    kind: str  # a field of `Start`
    first: int
    last: int
    since: float
    until: float


class Starts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, at: float) -> tuple[list[Start], list[Overlap]]:
        """Return all that are known. Of several starts with the same ids, only the last is kept."""
        highest = [
            select(func.coalesce(func.max(table.c.id), 0)).scalar_subquery()
            for table in (games, tournaments, uploads)
        ]
        still_open = notes.c.name.startswith(_OVERLAP), notes.c.value == _STILL_OPEN
        async with self._database.writing() as connection:
            ids = (await connection.execute(select(*highest))).one()
            name = _START + " ".join(map(str, ids))
            await connection.execute(Notes(self._database).setting(name, str(at)))
            await connection.execute(update(notes).where(*still_open).values(value=str(at)))
            return await _starts(connection), await _overlaps(connection)

    async def note_overlaps(self, replaced: Database) -> None:
        """Call it on a backup that will replace a database which may have been begun afresh."""
        async with replaced.reading(slow=True) as theirs, self._database.writing() as ours:
            tables = await theirs.run_sync(lambda own: inspect(own).get_table_names())
            starts = await _starts(theirs) if {"notes", "marks"} <= {*tables} else []
            if not starts:
                return
            for kind, table in (("game", games), ("event", tournaments)):
                dated = select(table.c.id, table.c.created_at)
                own = {row.id: row.created_at for row in await ours.execute(dated)}
                both = [n for n, at in await theirs.execute(dated) if own.get(n, at) != at]
                if not both:
                    continue
                first = min(both)
                if before := [start.at for start in starts if getattr(start, kind) < first]:
                    name = f"{_OVERLAP}{kind} {first} {max(both)} {max(before)}"
                    await ours.execute(Notes(self._database).setting(name, _STILL_OPEN))


async def _starts(connection: AsyncConnection) -> list[Start]:
    found = []
    for ids, at in await _notes(connection, _START):
        # A damaged note must not stop the bot.
        with suppress(ValueError, TypeError):
            found.append(Start(float(at), *map(int, ids)))
    return sorted(found)


async def _overlaps(connection: AsyncConnection) -> list[Overlap]:
    found = []
    for words, until in await _notes(connection, _OVERLAP):
        with suppress(ValueError):
            kind, first, last, since = words
            found.append(Overlap(kind, int(first), int(last), float(since), float(until)))
    return found


async def _notes(connection: AsyncConnection, prefix: str) -> list[tuple[list[str], str]]:
    rows = await connection.execute(select(notes).where(notes.c.name.startswith(prefix)))
    return [(name.split()[1:], value) for name, value in rows]
