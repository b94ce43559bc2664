"""How a game or a challenge ended."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIME = "time"
    ABORTED = "aborted"
    ADMIN = "admin"
    ABANDONED = "abandoned"
    NO_CHANNEL = "no-channel"
    NO_THREAD = "no-thread"  # Discord refused one, and another game holds the channel
    NO_SHOW = "no-show"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    at: float
    winner: int | None = None  # a seat
    rated: bool = False  # whether it counted, which a game on rated terms may not
