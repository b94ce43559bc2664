"""Queries on servers: their settings, the record of changes, and their removal."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import bindparam, delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Prepared, Write, write_each
from bot.db.schema import metadata
from bot.db.soundness import SPOILT, fault, report, salvaged, sound, unsound
from bot.game.model.settings import AdminChange, ServerSettings
from bot.game.model.shards import Shards
from bot.game.store import server_settings
from bot.game.store.actions import Actions
from bot.game.store.hooks import Deadline, Hooks
from bot.game.store.outbox import on_shards
from bot.game.store.schema import changes, games, servers

_PURGE_BATCH = 200  # games
_LANGUAGE = Prepared(
    select(*servers.c["settings", "locale"]).filter_by(guild_id=bindparam("server"))
)
REMOVAL = Deadline(servers.c.removed_at, servers.c.guild_id, needs=("guild_id", "removed_at"))


class ServerQueries:
    def __init__(self, database: Database, actions: Actions, hooks: Sequence[Hooks]) -> None:
        self._hooks = hooks
        self._database = database
        self._actions = actions

    async def settings(self, guild_id: int) -> ServerSettings:
        async with self._database.reading() as connection:
            query = select(servers.c.settings).filter_by(guild_id=guild_id)
            text = await connection.scalar(query)
            return await server_settings.read(connection, guild_id, "{}" if text is None else text)

    async def language(self, guild_id: int) -> tuple[str | None, str | None]:
        """The one that an admin chose, and the server's locale in Discord."""
        for settings, locale in await self._database.fetch(_LANGUAGE, server=guild_id):
            locale = salvaged(servers, {"guild_id": guild_id, "locale": locale})["locale"]
            values, unreadable = server_settings.parse(settings)
            if unreadable:
                return (await self.settings(guild_id)).language, locale
            return values.get("language"), locale
        return None, None

    async def save_locale(self, guild_id: int, locale: str | None) -> None:
        new = self._database.insert(servers).values(guild_id=guild_id, settings="{}", locale=locale)
        await self._database.execute(
            new.on_conflict_do_update(index_elements=["guild_id"], set_={"locale": locale})
        )

    async def change(
        self,
        guild_id: int,
        user_id: int,
        at: float,
        edit: Callable[[ServerSettings], ServerSettings],
        action: str | None,
    ) -> dict[str, Any]:
        """Apply an edit and record who made it. Returns the settings that changed."""
        async with self._database.writing() as connection:
            await write_each(connection, self._actions.writes(action, at))
            text = await self.locked(connection, guild_id)
            before = await server_settings.read(connection, guild_id, text)
            after = edit(before)
            old = asdict(before)
            new = asdict(after)
            changed = {name: value for name, value in new.items() if value != old[name]}
            row = update(servers).filter_by(guild_id=guild_id)
            row = row.values(settings=server_settings.written(after, over=text))
            if changed.keys() & {"daily_channel", "daily_time"}:
                row = row.values(ranking_due_at=after.next_ranking(at))
            await connection.execute(row)
            for name, value in changed.items():
                entry = log_entry(guild_id, AdminChange(user_id, at, name, value))
                await write_each(connection, [entry])
        return changed

    async def locked(self, connection: AsyncConnection, guild_id: int) -> object:
        """Keep other admins waiting until the transaction ends. Return the stored settings."""
        new = self._database.insert(servers).values(guild_id=guild_id, settings="{}")
        await connection.execute(new.on_conflict_do_nothing())
        query = select(servers.c.settings).filter_by(guild_id=guild_id).with_for_update()
        return await connection.scalar(query)

    async def latest_changes(self, guild_id: int, count: int) -> list[AdminChange]:
        query = select(*changes.c[AdminChange._fields]).filter_by(guild_id=guild_id)
        query = query.where(sound(changes)).order_by(changes.c.id.desc())
        entries = []
        for user, at, name, text in await self._database.all(query.limit(count)):
            try:
                value = server_settings.entry_value(name, text)
            except SPOILT:
                report(fault(changes, {"guild_id": guild_id}, ["value"]))
            else:
                entries.append(AdminChange(user or None, at, name, value))
        return entries

    async def claim_role_call(self, guild_id: int, now: float, every: float) -> bool:
        """Whether the server's role may be pinged now. If so, it may not be again for a while."""
        last = servers.c.role_called_at
        claim = update(servers).filter_by(guild_id=guild_id).values(role_called_at=now)
        rested = or_(last.is_(None), last <= now - every, unsound(servers, "role_called_at"))
        return bool(await self._database.execute(claim.where(rested)))

    async def known(self) -> dict[int, bool]:
        """Every server that has data here, and whether the bot was removed from it."""
        query = select(*servers.c["guild_id", "removed_at"]).where(sound(servers, "guild_id"))
        found = await self._database.all(query)
        return {guild: removed_at is not None for guild, removed_at in found}

    async def mark_removed(self, guild_ids: Collection[int], at: float | None) -> None:
        """Note when the bot was removed from these servers; None when it is back."""
        for guild_id in guild_ids:
            change = update(servers).filter_by(guild_id=guild_id).values(removed_at=at)
            await self._database.execute(change)

    async def removed_before(self, at: float, shards: Shards) -> list[int]:
        query = select(servers.c.guild_id).where(servers.c.removed_at <= at, REMOVAL.readable)
        return await self._database.scalars(query.where(on_shards(shards, servers.c.guild_id)))

    async def purge(self, guild_id: int) -> bool:
        """Delete some of what belongs to a server, so that moves wait only briefly for the lock.

        Returns whether all of it is gone.
        """
        some = select(games.c.id).filter_by(kept_for=guild_id).limit(_PURGE_BATCH)
        async with self._database.writing(slow=True) as connection:
            # Every row that refers to a game goes with it.
            deleted = await connection.execute(delete(games).where(games.c.id.in_(some)))
            if deleted.rowcount == _PURGE_BATCH:
                return False
            for hooks in self._hooks:
                await hooks.purge(connection, guild_id)
            for table in metadata.sorted_tables:
                if "guild_id" in table.c:
                    await connection.execute(delete(table).filter_by(guild_id=guild_id))
        return True


def log_entry(guild_id: int, change: AdminChange) -> Write:
    values = change._replace(value=json.dumps(change.value))._asdict()
    return Write(Prepared(insert(changes).values(guild_id=guild_id, **values)))
