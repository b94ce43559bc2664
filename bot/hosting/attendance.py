"""Telling other processes on a PostgreSQL database that this one is running."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.db.database import Database
from bot.db.errors import Unavailable, Unusable
from bot.db.presence import SILENCE, Presence
from bot.hosting.settings import Settings

log = logging.getLogger(__name__)

RENEW_EVERY = SILENCE / 5


@asynccontextmanager
async def attending(settings: Settings) -> AsyncIterator[Presence | None]:
    """Join the database's processes, and leave them at the end. Raises `Unusable` for a rival.

    On SQLite the file's lock does this job.
    """
    # A connection of its own, so that a busy bot doesn't look dead.
    database = Database(settings.database_url)
    if not database.shared:
        yield None
        return
    presence = Presence(database, settings.shard_count or 1)
    try:
        await join(presence)
        yield presence
    finally:
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(presence.withdraw(), 2)
        await database.close()


async def join(presence: Presence) -> None:
    """A rival that has crashed lets its note lapse. One that is alive renews it."""
    first = rivals = await presence.announce()
    if rivals:
        log.info("Waiting to see whether the process with another SHARD_COUNT has stopped")
    while rivals:
        if not rivals.items() <= first.items():
            raise Unusable(
                f"A process with SHARD_COUNT={min(rivals)} is running on this database; stop "
                "every process before you change SHARD_COUNT, and give them all the same."
            )
        await asyncio.sleep(RENEW_EVERY / 3)
        rivals = await presence.announce()


async def stay(presence: Presence) -> None:
    """Raises `Unusable` if a rival took this process's place while it had lost the database."""
    while True:
        await asyncio.sleep(RENEW_EVERY)
        # The scheduler logs that the database is unavailable.
        with suppress(Unavailable):
            await join(presence)
