"""A tournament's own messages: the board, which is edited, and notices, each sent once."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

CALLED_AT_ONCE = 50  # entrants whom one message pings; Discord takes 100 and 2,000 characters


@dataclass(frozen=True, slots=True)
class Board:
    """The sign-up, and then the standings."""

    message_id: int | None = None
    serial: int = 0  # counts its messages, so that each has a nonce of its own
    news: int = 1  # counts the changes that it has to show
    shown: int = 0

    @property
    def behind(self) -> bool:
        return self.shown < self.news


class NoticeKind(StrEnum):
    CHECK_IN = "check-in"  # its subject, as of the next two, is the first entrant whom it calls
    POSTPONED = "postponed"
    CALLED_OFF = "called-off"
    REMOVED = "removed"  # a player
    RULED = "ruled"  # a match
    ENDED = "ended"
    NEW_CHAMPION = "new-champion"  # after a correction
    ROLE_REFUSED = "role-refused"


class Notice(NamedTuple):
    number: int  # never used twice in a tournament
    kind: NoticeKind
    subject: int = 0
    message_id: int | None = None  # if it is posted, and has to lose a name
