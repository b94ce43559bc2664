"""What outlasts a person's being forgotten: a keyed hash of their id, where others rely on it.

A mark lets the bot recognise someone who comes back. It can't be turned into their id, though
whoever holds the database can test an id against it.
"""

import hmac
import secrets
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from sqlalchemy import BigInteger, Double, Executable, Select, Text, cast, delete, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.notes import REBUILD, Notes
from bot.db.schema import notes
from bot.game.model.pace import DAY
from bot.game.store.schema import marks

KEY_NOTE = "mark key"
_KEY = select(cast(notes.c.value, Text)).where(notes.c.name == KEY_NOTE)


class Kept(StrEnum):
    """Why a mark is kept. A feature may `keep` one for a reason of its own."""

    NAME = "name"  # other processes may still hold it in memory
    FORGOTTEN = "forgotten"  # in this millisecond, which restoring a backup must not undo


def mark_with(key: str, user_id: int) -> int:
    """It is negative, so that it is nobody's id."""
    digest = hmac.digest(key.encode(), str(user_id).encode(), "sha256")
    return -1 - (int.from_bytes(digest[:8]) >> 1)


async def mark_of(connection: AsyncConnection, user_id: int) -> int:
    """Until someone has been forgotten there is no key, and no mark that this could match."""
    return mark_with(await connection.scalar(_KEY) or "", user_id)


def keep(
    database: Database, mark: int, why: str, subjects: Select[int], until: float | None
) -> Executable:
    """Return the statement that keeps a mark for each subject, for `Marks.has` to find."""
    own = literal(mark, BigInteger), literal(why), literal(until, Double)
    new = database.insert(marks).from_select(
        ("subject", "mark", "why", "until"), subjects.add_columns(*own)
    )
    return new.on_conflict_do_nothing()


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leave(self, connection: AsyncConnection, user_id: int, now: float) -> int:
        """Within the transaction that forgets someone, note that they asked. Return their mark."""
        key = self._database.insert(notes).values(name=KEY_NOTE, value=secrets.token_hex(32))
        await connection.execute(key.on_conflict_do_nothing())
        mark = await mark_of(connection, user_id)

        request = {"mark": mark, "why": Kept.FORGOTTEN, "subject": int(now * 1000)}
        await connection.execute(self._database.insert(marks).on_conflict_do_nothing(), request)
        if self._database.shared:
            # By the second, so that someone who is forgotten twice is news twice.
            row = {"mark": mark, "why": Kept.NAME, "subject": int(now), "until": now + DAY}
            await connection.execute(self._database.insert(marks).on_conflict_do_nothing(), row)
        else:
            await connection.execute(Notes(self._database).setting(REBUILD, secrets.token_hex(8)))
        return mark

    async def has(self, user_id: int, why: str, subject: int) -> bool:
        async with self._database.reading() as connection:
            key = {"mark": await mark_of(connection, user_id), "why": why, "subject": subject}
            return await connection.scalar(select(marks.c.mark).filter_by(**key)) is not None

    async def names(self) -> set[tuple[int, int]]:
        """The mark and the date of each person who was forgotten in the last day."""
        query = select(*marks.c["mark", "subject"]).filter_by(why=Kept.NAME)
        return {(mark, at) for mark, at in await self._database.all(query)}

    async def marker(self) -> Callable[[int], int]:
        """Return the function from an id to its mark."""
        return partial(mark_with, await self._database.scalar(_KEY) or "")

    async def prune(self, now: float) -> None:
        await self._database.execute(delete(marks).where(marks.c.until < now))
