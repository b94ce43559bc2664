"""The way from Home to the admins' panel, and the way for another feature onto that panel."""

from abc import ABC, abstractmethod

import discord

from bot.features.admin.pages.panel import manage_button
from bot.front.feature import Feature
from bot.front.pages.listings import HomeParts, Listing, Visitor


class AdminFeature(Feature):
    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        if visitor.is_admin:
            home.duties.append(manage_button())


class OnPanel(ABC):
    """A `Feature` that inherits this too has a line of its own on the admins' panel."""

    @abstractmethod
    async def on_panel(self, guild: discord.Guild) -> Listing: ...
