"""Whose language each message is in."""

import asyncio
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.db.errors import Unavailable
from bot.front.interactions import venues
from bot.game.model.game import Game
from bot.game.model.posts import Post
from bot.game.runtime.tasks import Tasks
from bot.game.services import Services
from locales import Voice
from locales.languages import codes, nearest

_PATIENCE = 0.5  # seconds for which an action waits to learn its sender's setting


def voice_of(chosen: str | None, locale: str | None) -> Voice:
    """A setting comes before Discord's locale, unless its catalogue has been removed."""
    return Voice(nearest(chosen if chosen in codes() else locale), nearest(locale))


def _to_keep(locale: discord.Locale) -> str | None:
    """English is the default, so most people and servers need no row for it."""
    return None if locale.value.startswith("en-") else locale.value


class Languages:
    def __init__(self, services: Services, tasks: Tasks) -> None:
        self._services = services
        self._tasks = tasks
        self._heard: LRUCache[int, str | None] = LRUCache(20_000)  # each server's locale
        self._reading: dict[int, asyncio.Task[None]] = {}  # by person

    def hear_server(self, interaction: discord.Interaction) -> None:
        """Stored too, since after a restart a table may be due before Discord lists its server."""
        server = interaction.guild_id
        locale = interaction.guild_locale
        if server is None or locale is None or self._heard.get(server, "") == _to_keep(locale):
            return
        self._heard[server] = _to_keep(locale)
        if not venues.is_guest(interaction):
            noting = self._services.servers.note_locale(server, _to_keep(locale))
            self._tasks.spawn(f"server {server}", noting)

    async def remember_sender(self, interaction: discord.Interaction) -> None:
        """For someone to whom the bot will write unasked."""
        with suppress(Unavailable):
            await self._services.members.note_locale(
                interaction.user.id, _to_keep(interaction.locale)
            )

    async def of_sender(self, interaction: discord.Interaction) -> Voice:
        user = interaction.user.id
        if user not in self._reading and self._services.members.at_hand(user) is None:
            self._reading[user] = self._tasks.spawn("reading settings", self._read(user))
        # All of a person's actions wait for the one read, and so keep their order.
        if reading := self._reading.get(user):
            await asyncio.wait([reading], timeout=_PATIENCE)
        preferences = self._services.members.at_hand(user)
        return voice_of(preferences.language if preferences else None, interaction.locale.value)

    async def _read(self, user: int) -> None:
        try:
            with suppress(Unavailable):
                await self._services.members.preferences(user)
        finally:
            del self._reading[user]

    async def of_person(self, user: int | None) -> Voice:
        if user is None:
            return Voice()
        preferences = await self._services.members.recent_preferences(user)
        return voice_of(preferences.language, preferences.locale)

    def at_hand(self, user: int) -> Voice:
        """As `of_person`, for when the database is down."""
        preferences = self._services.members.at_hand(user)
        return voice_of(preferences.language, preferences.locale) if preferences else Voice()

    async def of_server(self, server: int) -> Voice:
        chosen, locale = await self._services.servers.language(server)
        language = voice_of(chosen, self._heard.get(server, locale)).language
        return Voice(language, language)

    async def of_post(self, game: Game, post: Post) -> Voice:
        """A table that two share outside any server is in its challenger's language."""
        if post.seat is not None:
            return await self.of_person(game.users[post.seat])
        if post.place.server is not None and not post.place.is_private:
            return await self.of_server(post.place.server)
        return await self.of_person(game.users[game.origin.seat] or game.users[0] or game.users[1])
