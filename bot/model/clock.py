"""The clock of one turn: its alarms, and giving back time that a player could not use."""

from dataclasses import dataclass, replace
from enum import IntEnum, IntFlag, StrEnum

MINUTE, HOUR, DAY = 60, 3600, 86_400

_UNNOTICED = 2.0  # a shorter hold is Discord's ordinary delay, and moves no deadline
_REAL_BREAK = 5.0  # a shorter break earns no fresh warning
_TIME_TO_COME_BACK = 5 * MINUTE
_HELD_AT_MOST = 9 * DAY


class Pace(StrEnum):
    NONE = "none"
    TWO_MINUTES = "2m"
    TEN_MINUTES = "10m"
    ONE_DAY = "24h"
    THREE_DAYS = "3d"
    CHALLENGE = "challenge"  # the wait for someone to accept


class Alarm(IntEnum):
    """In the order in which they ring. Each but the last posts a warning."""

    RESUMED = 1  # rings only after a break
    REMINDER = 2
    LATE = 3
    IDLE = 4
    CLOSE = 5


class Hold(IntFlag):
    """Why a clock stands still."""

    NONE = 0
    TABLE = 1  # the table could not be shown
    WARNING = 2  # the latest warning is not posted yet


def _timed(reminder: int, late: int, idle: int, close: int) -> dict[Alarm, int]:
    return {Alarm.REMINDER: reminder, Alarm.LATE: late, Alarm.IDLE: idle, Alarm.CLOSE: close}


# Seconds after the start of the turn.
_ALARMS = {
    Pace.NONE: {Alarm.IDLE: 7 * DAY, Alarm.CLOSE: 9 * DAY},
    Pace.TWO_MINUTES: _timed(90, 2 * MINUTE, HOUR, 2 * HOUR),
    Pace.TEN_MINUTES: _timed(8 * MINUTE, 10 * MINUTE, HOUR, 2 * HOUR),
    Pace.ONE_DAY: _timed(20 * HOUR, DAY, 7 * DAY, 9 * DAY),
    Pace.THREE_DAYS: _timed(60 * HOUR, 3 * DAY, 7 * DAY, 9 * DAY),
    Pace.CHALLENGE: {Alarm.CLOSE: 30 * MINUTE},
}


@dataclass(frozen=True, slots=True)
class Clock:
    """Time is given back by moving `started_at` later.

    Nobody loses unwarned: an alarm holds the clock until its warning is posted.
    """

    pace: Pace
    started_at: float
    rung: Alarm | None = None  # the latest alarm, whose warning should stand
    holds: Hold = Hold.NONE
    held_since: float = 0

    @property
    def timed(self) -> bool:
        """Whether a player can run out of time."""
        return Alarm.LATE in _ALARMS[self.pace]

    @property
    def late(self) -> bool:
        """Whether the mover is out of time, and has been told so."""
        return self.timed and (self.rung or 0) >= Alarm.LATE and not self._late_but_untold

    @property
    def _late_but_untold(self) -> bool:
        return self.rung is Alarm.LATE and Hold.WARNING in self.holds

    @property
    def deadline(self) -> float | None:
        """The time that players are shown: the end of the turn, or of the challenge."""
        if self.pace is Pace.CHALLENGE:
            return self.time_of(Alarm.CLOSE)
        return self.time_of(Alarm.LATE) if self.timed else None

    @property
    def next_alarm(self) -> tuple[Alarm, float]:
        if self.holds:
            return Alarm.CLOSE, self.held_since + _HELD_AT_MOST
        alarm = next(alarm for alarm in _ALARMS[self.pace] if alarm > (self.rung or 0))
        return alarm, self.time_of(alarm)

    def time_of(self, alarm: Alarm) -> float:
        return self.started_at + _ALARMS[self.pace][alarm]

    def ringing(self) -> "Clock":
        """With the next alarm rung, and held from the moment when it was due."""
        alarm, at = self.next_alarm
        return replace(self, rung=alarm, holds=Hold.WARNING, held_since=at)

    def held(self, hold: Hold, since: float) -> "Clock":
        since = self.held_since if self.holds else max(since, self.started_at)
        return replace(self, holds=self.holds | hold, held_since=since)

    def warning_failed(self) -> "Clock":
        """If Discord failed just as time ran out, the player may have been unable to move."""
        if not self._late_but_untold:
            return self
        return replace(self, rung=Alarm.REMINDER, started_at=self.started_at + self._notice)

    def released(self, hold: Hold, now: float) -> "Clock":
        if hold not in self.holds:
            return self
        if self.holds != hold:
            return replace(self, holds=self.holds ^ hold)
        if hold is Hold.WARNING:
            return self.running(now)
        return replace(self, holds=Hold.NONE, held_since=0).after_break(self.held_since, now)

    def running(self, now: float) -> "Clock":
        """As it would be if every hold ended now. Messages name this clock's times."""
        if not self.holds:
            return self
        clock = replace(self, holds=Hold.NONE, held_since=0)
        if now - self.held_since < _UNNOTICED:
            return clock
        return clock._given_back(self.held_since, now)

    def after_break(self, since: float, now: float) -> "Clock":
        """After a time in which nobody could move.

        If the deadline passed meanwhile, the player has probably left. So they get a fresh
        warning, and time to come back.
        """
        if self.holds:
            return self.warning_failed()
        clock = self._given_back(since, now)
        if not self._ran_out_during(since, now):
            return clock
        alarm = Alarm.REMINDER if clock.time_of(Alarm.REMINDER) <= now + 1 else Alarm.RESUMED
        return replace(clock, rung=alarm, holds=Hold.WARNING, held_since=now)

    def _given_back(self, since: float, now: float) -> "Clock":
        lost = max(0, now - max(since, self.started_at))
        started_at = self.started_at + lost
        if self._ran_out_during(since, now):
            turn = _ALARMS[self.pace][Alarm.LATE]
            at_least = max(self._notice, min(lost, _TIME_TO_COME_BACK, turn))
            started_at = max(started_at, now + at_least - turn)
        return replace(self, started_at=started_at)

    def _ran_out_during(self, since: float, now: float) -> bool:
        in_time = self.timed and not self.late
        return in_time and now - since >= _REAL_BREAK and self.time_of(Alarm.LATE) <= now

    @property
    def _notice(self) -> int:
        """Seconds from the reminder to the deadline."""
        return _ALARMS[self.pace][Alarm.LATE] - _ALARMS[self.pace][Alarm.REMINDER]
