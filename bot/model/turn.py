"""What is going on at the table between two moves."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

AWAY_AFTER = 90  # seconds without an action, after which a player needs a ping


class Preview(NamedTuple):
    """A patch held over the mover's quilt. Patch 0 is leather."""

    patch: int
    ghost: int  # the squares that it would cover, as a mask


class RequestKind(StrEnum):
    UNDO = "undo"
    ABORT = "abort"


class Request(NamedTuple):
    """Something that one player asks and the other may allow."""

    kind: RequestKind
    seat: int  # the asker's


class RemarkKind(StrEnum):
    UNDONE = "undone"
    UNDO_REFUSED = "undo-refused"
    ABORT_REFUSED = "abort-refused"
    MORE_TIME = "more-time"


REFUSAL_OF = {
    RequestKind.UNDO: RemarkKind.UNDO_REFUSED,
    RequestKind.ABORT: RemarkKind.ABORT_REFUSED,
}


class Remark(NamedTuple):
    """The latest thing that happened and was no move."""

    kind: RemarkKind
    seat: int  # of the player who asked, or who gave more time


class PingReason(StrEnum):
    TURN = "turn"
    UNDO = "undo"
    ABORT = "abort"


class Ping(NamedTuple):
    """A call for a player, which stands until they act."""

    reason: PingReason
    seat: int


@dataclass(frozen=True, slots=True)
class Turn:
    # Counts changes of position, takebacks too, so an action can name the one that it is for.
    step: int = 0
    preview: Preview | None = None
    request: Request | None = None
    remark: Remark | None = None
    ping: Ping | None = None
    active_at: tuple[float, float] = (0, 0)  # when each player last acted
    since_version: int = 0  # the game's, when this step began

    def away(self, seat: int, now: float) -> bool:
        return now - self.active_at[seat] >= AWAY_AFTER
