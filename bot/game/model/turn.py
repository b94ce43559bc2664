"""What is going on at the table between two moves."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.model.pad import Pad
from bot.game.model.quiet_hours import QuietHours

AWAY_AFTER = 90  # seconds without an action, after which a player needs a ping


class Preview(NamedTuple):
    """A patch held over the mover's quilt. Patch 0 is leather."""

    patch: int
    ghost: int  # the squares that it would cover, as a mask
    pivot: int = 0  # as in `Fitting`
    pad: Pad = Pad.ARROWS


class RequestKind(StrEnum):
    UNDO = "undo"
    ABORT = "abort"
    PAUSE = "pause"
    RESUME = "resume"


class Request(NamedTuple):
    """Something that one player asks and the other may allow."""

    kind: RequestKind
    seat: int  # the asker's


class RemarkKind(StrEnum):
    UNDONE = "undone"
    UNDO_REFUSED = "undo-refused"
    ABORT_REFUSED = "abort-refused"
    PAUSE_REFUSED = "pause-refused"
    RESUME_REFUSED = "resume-refused"
    UNDO_LAPSED = "undo-lapsed"  # the other player moved instead of answering
    UNDO_DROPPED = "undo-dropped"  # the asker moved on
    ABORT_LAPSED = "abort-lapsed"
    PAUSE_LAPSED = "pause-lapsed"
    EXTENDED = "extended"  # by an organiser
    MORE_TIME = "more-time"


REFUSAL_OF = {
    RequestKind.UNDO: RemarkKind.UNDO_REFUSED,
    RequestKind.ABORT: RemarkKind.ABORT_REFUSED,
    RequestKind.PAUSE: RemarkKind.PAUSE_REFUSED,
    RequestKind.RESUME: RemarkKind.RESUME_REFUSED,
}
LAPSE_OF = {
    RequestKind.UNDO: RemarkKind.UNDO_LAPSED,
    RequestKind.ABORT: RemarkKind.ABORT_LAPSED,
    RequestKind.PAUSE: RemarkKind.PAUSE_LAPSED,
}


class Remark(NamedTuple):
    """The latest thing that happened and was no move."""

    kind: RemarkKind
    seat: int  # of the player who asked, or who gave more time


class PingReason(StrEnum):
    TURN = "turn"
    UNDO = "undo"
    ABORT = "abort"
    PAUSE = "pause"
    RESUME = "resume"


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
    asked_at: float = 0  # the date of the latest request
    since_version: int = 0  # the game's, when this step began
    # Each player's, as they were then. Only those put off a warning, so new ones win no time.
    quiet_hours: tuple[QuietHours | None, QuietHours | None] = (None, None)

    @property
    def refused(self) -> Request | None:
        """A request that was just refused, and may still be allowed after all."""
        for kind, refusal in REFUSAL_OF.items():
            if self.remark and self.remark.kind is refusal:
                return Request(kind, self.remark.seat)
        return None

    def remark_after_move(self, mover: int) -> Remark | None:
        """A request that a move ends is told of, until the other player has moved too."""
        if self.request == Request(RequestKind.UNDO, mover):
            return Remark(RemarkKind.UNDO_DROPPED, mover)
        if self.remark == Remark(RemarkKind.UNDO_DROPPED, mover):
            return self.remark
        if self.request and self.request.seat != mover:
            return Remark(LAPSE_OF[self.request.kind], self.request.seat)
        if self.remark and self.remark.seat != mover and self.remark.kind in LAPSE_OF.values():
            return self.remark
        return None

    def request_after_move(self, mover: int) -> Request | None:
        """The mover's own request stands, unless it was about their last move."""
        request = self.request
        stands = request and request.seat == mover and request.kind is not RequestKind.UNDO
        return request if stands else None

    def away(self, seat: int, now: float) -> bool:
        return now - self.active_at[seat] >= AWAY_AFTER
