"""How a feature joins in with what the bot does on Discord, besides its commands and controls."""

from collections.abc import Awaitable, Callable, Collection
from typing import TYPE_CHECKING

import discord

from bot.front.pages.components import Item
from bot.front.pages.decorations import Decorations
from bot.front.pages.listings import HomeParts, Listing, Visitor
from bot.front.pages.page import Page
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.posts import Post
from bot.game.model.shards import Shards

if TYPE_CHECKING:
    from bot.front.app import App

Tell = Callable[[Page], Awaitable[None]]  # adds a private page to the answer to an action


class Feature:
    """A feature that needs any of these overrides it, in a subclass in its `feature.py`."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.services = app.services

    async def open(self) -> None:
        """Begin any work of its own. The database is open, and the gateway not yet connected."""

    async def close(self) -> None:
        """End that work. It may not have begun."""

    async def serve_due(self, shards: Shards) -> None:
        """Start whatever is due on these shards. A `Deadline` in its hooks says when to look."""

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        """Add to one of a game's messages. It is called for every tap, so it must be quick."""

    async def after_action(self, change: Change, user: int, tell: Tell) -> None:
        """Hear that a person's action has been answered. It is called for every tap."""

    async def thread_postponed(self, game: Game) -> None:
        """Hear that a game has to wait for its thread."""

    async def invited(self, guild: discord.Guild) -> None:
        """Hear, once at most, that the bot has been invited to a server."""

    async def addressed(self, message: discord.Message) -> None:
        """Hear that a person has mentioned the bot, or sent it a direct message."""

    async def messages_deleted(self, server: int, messages: Collection[int]) -> None:
        """Hear that someone else has deleted messages."""

    async def honours(self, server: int, user: int) -> str | None:
        """Return a line for the top of a person's stats."""
        return None

    async def add_to_profile(self, user: int, asker: int) -> Listing | None:
        """Return lines and a button for a person's stats, as this asker sees them."""
        return None

    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        """Add to the panel that a person opens with Play."""

    async def add_to_settings(self, user: int) -> list[Item]:
        """Return buttons for a person's settings."""
        return []

    async def in_lobby(self, server: int) -> list[Listing]:
        """Return what anyone in a server could play or join now."""
        return []

    async def listings_changed(self, server: int) -> None:
        """Hear that some feature's `in_lobby` would now return something else."""

    async def after_correction(self, game: Game) -> str | None:
        """Return a line for the admin who has just corrected this game."""
        return None

    async def before_forgetting(self, user: int) -> str | None:
        """Undo what only the stored data could lead to. Return a line if some of it stays."""
        return None
