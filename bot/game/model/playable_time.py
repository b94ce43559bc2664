"""Playable time, on which every clock runs.

Each shard has its own. It advances only between two proofs that the bot, its database and Discord
work, and only if the second comes when it was due. An outage is thus never added up or given
back: it is simply not counted, from the last sign of life on.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

QUICK_BEAT = 3.0  # seconds between two proofs, while a quick clock runs
LEEWAY = 3.0  # by which a proof may be late. A bot that is slower than this loses taps too


class Now(NamedTuple):
    """One moment, both as a date and in a shard's playable time."""

    wall: float  # seconds since 1970
    played: float
    stopped: bool = False

    @property
    def skew(self) -> float:
        """What turns a playable time into a date. An outage makes it grow."""
        return self.wall - self.played


@dataclass(frozen=True, slots=True)
class Stopwatch:
    """A shard's playable time. It stood at `played` on the date `at`, and may run `until` another.

    Past that date it stands at `played` again, since nothing has proved the time in between.
    """

    played: float
    at: float = 0
    until: float = -math.inf

    def read(self, wall: float) -> Now:
        if self.at <= wall <= self.until:
            return Now(wall, self.played + (wall - self.at))
        return Now(wall, self.played, stopped=True)

    def expecting(self, seconds: float) -> "Stopwatch":
        """With the next proof due so long after the last. One that is stopped stays so."""
        return self if self.until < self.at else replace(self, until=self.at + seconds + LEEWAY)

    def stopped(self, last_sign: float = -math.inf) -> "Stopwatch":
        """Stopped at the last proof, or at a later sign of life."""
        return Stopwatch(self.read(last_sign).played)

    def reached(self, now: Now) -> "Stopwatch":
        """After a clock was set by this reading, behind which time must never fall back."""
        if now.played <= self.played:
            return self
        return replace(self, played=now.played, at=max(self.at, now.wall))

    def hurried(self, wall: float) -> "Stopwatch":
        """After a quick clock has started, for which the next proof can't wait long."""
        return replace(self, until=min(self.until, wall + QUICK_BEAT + LEEWAY))
