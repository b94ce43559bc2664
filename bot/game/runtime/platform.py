"""What the runtime needs of the outside world. The front provides it, and so does a test."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.game.model.game import Game
from bot.game.model.posts import Post, StoredGame
from bot.game.model.shards import Shards

# Brings one post in line with its game, and returns the game as shown. Raises `Undelivered`.
Show = Callable[[StoredGame, Post], Awaitable[Game]]


class Undelivered(Exception):
    """A post is still behind. It was `refused` if trying again at once would change nothing.

    It was `unwanted` if the person for whom it is has closed their direct messages.
    """

    def __init__(self, cause: object, *, refused: bool = False, unwanted: bool = False) -> None:
        super().__init__(cause)
        self.refused = refused
        self.unwanted = unwanted


class Postponed(Undelivered):
    """Discord has said when the request may be made again. `until` is that date."""

    def __init__(self, cause: object, until: float) -> None:
        super().__init__(cause)
        self.until = until


class OutOfReach(Exception):
    """Where the bot is a guest, a table stays behind until a player's next command or click."""


class Platform(Protocol):
    async def show(self, stored: StoredGame, post: Post) -> Game:
        """A `Show`."""

    async def rewrite_names(self, stored: StoredGame) -> None:
        """Edit an ended game's messages and thread, as far as allowed. Raises `Undelivered`."""

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        """Drop the names of these people from memory."""

    def room(self) -> int:
        """How many deliveries the scheduler may start now, within the budget of requests."""

    async def working_shards(self, proved_within: float) -> tuple[Shards, bool]:
        """Those on which people can play, and whether all do of which that can be found out.

        A sign of life from the last so many seconds will do.
        """

    def has_left(self, server: int) -> bool:
        """Whether the bot is known, at this moment, not to be in a server."""
