"""Whether a bot is running on a database. On PostgreSQL, each process says so in a note."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import delete, extract, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.notes import Notes
from bot.db.schema import notes, shards

# A process that has not reported for this long has died, and its shards may be taken.
SILENCE = 15.0
NOTE = "process "  # and then its number of shards, and its name
_OF_PROCESSES = notes.c.name.startswith(NOTE)
_ONE_AT_A_TIME = select(func.pg_advisory_xact_lock(0x70726573656E74))
# The server's clock, since the hosts of two processes may disagree.
_NOW = select(extract("epoch", func.clock_timestamp()))


class Presence:
    """A process's note, which it renews whether or not it can reach Discord.

    A pooler hides who is connected, and a shard's row has a beat only while people can play.
    """

    def __init__(self, database: Database, shard_count: int) -> None:
        self._database = database
        self._alike = f"{NOTE}{shard_count} "
        self._name = f"{self._alike}{secrets.token_hex(8)}"

    async def announce(self) -> dict[int, float]:
        """Renew the note, unless processes with another number of shards may still be alive.

        Returns those numbers, each with the date of its latest note.
        """
        async with self._database.writing() as connection:
            await connection.execute(_ONE_AT_A_TIME)
            now = float(await connection.scalar(_NOW) or 0)
            alive = await _alive(connection, now)
            await connection.execute(delete(notes).where(_OF_PROCESSES, notes.c.name.not_in(alive)))
            rivals = {
                int(name.split()[1]): alive[name]
                for name in sorted(alive, key=alive.__getitem__)
                if not name.startswith(self._alike)
            }
            if not rivals:
                await connection.execute(Notes(self._database).setting(self._name, str(now)))
            return rivals

    async def withdraw(self) -> None:
        await self._database.execute(delete(notes).filter_by(name=self._name))


async def is_in_use(database: Database) -> bool:
    """Raises `Unavailable` without tables. After a crash, PostgreSQL's seems so for a while."""
    if database.path:
        return _is_locked(Path(f"{database.path}.lock"))
    async with database.reading() as connection:
        return await has_heartbeat(connection)


async def has_heartbeat(connection: AsyncConnection) -> bool:
    if await _alive(connection, float(await connection.scalar(_NOW) or 0)):
        return True
    # An older release leaves no note, and nor does a program that runs `create_bot` itself.
    beating = shards.c.owner.is_not(None), shards.c.beat_at > time.time() - SILENCE
    return await connection.scalar(select(shards.c.owner).where(*beating).limit(1)) is not None


async def _alive(connection: AsyncConnection, now: float) -> dict[str, float]:
    alive = {}
    for name, at in await connection.execute(select(notes).where(_OF_PROCESSES)):
        # A damaged note counts as one that has lapsed.
        with suppress(ValueError):
            if abs(now - float(at)) < SILENCE:
                alive[name] = float(at)
    return alive


def _is_locked(file: Path) -> bool:
    try:
        if file.exists():
            with FileLock(file, blocking=False):
                pass
    except Timeout:
        return True
    return False
