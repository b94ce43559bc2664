"""The limits of a server's settings, and the edits that commands and forms share."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.admin.refusals import ChannelUnlisted, EveryoneRole, TooManyChannels
from bot.game.model.settings import ServerSettings

MOST_CHANNELS = 25
MOST_GAMES = 100  # as the limit for each player
LONGEST_TIME = 60  # characters

Edit = Callable[[ServerSettings], ServerSettings]
Exists = Callable[[int], object]


def allowing(settings: ServerSettings, channel: int, exists: Exists) -> ServerSettings:
    """A deleted channel can't be picked to be removed, so any edit of the list drops it."""
    allowed = tuple(dict.fromkeys((*filter(exists, settings.channels), channel)))
    if len(allowed) > MOST_CHANNELS:
        raise TooManyChannels(most=MOST_CHANNELS)
    return replace(settings, channels=allowed)


def disallowing(settings: ServerSettings, channel: int, exists: Exists) -> ServerSettings:
    if channel not in settings.channels:
        raise ChannelUnlisted
    allowed = (each for each in settings.channels if each != channel and exists(each))
    return replace(settings, channels=tuple(allowed))


def to_ping(role: int | None, server: int) -> int | None:
    """The role that everyone has shares the server's id."""
    if role == server:
        raise EveryoneRole
    return role
