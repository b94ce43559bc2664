"""Queries on the queue across servers. Finding a partner walks an index, never the whole queue."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import BigInteger, Select, bindparam, delete, exists, func, select, update

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write
from bot.db.soundness import sound
from bot.features.queue.rules import GameKind, QueueEntry, longest_wait
from bot.features.queue.schema import avoided, queue_entries
from bot.game.model.pace import Pace
from bot.game.store.actions import Actions
from bot.game.store.marks import mark_of
from bot.game.store.schema import games, seats

_COLUMNS = queue_entries.c[tuple(field.name for field in fields(QueueEntry))]
_THIS = (
    queue_entries.c.user_id == bindparam("user"),
    queue_entries.c.message_id == bindparam("message"),
)
_TAKE = Prepared(delete(queue_entries).where(*_THIS))
_PUT_OFF = Prepared(update(queue_entries).where(*_THIS).values(due_at=bindparam("due_at", None)))
_OF_ONE = Prepared(
    select(*_COLUMNS).filter_by(user_id=bindparam("user")).where(sound(queue_entries))
)


def _candidates() -> Select[*tuple[Any, ...]]:
    me = bindparam("user", type_=BigInteger)
    other = queue_entries.c.user_id
    return (
        select(*_COLUMNS)
        .filter_by(variant=bindparam("variant"), pace=bindparam("pace"))
        .where(other != me, queue_entries.c.joined_at > bindparam("since"), sound(queue_entries))
        .where(~exists().where(avoided.c.user_id == me, avoided.c.other_id == other))
        .where(~exists().where(avoided.c.user_id == other, avoided.c.other_id == me))
        .limit(1)
    )


_rating = queue_entries.c.rating
_joined = queue_entries.c.joined_at
_ABOVE = Prepared(_candidates().where(_rating >= bindparam("rating")).order_by(_rating, _joined))
_BELOW = Prepared(
    _candidates().where(_rating < bindparam("rating")).order_by(_rating.desc(), _joined.desc())
)


def _entry(row: Sequence[Any]) -> QueueEntry:
    user, variant, pace, *rest = row
    return QueueEntry(user, variant, Pace(pace), *rest)


def _this(entry: QueueEntry) -> dict[str, object]:
    return {"user": entry.user_id, "message": entry.message_id}


def takings(paired: Sequence[QueueEntry]) -> list[Write]:
    """For a new game's transaction, which they end if either player has left or been paired."""
    # Rows are locked in one order, so two who find each other at once can't deadlock.
    in_order = sorted(paired, key=lambda entry: entry.user_id)
    return [Write(_TAKE, _this(entry), Conflict) for entry in in_order]


class QueueQueries:
    def __init__(self, database: Database, actions: Actions) -> None:
        self._database = database
        self._actions = actions
        new = database.insert(queue_entries)
        replaced = {column.name: column for column in new.excluded}
        self._add = Prepared(new.on_conflict_do_update(index_elements=["user_id"], set_=replaced))

    async def of(self, user_id: int) -> QueueEntry | None:
        return next(map(_entry, await self._database.fetch(_OF_ONE, user=user_id)), None)

    async def add(self, entry: QueueEntry, action: str | None) -> None:
        """In place of any earlier row of theirs. Raises `Repeated`."""
        row = Write(self._add, asdict(entry) | {"due_at": entry.choosy_until})
        await self._database.commit([*self._actions.writes(action, entry.joined_at), row])

    async def remove(self, entry: QueueEntry) -> bool:
        """Returns whether they were still waiting."""
        try:
            await self._database.commit(takings([entry]))
        except Conflict:
            return False
        return True

    async def put_off(self, entry: QueueEntry, until: float) -> None:
        await self._database.commit([Write(_PUT_OFF, _this(entry) | {"due_at": until})])

    async def nearest(self, to: QueueEntry, now: float) -> QueueEntry | None:
        """By rating, among those who want the same game and whom neither avoids."""
        wanted = {"user": to.user_id, "variant": to.variant, "pace": to.pace, "rating": to.rating}
        since = now - longest_wait(to.pace)
        found = list[QueueEntry]()
        for query in (_ABOVE, _BELOW):
            found += map(_entry, await self._database.fetch(query, since=since, **wanted))
        return min(found, key=lambda e: (abs(e.rating - to.rating), e.joined_at), default=None)

    async def due(self, now: float, count: int) -> list[QueueEntry]:
        query = select(*_COLUMNS).where(queue_entries.c.due_at <= now, sound(queue_entries))
        query = query.order_by(queue_entries.c.due_at)
        return list(map(_entry, await self._database.all(query.limit(count))))

    async def lengths(self, without: int | None) -> dict[GameKind, int]:
        kind = queue_entries.c.variant, queue_entries.c.pace
        query = select(*kind, func.count()).where(sound(queue_entries)).group_by(*kind)
        found = await self._database.all(query.where(queue_entries.c.user_id != without))
        return {GameKind(variant, Pace(pace)): count for variant, pace, count in found}

    async def avoid(self, user_id: int, other_id: int, game_id: int) -> None:
        """The two have met in this game, and either may have been forgotten since it was read."""
        new = self._database.insert(avoided).on_conflict_do_nothing()
        async with self._database.writing() as connection:
            await connection.execute(select(games.c.id).filter_by(id=game_id).with_for_update())
            seated = [*await connection.scalars(select(seats.c.user_id).filter_by(game_id=game_id))]
            if other_id not in seated:
                other_id = await mark_of(connection, other_id)
            if user_id in seated:
                await connection.execute(new, {"user_id": user_id, "other_id": other_id})

    async def recognise(self, user_id: int) -> None:
        """Someone who was forgotten is still avoided by the same people when they come back."""
        async with self._database.reading() as connection:
            theirs = avoided.c.other_id == await mark_of(connection, user_id)
            if await connection.scalar(select(avoided.c.user_id).where(theirs).limit(1)) is None:
                return
        await self._database.execute(update(avoided).where(theirs).values(other_id=user_id))

    async def avoided_by(self, user_id: int) -> int:
        query = select(func.count()).select_from(avoided).filter_by(user_id=user_id)
        return await self._database.scalar(query) or 0

    async def avoid_nobody(self, user_id: int) -> None:
        await self._database.execute(delete(avoided).filter_by(user_id=user_id))
