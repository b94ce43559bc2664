"""The bot speaks first: once when it is invited, and briefly when someone writes to it."""

import logging
from contextlib import suppress

import discord

from bot.features.home.pages import greetings
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.drawing import VIEWS
from bot.front.posting.languages import voice_of
from bot.front.posting.scroll_positions import BURIED_UNDER
from bot.front.transport import permissions
from bot.front.transport.allowance import Allowance
from bot.front.transport.failures import unless_refused
from bot.game.model.pace import MINUTE
from bot.game.model.posts import new_nonce
from bot.game.model.settings import ServerSettings
from bot.game.runtime.platform import Undelivered
from locales import speaking

log = logging.getLogger(__name__)

_TRIES = 3


class HomeFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._by_channel = Allowance(burst=1, rate=1 / MINUTE)
        self._by_person = Allowance(burst=2, rate=1 / (10 * MINUTE))
        self._by_server = Allowance(burst=5, rate=1 / MINUTE)

    async def invited(self, guild: discord.Guild) -> None:
        settings = await self.services.servers.settings(guild.id)
        if (channel := _place_for_welcome(guild, settings)) is None:
            log.info("server %d: there is no channel in which to post a welcome", guild.id)
            return
        with speaking(voice_of(settings.language, guild.preferred_locale.value)):
            body = (await VIEWS.draw(lambda: greetings.welcome(settings.theme))).body()
            if not channel.permissions_for(guild.me).attach_files:
                body = body.without_pictures()
            body = body.once(new_nonce("welcome", guild.id, guild.me.joined_at))
            for _ in range(_TRIES):
                with suppress(Undelivered):
                    with unless_refused():
                        await self.app.api.send(channel.id, body)
                        self.app.platform.scroll_positions.heard_chat(channel.id, BURIED_UNDER)
                    return
        log.warning("server %d: Discord didn't take its welcome", guild.id)

    async def addressed(self, message: discord.Message) -> None:
        if not (_may_write(message) and self.app.api.budget.idle and self._is_allowed(message)):
            return
        if message.guild:
            settings = await self.services.servers.settings(message.guild.id)
            voice = voice_of(settings.language, message.guild.preferred_locale.value)
        else:
            voice = await self.app.languages.of_person(message.author.id)
        with speaking(voice), unless_refused():
            await self.app.api.send(
                message.channel.id, greetings.answer().body().once(str(message.id))
            )
            self.app.platform.scroll_positions.heard_chat(message.channel.id)

    def _is_allowed(self, message: discord.Message) -> bool:
        """Someone who is over a limit uses up none of the others."""
        limits = [(self._by_person, message.author.id), (self._by_channel, message.channel.id)]
        limits += [(self._by_server, message.guild.id)] if message.guild else []
        if any(limit.level(key) < 1 for limit, key in limits):
            return False
        return all(limit.take(key) for limit, key in limits)


def _may_write(message: discord.Message) -> bool:
    channel = message.channel
    if message.guild is None:
        return True
    if isinstance(channel, discord.Thread):
        return (
            bool(channel.parent)
            and channel.permissions_for(message.guild.me).send_messages_in_threads
        )
    return channel.permissions_for(message.guild.me).send_messages


def _place_for_welcome(
    guild: discord.Guild, settings: ServerSettings
) -> discord.TextChannel | None:
    """Prefer a channel in which the welcome's controls can start a game for any member."""

    def merit(channel: discord.TextChannel) -> tuple[bool, ...]:
        return (
            channel.id in settings.channels,
            channel.permissions_for(guild.default_role).send_messages,
            not permissions.missing(channel.permissions_for(guild.me)),
            channel == guild.system_channel,
        )

    open_to_me = (c for c in guild.text_channels if c.permissions_for(guild.me).send_messages)
    return max(open_to_me, key=merit, default=None)
