"""Someone who has joined a tournament."""

from dataclasses import dataclass
from enum import StrEnum


class Exit(StrEnum):
    """Why an entrant is gone."""

    WITHDREW = "withdrew"
    REMOVED = "removed"
    LEFT_SERVER = "left-server"
    NO_SHOWS = "no-shows"
    FORGOTTEN = "forgotten"


class Came(StrEnum):
    """How the last season ended for an entrant who played in it."""

    UP = "up"
    STAYED = "stayed"
    DOWN = "down"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int | None  # None once they are forgotten
    checked_in: bool = False
    gone: Exit | None = None
    division: int = 0  # from the top. Until the start, it is the one that they have earned
    came: Came | None = None
