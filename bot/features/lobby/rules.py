"""A server's lobby, what it lists, and what choosing its channel does to the settings."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.admin.rules import Exists, allowing
from bot.game.model.game import Status
from bot.game.model.posts import Place, StoredGame
from bot.game.model.seats import Open
from bot.game.model.settings import ServerSettings

GATHER_FOR = 2.0  # seconds, in which a new game also gets its message and its thread


class PostedLobby(NamedTuple):
    server: int
    message_id: int
    channel: int
    replaced: bool
    due_at: float
    rests_until: float
    shown: str | None

    @property
    def place(self) -> Place:
        return Place(self.server, self.channel)


class OpenTable(NamedTuple):
    """A live game, or a challenge that is open to anyone."""

    game_id: int
    live: bool
    channel: int


def listed_as(stored: StoredGame | None) -> tuple[Status, Place] | None:
    """Return what decides a game's line in the lobby, if it may have one. No move changes this."""
    if stored is None or (game := stored.game).scope.server is None or game.outcome:
        return None
    if not game.started and Open() not in game.seats:
        return None
    place = stored.tables[0].place
    return (game.status, place) if place.can_post else None


def with_games_channel(
    channel: int, daily: bool, old: PostedLobby | None, exists: Exists, settings: ServerSettings
) -> ServerSettings:
    """No channel is closed to games, and a daily post that has its own channel keeps it."""
    if settings.channels:
        settings = allowing(settings, channel, exists)
    own = settings.daily_channel
    if not (own and exists(own)) or (old and own == old.channel):
        own = channel
    return replace(settings, daily_channel=own if daily else None)
