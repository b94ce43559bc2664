"""What keeps a turn alert from a player."""

from enum import Enum, auto

from bot.game.model.posts import StoredGame
from bot.game.model.settings import Pings, Preferences, Reach


class Obstacle(Enum):
    PINGS_OFF = auto()
    MESSAGES_OFF = auto()
    CLOSED = auto()
    NO_SERVER = auto()

    @property
    def is_own_setting(self) -> bool:
        return self in (Obstacle.PINGS_OFF, Obstacle.MESSAGES_OFF)


_OF_REACH: dict[Reach | None, Obstacle] = {
    Reach.CLOSED: Obstacle.CLOSED,
    Reach.NO_SERVER: Obstacle.NO_SERVER,
}


def in_settings(chosen: Preferences, *, guest: bool) -> Obstacle | None:
    if chosen.pings is Pings.NEVER:
        return Obstacle.PINGS_OFF
    return Obstacle.MESSAGES_OFF if guest and not chosen.direct_alerts.cover(guest=True) else None


def in_discord(reach: Reach | None) -> Obstacle | None:
    return _OF_REACH.get(reach)


def in_game(stored: StoredGame, chosen: Preferences) -> Obstacle | None:
    """The computer keeps nobody waiting, and a server's ping needs no direct message."""
    if stored.game.level or not stored.game.live:
        return None
    own = in_settings(chosen, guest=stored.is_guest)
    return own or (None if stored.game.scope.server else in_discord(chosen.reach))
