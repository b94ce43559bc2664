"""What outlasts a person's being forgotten: a keyed hash of their id, where others rely on it.

A mark lets the bot recognise someone who comes back. It can't be turned into their id, though
whoever holds the database can test an id against it.
"""

import hmac
import secrets
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from sqlalchemy import BigInteger, Double, Select, Text, cast, delete, exists, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import daily
from bot.model.pace import DAY
from bot.model.tournaments.tournament import Exit
from bot.store.database import Database
from bot.store.notes import REBUILD, Notes
from bot.store.schema import daily_attempts, entrants, marks, notes, tournaments

KEY_NOTE = "mark key"
_KEY = select(cast(notes.c.value, Text)).where(notes.c.name == KEY_NOTE)
_SIGNING_UP = tournaments.c.round == 0, tournaments.c.ended_at.is_(None)


class Kept(StrEnum):
    """Why a mark is kept. A block from the queue keeps its mark in its own row."""

    DAILY = "daily"  # they have had their attempt on this day
    REMOVED = "removed"  # from this event's sign-up
    NAME = "name"  # other processes may still hold it in memory
    FORGOTTEN = "forgotten"  # in this millisecond, which restoring a backup must not undo


def mark_with(key: str, user_id: int) -> int:
    """It is negative, so that it is nobody's id."""
    digest = hmac.digest(key.encode(), str(user_id).encode(), "sha256")
    return -1 - (int.from_bytes(digest[:8]) >> 1)


async def mark_of(connection: AsyncConnection, user_id: int) -> int:
    """Until someone has been forgotten there is no key, and no mark that this could match."""
    return mark_with(await connection.scalar(_KEY) or "", user_id)


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leave(self, connection: AsyncConnection, user_id: int, now: float) -> int:
        """Within the transaction that forgets someone, keep what has to hold. Returns the mark."""
        key = self._database.insert(notes).values(name=KEY_NOTE, value=secrets.token_hex(32))
        await connection.execute(key.on_conflict_do_nothing())
        mark = await mark_of(connection, user_id)

        async def keep(why: Kept, subjects: Select[int], until: float | None) -> None:
            own = literal(mark, BigInteger), literal(why.value), literal(until, Double)
            names = "subject", "mark", "why", "until"
            new = self._database.insert(marks).from_select(names, subjects.add_columns(*own))
            await connection.execute(new.on_conflict_do_nothing())

        today = daily.day_of(now)
        attempts = select(daily_attempts.c.day).filter_by(user_id=user_id, day=today)
        await keep(Kept.DAILY, attempts, daily.closes_at(today))
        removals = select(entrants.c.tournament_id).filter_by(user_id=user_id, gone=Exit.REMOVED)
        await keep(Kept.REMOVED, removals.join(tournaments).where(*_SIGNING_UP), None)
        request = {"mark": mark, "why": Kept.FORGOTTEN, "subject": int(now * 1000)}
        await connection.execute(self._database.insert(marks).on_conflict_do_nothing(), request)
        if self._database.shared:
            # By the second, so that someone who is forgotten twice is news twice.
            row = {"mark": mark, "why": Kept.NAME, "subject": int(now), "until": now + DAY}
            await connection.execute(self._database.insert(marks).on_conflict_do_nothing(), row)
        else:
            await connection.execute(Notes(self._database).setting(REBUILD, secrets.token_hex(8)))
        return mark

    async def has(self, user_id: int, why: Kept, subject: int) -> bool:
        async with self._database.reading() as connection:
            key = {"mark": await mark_of(connection, user_id), "why": why, "subject": subject}
            return await connection.scalar(select(marks.c.mark).filter_by(**key)) is not None

    async def names(self) -> set[tuple[int, int]]:
        """The mark and the date of each person who was forgotten in the last day."""
        query = select(*marks.c["mark", "subject"]).filter_by(why=Kept.NAME)
        async with self._database.reading() as connection:
            return {(mark, at) for mark, at in await connection.execute(query)}

    async def marker(self) -> Callable[[int], int]:
        """Return the function from an id to its mark."""
        async with self._database.reading() as connection:
            return partial(mark_with, await connection.scalar(_KEY) or "")

    async def prune(self, now: float) -> None:
        sign_up = exists().where(tournaments.c.id == marks.c.subject, *_SIGNING_UP)
        spent = (marks.c.until < now) | ((marks.c.why == Kept.REMOVED) & ~sign_up)
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(delete(marks).where(spent))
