"""Each shard's row: which process runs its clocks, and how far its playable time has come."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.presence import SILENCE
from bot.db.schema import shards
from bot.db.soundness import one_more, sound
from bot.game.model.pace import DAY
from bot.game.model.shards import Shards
from bot.game.store import shard_rows
from bot.game.store.outbox import on_shards
from bot.game.store.schema import games, outbox, turns

_ALL = select(shards).where(sound(shards)).order_by(shards.c.shard_id)


class Heartbeat(NamedTuple):
    """A shard's latest."""

    shard_count: int
    shard_id: int
    owner: str | None
    beat_at: float
    played: float


class Heartbeats:
    """The table always has one row for each shard, all of one `shard_count`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self) -> list[Heartbeat]:
        return [Heartbeat(*row) for row in await self._database.all(_ALL)]

    async def at_start(self, wall: float) -> list[Heartbeat]:
        """As `latest`, for a process that starts. In a new database, time begins at this date."""
        async with self._database.writing() as connection:
            if await connection.scalar(select(shards.c.beat_at).limit(1)) is None:
                first = self._database.insert(shards).on_conflict_do_nothing()
                await connection.execute(first, Heartbeat(1, 0, None, wall, wall)._asdict())
            return [await _recovered(connection, beat) for beat in await _all(connection)]

    async def beat(
        self,
        working: Shards,
        owner: str,
        wall: float,
        played: Mapping[int, float],
        *,
        take_over: Collection[int],
        resumed: Collection[int],
    ) -> list[Heartbeat]:
        """Record that this process is up, and how far each shard has `played` by its count.

        Shards in `take_over` are taken even from a live process, as in a deploy. Those that are
        `resumed` have just had an outage. Returns every shard's row.
        """

        async def record(connection: AsyncConnection) -> list[Heartbeat]:
            own = shards.c.shard_count == working.total, shards.c.shard_id.in_(working.ids)
            found = await _beats(connection, *own, locked=True)
            for beat in found or await self._divided_anew(connection, working, owner, wall):
                shard = beat.shard_id
                if self._is_attended(beat, owner, wall) and shard not in take_over:
                    continue
                kept = beat.owner == owner and shard in played
                if kept:
                    beat = beat._replace(played=played[shard])
                else:
                    beat = await _recovered(connection, beat)
                await _save(connection, beat._replace(owner=owner, beat_at=wall))
                if shard in resumed or not kept:
                    # Whatever failed meanwhile has been put off, and is worth trying again.
                    waiting = on_shards(_shard(beat), outbox.c.shard_key), outbox.c.due_at > wall
                    again = update(outbox).where(*waiting, sound(outbox))
                    await connection.execute(again.values(due_at=wall))
            return await _all(connection)

        return await self._database.transact(record)

    async def release(self, owner: str, wall: float, played: Mapping[int, float]) -> None:
        """Give up this process's shards."""
        async with self._database.writing() as connection:
            for beat in await _beats(connection, shards.c.owner == owner, locked=True):
                last = played.get(beat.shard_id, beat.played)
                await _save(connection, beat._replace(owner=None, beat_at=wall, played=last))

    def _is_attended(self, beat: Heartbeat, owner: str, wall: float) -> bool:
        theirs = self._database.shared and beat.owner not in (None, owner)
        return theirs and abs(wall - beat.beat_at) < SILENCE

    async def _divided_anew(
        self, connection: AsyncConnection, working: Shards, owner: str, wall: float
    ) -> list[Heartbeat]:
        """After a change of SHARD_COUNT, bring all clocks to one playable time, to start from.

        That waits until no process runs with the old count. Returns the working shards' rows.
        """
        await _all(connection)
        old = [await _recovered(connection, b) for b in await _beats(connection, locked=True)]
        busy = any(self._is_attended(beat, owner, wall) for beat in old)
        if busy or not old or old[0].shard_count == working.total:
            return []
        played = max(beat.played for beat in old)
        for beat in old:
            if beat.played < played:
                await _shift_clocks(connection, _shard(beat), played - beat.played)
        new = [
            Heartbeat(working.total, shard, None, wall, played) for shard in range(working.total)
        ]
        await connection.execute(delete(shards))
        await connection.execute(shards.insert(), [beat._asdict() for beat in new])
        return [new[shard] for shard in working.ids]


def _shard(beat: Heartbeat) -> Shards:
    return Shards(beat.shard_count, (beat.shard_id,))


async def _beats(
    connection: AsyncConnection, *where: ColumnElement[bool], locked: bool = False
) -> list[Heartbeat]:
    query = _ALL.where(*where)
    found = await connection.execute(query.with_for_update() if locked else query)
    return [Heartbeat(**row) for row in found.mappings()]


async def _all(connection: AsyncConnection) -> list[Heartbeat]:
    """One for each shard, whatever has become of the table."""
    if shard_rows.is_whole(found := await _beats(connection)):
        return found
    await shard_rows.restore(connection)
    return await _beats(connection)


async def _save(connection: AsyncConnection, beat: Heartbeat) -> None:
    await connection.execute(
        update(shards).filter_by(shard_id=beat.shard_id).values(beat._asdict())
    )


async def _recovered(connection: AsyncConnection, beat: Heartbeat) -> Heartbeat:
    """A clock that was set after the shard's last beat is a later sign of life."""
    query = select(func.max(turns.c.set_at)).join_from(turns, games).where(sound(turns, "set_at"))
    if beat.played:
        # Beats are at most a day apart. A later time is a bad value, and would run out every clock.
        query = query.where(turns.c.set_at < beat.played + 2 * DAY)
    latest = await connection.scalar(query.where(on_shards(_shard(beat), games.c.shard_key)))
    return beat._replace(played=max(beat.played, latest or 0))


async def _shift_clocks(connection: AsyncConnection, shard: Shards, by: float) -> None:
    here = games.c.id.in_(select(turns.c.game_id)), on_shards(shard, games.c.shard_key)
    # First, because it locks the games against moves until their clocks are written.
    await connection.execute(update(games).where(*here).values(version=one_more(games.c.version)))
    times = {
        name: turns.c[name] + by for name in ("started_at", "held_since", "alarm_at", "set_at")
    }
    theirs = update(turns).where(turns.c.game_id.in_(select(games.c.id).where(*here)))
    await connection.execute(theirs.values(**times, skew=turns.c.skew - by))
