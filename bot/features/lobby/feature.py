"""The lobby's part in the scheduler, in the news of other features, and on the admins' panel."""

from collections.abc import Collection

import discord

from bot.features.admin.feature import OnPanel
from bot.features.lobby.chores import LobbyChores
from bot.features.lobby.pages import set_up
from bot.features.lobby.posting import LobbyMessages, is_hidden
from bot.features.lobby.service import Lobbies
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.listings import Listing
from bot.game.model.shards import Shards
from bot.game.words import names


class LobbyFeature(Feature, OnPanel):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.messages = LobbyMessages(app)
        self._chores = LobbyChores(app.runtime, self.messages)
        self._lobbies = app.services.of(Lobbies)

    async def serve_due(self, shards: Shards) -> None:
        await self._chores.serve_due(shards)

    async def listings_changed(self, server: int) -> None:
        if await self._lobbies.outdate(server):
            self.app.runtime.timer.look_again()

    async def messages_deleted(self, server: int, messages: Collection[int]) -> None:
        await self._lobbies.messages_deleted(server, messages)

    async def on_panel(self, guild: discord.Guild) -> Listing:
        if (lobby := await self.messages.standing(guild)) is None:
            return set_up.no_lobby()
        link = names.link_to(lobby.place, lobby.message_id)
        return set_up.on_panel(link, is_hidden=is_hidden(guild, lobby))
