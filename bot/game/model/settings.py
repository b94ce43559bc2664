"""What a person, and a server's admins, can set."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bot.game.model.days import next_post
from bot.game.model.quiet_hours import QuietHours


class Pings(StrEnum):
    AWAY = "away"
    ALWAYS = "always"
    NEVER = "never"


class DirectAlerts(StrEnum):
    """For which games a ping or a warning comes by the bot's direct message."""

    NEEDED = "needed"  # those in a place where the bot can't ping
    ALWAYS = "always"
    NEVER = "never"

    def cover(self, *, guest: bool) -> bool:
        return self is DirectAlerts.ALWAYS or (self is DirectAlerts.NEEDED and guest)


class Reach(StrEnum):
    """What came of the bot's latest direct message to a person. Only sending one can tell."""

    OPEN = "open"
    CLOSED = "closed"
    NO_SERVER = "no-server"  # they share none with the bot in which they allow direct messages


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: Pings = Pings.AWAY
    auto_pass: bool = True
    text_mode: bool = False
    all_reactions: bool = False
    direct_alerts: DirectAlerts = DirectAlerts.NEEDED
    quiet_hours: QuietHours | None = None
    language: str | None = None  # without one, that of their Discord
    locale: str | None = None  # of their Discord when they last played, unless that was English
    reach: Reach | None = None  # None until the bot has tried


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: tuple[int, ...] = ()
    variant: str = "classic"
    clock: str = "none"
    suggestions: bool = True
    theme: str = "linen"
    role: int | None = None
    threads: bool = False
    takebacks: bool = True
    ratings: bool = True
    max_games: int = 0  # no limit
    results_channel: int | None = None
    challenge_role: int | None = None  # pinged by open challenges
    daily_channel: int | None = None
    daily_time: str = "09:00 UTC+00:00"
    organiser_role: int | None = None  # may run tournaments, as admins may
    language: str | None = None  # without one, the server's own in Discord

    def next_ranking(self, after: float) -> float | None:
        """When the daily deal's ranking is next posted."""
        return next_post(self.daily_time, after) if self.daily_channel else None


OUTSIDE_SERVERS = ServerSettings(ratings=False)


class AdminChange(NamedTuple):
    """An entry in a server's record of what its admins did."""

    user_id: int | None  # None for someone who has been forgotten
    at: float
    name: str
    value: Any
