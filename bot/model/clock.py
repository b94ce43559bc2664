"""The clock of one turn: its alarms, and giving back time that a player could not use."""

from dataclasses import dataclass, replace
from enum import IntFlag

from bot.model.pace import DAY, MINUTE, Alarm, Pace

_UNNOTICED = 2.0  # a shorter hold is Discord's ordinary delay, and moves no deadline
_REAL_BREAK = 5.0  # a shorter break earns no fresh warning
_TIME_TO_COME_BACK = 5 * MINUTE
_HELD_AT_MOST = 9 * DAY
_ARRIVAL_HELD_AT_MOST = 10 * MINUTE
_LONGEST_PAUSE, _RECALLED_WITHIN = 14 * DAY, DAY

Banks = tuple[float, float]  # by seat, in seconds


class Hold(IntFlag):
    """Why a clock stands still."""

    NONE = 0
    TABLE = 1  # the table could not be shown
    WARNING = 2  # the latest warning is not posted yet
    PAUSE = 4
    LASTING = 8  # beside one of the first two: it is no moment's delay, so the table says so
    RECALLED = 16  # beside PAUSE: a player wants a quick game to go on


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
    banks: Banks | None = None  # as the turn began
    seat: int = 0  # whose bank runs
    strict: bool = False  # a late player soon forfeits, with no claim needed

    @property
    def _alarms(self) -> dict[Alarm, float]:
        alarms = self.pace.alarms(self.banks[self.seat] if self.banks else 0)
        if not self.strict or (late := alarms.get(Alarm.LATE)) is None:
            return alarms
        close = late + self.pace.last_chance
        return {Alarm.REMINDER: alarms[Alarm.REMINDER], Alarm.LATE: late, Alarm.CLOSE: close}

    @property
    def timed(self) -> bool:
        """Whether a player can run out of time."""
        return Alarm.LATE in self._alarms

    @property
    def paused(self) -> bool:
        return Hold.PAUSE in self.holds

    @property
    def stalled(self) -> bool:
        """Whether it waits until the mover can be reached."""
        return Hold.LASTING in self.holds and not self.paused

    @property
    def late(self) -> bool:
        """Whether the mover is out of time, and has been told so."""
        return (self.rung or 0) >= Alarm.LATE and self.timed and not self._late_but_untold

    @property
    def _late_but_untold(self) -> bool:
        return self.rung is Alarm.LATE and Hold.WARNING in self.holds

    @property
    def deadline(self) -> float | None:
        """The time that players are shown: the end of the turn, or of the wait."""
        if self.pace.is_wait:
            return self.time_of(Alarm.CLOSE)
        return self.time_of(Alarm.LATE) if self.timed and not self.paused else None

    @property
    def next_alarm(self) -> tuple[Alarm, float]:
        if self.paused:
            return Alarm.CLOSE, self.held_since + _LONGEST_PAUSE
        if self.holds:
            most = _ARRIVAL_HELD_AT_MOST if self.pace is Pace.ARRIVAL else _HELD_AT_MOST
            return Alarm.CLOSE, self.held_since + most
        # A bank that is too low for a reminder got one in an earlier turn, on its way down.
        alarm = next(a for a, after in self._alarms.items() if a > (self.rung or 0) and after > 0)
        return alarm, self.time_of(alarm)

    def time_of(self, alarm: Alarm) -> float:
        return self.started_at + self._alarms[alarm]

    def banks_at(self, now: float, plus: float = 0) -> Banks | None:
        """What each player has left, with `plus` added for the mover."""
        if self.banks is None or not self.timed:
            return self.banks
        used = max(0, now - self.running(now).started_at)
        left = max(0, self.banks[self.seat] - used) + plus
        return (left, self.banks[1]) if self.seat == 0 else (self.banks[0], left)

    def pausing(self, now: float) -> "Clock":
        return replace(self.running(now), rung=None, holds=Hold.PAUSE, held_since=now)

    @property
    def will_resume(self) -> bool:
        """Whether a pause ends with play. A quick game that neither asks for is over instead."""
        return Hold.RECALLED in self.holds or not self.pace.quick

    def recalled(self, now: float) -> "Clock":
        """A quick game's pause then ends in a day, so that refusing is no way out of a loss."""
        if self.will_resume:
            return self
        sooner = max(0, self.next_alarm[1] - now - _RECALLED_WITHIN)
        return replace(
            self,
            started_at=self.started_at - sooner,
            holds=self.holds | Hold.RECALLED,
            held_since=self.held_since - sooner,
        )

    def resumed(self, now: float) -> "Clock":
        """With the time that was left at the pause, and at least that from a reminder on."""
        used = min(self.held_since - self.started_at, max(0, min(self._alarms.values())))
        return replace(self, started_at=now - used, holds=Hold.NONE, held_since=0)

    def stalling(self) -> "Clock":
        return replace(self, holds=self.holds | Hold.LASTING) if self.holds else self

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
        if self.holds & ~Hold.LASTING != hold:
            return replace(self, holds=self.holds ^ hold)
        if hold is Hold.WARNING:
            return self.running(now)
        return replace(self, holds=Hold.NONE, held_since=0).after_break(self.held_since, now)

    def running(self, now: float) -> "Clock":
        """As it would be if every hold ended now. Messages name this clock's times."""
        if not self.holds:
            return self
        if self.paused:
            return self.resumed(now)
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
            turn = self._alarms[Alarm.LATE]
            at_least = max(self._notice, min(lost, _TIME_TO_COME_BACK, turn))
            started_at = max(started_at, now + at_least - turn)
        return replace(self, started_at=started_at)

    def _ran_out_during(self, since: float, now: float) -> bool:
        in_time = self.timed and not self.late
        return in_time and now - since >= _REAL_BREAK and self.time_of(Alarm.LATE) <= now

    @property
    def _notice(self) -> float:
        """Seconds from the reminder to the deadline."""
        return self._alarms[Alarm.LATE] - self._alarms[Alarm.REMINDER]
