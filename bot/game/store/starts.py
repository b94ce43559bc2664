"""When ids were given out, kept as notes. `bot.game.services.starts` says what for."""

import math
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Table, func, inspect, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.notes import Notes
from bot.db.schema import metadata, notes

_START = "start "  # and then the ids. The note's value is the date
_OVERLAP = "overlap "  # and then every field but the last, which is the note's value
_STILL_OPEN = str(math.inf)


class BotStart(NamedTuple):
    """The highest ids at a start of the bot."""

    at: float
    highest: dict[str, int]  # by table


class Overlap(NamedTuple):
    """Between two dates, these ids meant the rows of a database that was replaced."""

    table: str
    first: int
    last: int
    since: float
    until: float


class StartQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, at: float) -> tuple[list[BotStart], list[Overlap]]:
        """Return all that are known. Of several starts with the same ids, only the last is kept."""
        tables = _numbered_tables()
        highest = [
            select(func.coalesce(func.max(each.c.id), 0)).scalar_subquery() for each in tables
        ]
        still_open = notes.c.name.startswith(_OVERLAP), notes.c.value == _STILL_OPEN
        async with self._database.writing() as connection:
            ids = (await connection.execute(select(*highest))).one()
            name = _START + " ".join(
                f"{table.name}={last}" for table, last in zip(tables, ids, strict=True)
            )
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
            for table in (each for each in _numbered_tables() if "created_at" in each.c):
                dated = select(table.c.id, table.c.created_at)
                own = {row.id: row.created_at for row in await ours.execute(dated)}
                both = [n for n, at in await theirs.execute(dated) if own.get(n, at) != at]
                if not both:
                    continue
                first = min(both)
                if before := [
                    each.at for each in starts if each.highest.get(table.name, 0) < first
                ]:
                    name = f"{_OVERLAP}{table.name} {first} {max(both)} {max(before)}"
                    await ours.execute(Notes(self._database).setting(name, _STILL_OPEN))


def _numbered_tables() -> list[Table]:
    """Return those whose ids controls can carry."""
    return [each for each in metadata.sorted_tables if each.kwargs.get("sqlite_autoincrement")]


async def _starts(connection: AsyncConnection) -> list[BotStart]:
    found = []
    for ids, at in await _notes(connection, _START):
        # A damaged note must not stop the bot.
        with suppress(ValueError, TypeError):
            pairs = (word.split("=") for word in ids)
            found.append(BotStart(float(at), {table: int(last) for table, last in pairs}))
    return sorted(found, key=lambda start: start.at)


async def _overlaps(connection: AsyncConnection) -> list[Overlap]:
    found = []
    for words, until in await _notes(connection, _OVERLAP):
        with suppress(ValueError):
            table, first, last, since = words
            found.append(Overlap(table, int(first), int(last), float(since), float(until)))
    return found


async def _notes(connection: AsyncConnection, prefix: str) -> list[tuple[list[str], str]]:
    rows = await connection.execute(select(notes).where(notes.c.name.startswith(prefix)))
    return [(name.split()[1:], value) for name, value in rows]
