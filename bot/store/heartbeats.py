"""Which process runs each shard's clocks, and giving back the time in which none did."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.clock import Clock
from bot.model.events import EVENT_FOR, Event, deadline_moved, needed_by, warning_differs
from bot.model.posts import PostKind, new_nonce
from bot.model.shards import Shards
from bot.store import rows
from bot.store.database import Database
from bot.store.events import Events, on
from bot.store.schema import events, games, posts, shards, turns

# A process that has not reported for this long has died, and its shards may be taken.
SILENCE = 15.0


class Beat(NamedTuple):
    shards: Shards  # those in this process's care
    gave_back: bool


class Heartbeats:
    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events

    async def beat(
        self, wanted: Shards, owner: str, now: float, *, take_over: Collection[int], was_down: bool
    ) -> Beat:
        """Report this process up.

        Shards in `take_over` are taken even from a live process, as in a deploy. Time for which
        nobody looked after a shard is given back to its games.
        """
        held, gave_back = [], False
        async with self._database.writing() as connection:
            for shard in wanted.ids:
                key = {"shard_count": wanted.total, "shard_id": shard}
                holder, beat_at = await self._locked(connection, key, now)
                theirs = self._database.shared and holder not in (None, owner)
                attended = theirs and now - beat_at < SILENCE
                if attended and shard not in take_over:
                    continue
                if not attended and (was_down or holder != owner):
                    await self._give_back(connection, Shards(wanted.total, (shard,)), beat_at, now)
                    gave_back = True
                change = update(shards).filter_by(**key).values(owner=owner, beat_at=now)
                await connection.execute(change)
                held.append(shard)
        return Beat(Shards(wanted.total, tuple(held)), gave_back)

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

    async def _give_back(
        self, connection: AsyncConnection, mine: Shards, since: float, now: float
    ) -> None:
        # Whoever was delivering these has stopped.
        waiting = update(events).where(on(mine, events.c.shard_key), events.c.due_at > now)
        here = games.c.id.in_(select(turns.c.game_id)) & on(mine, games.c.shard_key)
        # First, because it locks the games against moves until their clocks are written.
        await connection.execute(update(games).where(here).values(version=games.c.version + 1))
        await connection.execute(waiting.values(due_at=now))
        query = select(turns, *games.c["pace", "origin", "version"]).join(games)
        moved: dict[int, tuple[int, Clock, Clock]] = {}
        for row in (await connection.execute(query.where(here))).mappings():
            # One spoilt row must not stop every clock.
            with suppress(*rows.SPOILT):
                old = rows.clock_from(dict(row))
                if (new := old.after_break(since, now)) != old:
                    moved[row["game_id"]] = row["version"], old, new
        if not moved:
            return
        await connection.execute(
            update(turns).where(turns.c.game_id == bindparam("game")),
            [{"game": game, **rows.clock_columns(new)} for game, (_, _, new) in moved.items()],
        )
        await self._raise_events(connection, moved, now)

    async def _raise_events(
        self, connection: AsyncConnection, moved: dict[int, tuple[int, Clock, Clock]], now: float
    ) -> None:
        """What `model.events.change_of` does for one game, without loading each game whole."""
        query = select(*posts.c["game_id", "number", "kind", "server_id"])
        query = query.where(posts.c.game_id.in_(select(turns.c.game_id)))
        raised, warnings = [], []
        for game, number, kind, server in await connection.execute(query):
            if game not in moved:
                continue
            version, old, new = moved[game]
            warn = kind == PostKind.WARNING and warning_differs(old, new)
            if warn or (kind == PostKind.TABLE and deadline_moved(old, new, now)):
                by = needed_by(new.running(now), now, news=warn)
                event = Event(game, EVENT_FOR[kind], number, version, server or 0, now, by)
                raised.append(self._events.write(game, event, now))
            if warn:
                nonce = new_nonce(game, version, number, now)
                warnings.append({"game": game, "which": number, "nonce": nonce})
        if raised:
            await connection.execute(
                raised[0].statement.statement, [each.values for each in raised]
            )
        if warnings:
            owe = update(posts).filter_by(game_id=bindparam("game"), number=bindparam("which"))
            await connection.execute(owe, warnings)
