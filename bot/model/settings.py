"""What a person, and a server's admins, can set."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple


class Pings(StrEnum):
    AWAY = "away"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: Pings = Pings.AWAY
    auto_pass: bool = True
    text_mode: bool = False
    all_reactions: bool = False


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


class AdminChange(NamedTuple):
    """An entry in a server's record of what its admins did."""

    user_id: int | None  # None for someone who has been forgotten
    at: float
    name: str
    value: Any
