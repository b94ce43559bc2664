"""Queries for timekeeping: what is due, who looks after a shard, and downtime."""

from typing import Any

from sqlalchemy import Column, ColumnElement, case, delete, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.rows import OPEN, Shards, Status
from bot.store.schema import games, notes, servers, shards

# A process that has not reported for this long has died, and its shards may be taken.
SILENCE = 15.0
# After a shorter break a posted deadline is left a little early, which surprises nobody.
_REDRAW_AFTER = 30.0


def _on(mine: Shards) -> ColumnElement[bool]:
    if len(mine.ids) == mine.total:
        return true()
    return ((games.c.guild_id // 2**22) % mine.total).in_(mine.ids)


class Schedule:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, mine: Shards, column: str, now: float, count: int) -> list[int]:
        """Games whose `wake_at` or `show_at` has come."""
        at = games.c[column]
        query = select(games.c.id).where(at <= now, _on(mine)).order_by(at).limit(count)
        async with self._database.reading() as connection:
            return list(await connection.scalars(query))

    async def postpone_shows(self, game_ids: list[int], now: float) -> None:
        """Set the next try, in case this one fails: later, the longer a game has stood still."""
        still = now - func.coalesce(games.c.ended_at, games.c.turn_at)
        retry_at = case(
            (still < 120, now + 5),
            (still < 14_400, now + still / 8),
            # An open game is tried until it is abandoned; an ended one is given up.
            (games.c.status.in_(OPEN), now + 3600),
        )
        async with self._database.writing(one_statement=True) as connection:
            change = update(games).where(games.c.id.in_(game_ids)).values(show_at=retry_at)
            await connection.execute(change)

    async def next_due(self, mine: Shards, keep_removed: float) -> float | None:
        def first(at: Column[Any]) -> Any:
            query = select(at).where(at.is_not(None), _on(mine)).order_by(at).limit(1)
            return query.scalar_subquery()

        purge = select(func.min(servers.c.removed_at) + keep_removed).scalar_subquery()
        query = select(first(games.c.wake_at), first(games.c.show_at), purge)
        async with self._database.reading() as connection:
            times = (await connection.execute(query)).one()
        return min((at for at in times if at is not None), default=None)

    async def beat(
        self, wanted: Shards, owner: str, now: float, *, take_over: set[int], was_down: bool
    ) -> Shards:
        """Report this process up, and return the shards that are in its care.

        Shards in `take_over` are taken even from a live process, as in a deploy. Time for which
        nobody looked after a shard is given back to its games.
        """
        held = []
        async with self._database.writing() as connection:
            for shard in wanted.ids:
                key = {"shard_count": wanted.total, "shard_id": shard}
                holder, beat_at = await self._locked(connection, key, now)
                theirs = self._database.shared and holder not in (None, owner)
                attended = theirs and now - beat_at < SILENCE
                if attended and shard not in take_over:
                    continue
                if not attended and (was_down or theirs or holder is None or shard in take_over):
                    await _give_back(connection, Shards(wanted.total, (shard,)), beat_at, now)
                change = update(shards).filter_by(**key).values(owner=owner, beat_at=now)
                await connection.execute(change)
                held.append(shard)
        return Shards(wanted.total, tuple(held))

    async def _locked(
        self, connection: AsyncConnection, key: dict[str, int], now: float
    ) -> tuple[str | None, float]:
        query = select(*shards.c["owner", "beat_at"]).filter_by(**key).with_for_update()
        found = (await connection.execute(query)).first()
        if found is None:
            # After a change of SHARD_COUNT, the old layout knows when the bot was last up.
            other = shards.c.shard_count != key["shard_count"]
            last = await connection.scalar(select(func.max(shards.c.beat_at)).where(other))
            new = self._database.insert(shards).values(**key, beat_at=last or now)
            await connection.execute(new.on_conflict_do_nothing())
            # A stale row would claim a long downtime if its layout ever came back.
            await connection.execute(delete(shards).where(other, shards.c.beat_at < (last or now)))
            found = (await connection.execute(query)).one()
        return found.owner, found.beat_at

    async def release(self, owner: str, now: float | None) -> None:
        """Give up this process's shards; `now` unless it was already out of touch."""
        values = {"owner": None} if now is None else {"owner": None, "beat_at": now}
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(update(shards).filter_by(owner=owner).values(values))

    async def owner(self, total: int, shard: int) -> str | None:
        query = select(shards.c.owner).filter_by(shard_count=total, shard_id=shard)
        async with self._database.reading() as connection:
            return (await connection.execute(query)).scalar()

    async def note(self, name: str) -> str | None:
        async with self._database.reading() as connection:
            return (await connection.execute(select(notes.c.value).filter_by(name=name))).scalar()

    async def set_note(self, name: str, value: str) -> None:
        new = self._database.insert(notes).values(name=name, value=value)
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(
                new.on_conflict_do_update(index_elements=["name"], set_={"value": value})
            )


async def _give_back(connection: AsyncConnection, mine: Shards, since: float, now: float) -> None:
    if now <= since:
        return
    # A turn that began after the last report shows that the bot was still up then.
    lost = now - case((games.c.turn_at > since, games.c.turn_at), else_=since)
    shows_a_time = (games.c.clock != "none") | (games.c.status == Status.CHALLENGE)
    await connection.execute(
        update(games)
        .where(games.c.status.in_(OPEN), games.c.turn_at < now, _on(mine))
        .values(
            turn_at=games.c.turn_at + lost,
            # The computer's pending move is owed at once; every other alarm moves.
            wake_at=case((games.c.level.is_not(None), now), else_=games.c.wake_at + lost),
            version=games.c.version + 1,
            show_at=case(
                (games.c.show_at.is_not(None) | shows_a_time & (lost >= _REDRAW_AFTER), now)
            ),
        )
    )
