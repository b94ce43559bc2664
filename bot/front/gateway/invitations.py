"""Telling the features of each invitation once, even of one that came while the bot was down.

Discord reports an invitation only to a bot that is connected, and a new host invites theirs before
starting it. So a note holds the date up to which all invitations have been heard of. It moves on
first, so that a crash can lose an invitation but never repeat one.
"""

import asyncio
from contextlib import suppress

import discord

from bot.front.app import App
from bot.game.model.pace import DAY

_NEW_FOR = DAY


class Invitations:
    def __init__(self, app: App) -> None:
        self._app = app
        self._notes = app.services.store.notes
        shards = app.platform.own_shards
        self._note = f"invitations {shards.ids[0]} of {shards.total}"
        self._noting = asyncio.Lock()

    async def hear(self, guild: discord.Guild) -> None:
        await self._move_on([guild])
        await self._tell(guild)

    async def catch_up(self) -> None:
        guilds = [*self._app.client.guilds]
        since = max(await self._move_on(guilds), self._app.services.now() - _NEW_FOR)
        for guild in guilds:
            # A server with games has had the bot under an earlier release.
            is_new = _joined_at(guild) > since
            if is_new and not await self._app.services.games.any_since(guild.id, _joined_at(guild)):
                await self._tell(guild)

    async def _move_on(self, guilds: list[discord.Guild]) -> float:
        """Return the date that the note had."""
        async with self._noting:
            before = 0.0
            with suppress(ValueError):
                before = float(await self._notes.get(self._note) or 0)
            # A date of joining is by Discord's clock, which may be ahead of ours.
            latest = max(self._app.services.now(), 0.0, *map(_joined_at, guilds))
            await self._notes.set(self._note, str(latest))
        return before

    async def _tell(self, guild: discord.Guild) -> None:
        for feature in self._app.features:
            await feature.invited(guild)


def _joined_at(guild: discord.Guild) -> float:
    joined = guild.me and guild.me.joined_at
    return joined.timestamp() if joined else 0
