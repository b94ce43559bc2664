"""A lobby as Discord has it: posting, editing and deleting its message."""

import hashlib
import json
from functools import cache, partial

import discord

from bot.features.lobby.audience import is_in_sight
from bot.features.lobby.pages import lobby as pages
from bot.features.lobby.rules import PostedLobby
from bot.features.lobby.service import Lobbies
from bot.front.app import App
from bot.front.pages.page import Body
from bot.front.posting.scroll_positions import BURIED_UNDER
from bot.front.transport.api import PATIENCE
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.pace import MINUTE
from bot.game.model.posts import new_nonce
from bot.game.runtime.platform import Postponed, Undelivered
from locales import speaking

_GONE = Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL
_STUCK_FOR = 3 * MINUTE  # discord.py sits out up to five rate limits of 30 seconds


class LobbyMessages:
    """A `chores.LobbyPosting`. Each method that makes a request raises `Undelivered`."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._lobbies = app.services.of(Lobbies)

    async def standing(self, guild: discord.Guild) -> PostedLobby | None:
        """Return a server's lobby, unless its channel has been deleted."""
        lobby = await self._lobbies.of(guild.id)
        return lobby if lobby and guild.get_channel(lobby.channel) else None

    async def put_in(self, channel: discord.abc.GuildChannel, attempt: int) -> int:
        """Return the lobby's message. One that is there already stays, and so keeps its pin."""
        server = channel.guild.id
        lobby = await self._lobbies.of(server)
        if lobby and lobby.channel == channel.id and await self._exists(lobby):
            await self._app.listings_changed(server)
            return lobby.message_id
        body = await self._body(channel)
        sent = await self._app.api.send(channel.id, body.once(new_nonce("lobby", attempt)))
        self._app.platform.scroll_positions.heard_chat(channel.id, BURIED_UNDER)
        # After a try whose answer was lost, this is that try's message.
        shown = _digest(body) if [*Body(sent).texts()] == [*body.texts()] else None
        await self._lobbies.posted(server, channel.id, int(sent["id"]), shown)
        self._app.runtime.timer.look_again()
        return int(sent["id"])

    async def _exists(self, lobby: PostedLobby) -> bool:
        try:
            await self._app.api.message(lobby.channel, lobby.message_id, PATIENCE)
        except RequestFailed as failure:
            if failure.code not in _GONE:
                raise
            return False
        return True

    async def redraw(self, lobby: PostedLobby) -> str | None:
        if (channel := self._channel(lobby)) is None:
            return None
        body = await self._body(channel)
        if (digest := _digest(body)) == lobby.shown:
            return digest
        try:
            await self._app.api.edit(lobby.channel, lobby.message_id, body)
        except RequestFailed as failure:
            if failure.code in _GONE:
                return None
            # A stuck edit may yet land, and must not land on a newer one.
            if wait := _STUCK_FOR if failure.stuck else failure.retry_after:
                raise Postponed(failure, self._app.services.now() + wait) from None
            raise
        return digest

    async def delete(self, lobby: PostedLobby) -> None:
        if self._channel(lobby) and await self._exists(lobby):
            await self._app.api.delete(lobby.channel, lobby.message_id)

    def _channel(self, lobby: PostedLobby) -> discord.abc.GuildChannel | None:
        """Return None if it has been deleted. A request that would be refused is not made."""
        guild = self._app.client.get_guild(lobby.server)
        if guild is None or guild.unavailable:
            has_left = self._app.platform.has_left(lobby.server)
            raise Undelivered("Discord doesn't list the server", refused=has_left)
        if is_hidden(guild, lobby):
            raise Undelivered("its channel is hidden from the bot", refused=True)
        return guild.get_channel(lobby.channel)

    async def _body(self, channel: discord.abc.GuildChannel) -> Body:
        server = channel.guild.id
        in_sight = cache(partial(is_in_sight, channel))
        # Another process may have changed the language.
        await self._app.services.servers.reread_language(server)
        with speaking(await self._app.languages.of_server(server)):
            listings = [
                listing
                for feature in self._app.features
                for listing in await feature.in_lobby(server)
                if listing.channel is None or in_sight(listing.channel)
            ]
            most = pages.games_in_each_list(listings)
            challenges, live = await self._lobbies.open_games(server, in_sight, most)
            page = pages.lobby(challenges, live, listings)
        return await self._app.display_names.fill(page.body(), server)


def is_hidden(guild: discord.Guild, lobby: PostedLobby) -> bool:
    """The bot can edit its own message wherever it can see it."""
    channel = guild.get_channel(lobby.channel)
    return channel is not None and not channel.permissions_for(guild.me).view_channel


def _digest(body: Body) -> str:
    return hashlib.sha256(json.dumps(body.fields).encode()).hexdigest()[:32]
