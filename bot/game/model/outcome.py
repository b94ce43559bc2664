"""How a game or a challenge ended."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIME = "time"
    ABORTED = "aborted"
    ADMIN = "admin"
    ABANDONED = "abandoned"
    NO_CHANNEL = "no-channel"
    NO_THREAD = "no-thread"  # only in old rows: a game without a thread now shares or goes private
    NO_SHOW = "no-show"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    OVERTAKEN = "overtaken"  # its match was decided, or struck, without it
    SEASON_OVER = "season-over"  # it was unfinished on its league's end date


class Remedy(StrEnum):
    VOID = "void"
    REVERSE = "reverse"


class Correction(NamedTuple):
    """The latest that an admin has done to a result. The outcome's winner already follows it."""

    remedy: Remedy
    reason: str  # as it was typed


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    at: float
    winner: int | None = None  # a seat
    rated: bool = False  # whether it counted, which a game on rated terms may not
    correction: Correction | None = None
