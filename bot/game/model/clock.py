"""The clock of one turn. All its times are in playable time, so it knows of no outage."""

from dataclasses import dataclass, replace
from enum import IntFlag

from bot.game.model.pace import DAY, MINUTE, Alarm, Pace
from bot.game.model.playable_time import Now

NOTICED = 2.0  # seconds. Anything shorter is Discord's ordinary delay
_REAL_BREAK = 5.0  # a shorter break earns no fresh warning
_HELD_AT_MOST = 9 * DAY
_ARRIVAL_HELD_AT_MOST = 10 * MINUTE
_LONGEST_PAUSE = 14 * DAY
_RECALLED_WITHIN = DAY

Banks = tuple[float, float]  # by seat, in seconds


class Hold(IntFlag):
    """Why a clock's alarms wait."""

    NONE = 0
    TABLE = 1  # the mover can't see the table, so they are not charged
    WARNING = 2  # Discord has yet to accept the latest warning. The mover is still charged
    PAUSE = 4
    LASTING = 8  # beside one of the first two: it is no moment's delay, so the table says so
    RECALLED = 16  # beside PAUSE: a player wants a quick game to go on


@dataclass(frozen=True, slots=True)
class Clock:
    """The mover is charged for the time since `started_at`.

    Nobody loses unwarned: each alarm waits for the warning of the one before, and the time from a
    warning to the next alarm is never cut short. That puts the alarms off, and refills no bank.
    """

    pace: Pace
    started_at: float
    skew: float = 0  # by which its times were last turned into dates
    delay: float = 0  # by which the alarms are put off
    rung: Alarm | None = None  # the latest alarm, whose warning should stand
    holds: Hold = Hold.NONE
    held_since: float = 0
    banks: Banks | None = None  # as the turn began
    seat: int = 0  # whose bank runs
    strict: bool = False  # a late player soon forfeits, with no claim needed

    @property
    def _alarms(self) -> dict[Alarm, float]:
        return self.pace.alarms(self.banks[self.seat] if self.banks else 0, strict=self.strict)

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
        return Hold.LASTING in self.holds

    @property
    def late(self) -> bool:
        """Whether the mover is out of time, and has been told so."""
        untold = self.rung is Alarm.LATE and Hold.WARNING in self.holds
        return (self.rung or 0) >= Alarm.LATE and self.timed and not untold

    @property
    def next_alarm(self) -> tuple[Alarm, float]:
        if self.paused:
            return Alarm.CLOSE, self.held_since + _LONGEST_PAUSE
        if self.holds:
            most = _ARRIVAL_HELD_AT_MOST if self.pace is Pace.ARRIVAL else _HELD_AT_MOST
            return Alarm.CLOSE, self.held_since + most
        # A bank that is too low for a reminder got one in an earlier turn, on its way down.
        alarm = next(a for a, after in self._alarms.items() if a > (self.rung or 0) and after > 0)
        return alarm, self._time_of(alarm)

    def _time_of(self, alarm: Alarm) -> float:
        return self.started_at + self.delay + self._alarms[alarm]

    def date_of(self, alarm: Alarm) -> float:
        """When an alarm rings, for a message. In a pause, that is when the pause ends."""
        return self.skew + (self.next_alarm[1] if self.paused else self._time_of(alarm))

    @property
    def began(self) -> float:
        """The date of the turn's start, but later by any break."""
        return self.started_at + self.skew

    @property
    def deadline(self) -> float | None:
        """The date on which the turn ends, or the wait."""
        if self.pace.is_wait:
            return self.date_of(Alarm.CLOSE)
        return self.date_of(Alarm.LATE) if self.timed and not self.paused else None

    def banks_at(self, now: Now, plus: float = 0) -> Banks | None:
        """What each player has left, with `plus` added for the mover."""
        if self.banks is None or not self.timed:
            return self.banks
        used = max(0, now.played - self.running(now).started_at)
        left = max(0, self.banks[self.seat] - used) + plus
        return (left, self.banks[1]) if self.seat == 0 else (self.banks[0], left)

    def running(self, now: Now) -> "Clock":
        """As it would be if every hold ended now. Messages name this clock's dates."""
        return self.resumed(now) if self.paused else self.table_shown(now).warned(now)

    def ringing(self) -> "Clock":
        alarm, at = self.next_alarm
        return replace(self, rung=alarm, holds=Hold.WARNING, held_since=at)

    def warned(self, now: Now) -> "Clock":
        """After Discord has accepted the warning."""
        if self.rung is None or Hold.WARNING not in self.holds:
            return self
        overdue = self._counted_to(now) - self._time_of(max(self.rung, Alarm.REMINDER))
        holds = self.holds & ~(Hold.WARNING | Hold.LASTING)
        return replace(self, holds=holds, delay=self.delay + max(0, overdue))

    def warning_failed(self) -> "Clock":
        """If Discord failed just as time ran out, the player may have been unable to move."""
        untold = self.rung is Alarm.LATE and not self.late
        return replace(self, rung=Alarm.REMINDER) if untold else self

    def stalling(self) -> "Clock":
        waits = self.holds and not self.paused
        return replace(self, holds=self.holds | Hold.LASTING) if waits else self

    def table_failed(self, since: float) -> "Clock":
        if self.holds & (Hold.TABLE | Hold.PAUSE):
            return self
        return replace(self, holds=self.holds | Hold.TABLE, held_since=max(since, self.started_at))

    def table_shown(self, now: Now) -> "Clock":
        if Hold.TABLE not in self.holds:
            return self
        unseen = max(0, now.played - self.held_since)
        holds = self.holds & ~(Hold.TABLE | Hold.LASTING)
        clock = replace(self, started_at=self.started_at + unseen, holds=holds)
        return clock._after_break(unseen, now)

    def caught_up(self, now: Now) -> "Clock":
        """With the dates that its times have after an outage. That charges nobody anything."""
        if now.stopped or abs(now.skew - self.skew) < NOTICED:
            return self
        return replace(self, skew=now.skew)._after_break(now.skew - self.skew, now)

    def _after_break(self, length: float, now: Now) -> "Clock":
        """If the date on show passed meanwhile, the player has probably left.

        So they get a fresh warning, and time to come back.
        """
        if self.timed and not self.late:
            end = Alarm.LATE
            warning = min(self.rung or Alarm.RESUMED, Alarm.REMINDER)
        elif self.rung is Alarm.IDLE or (self.strict and self.rung):
            end = Alarm.CLOSE
            warning = self.rung
        else:
            return self
        at = self._counted_to(now)
        left = self._time_of(end) - at
        if self.paused or length < max(_REAL_BREAK, left):
            return self
        short = min(length, self.pace.time_to_come_back) - left
        clock = replace(self, rung=warning, holds=self.holds | Hold.WARNING, held_since=at)
        return replace(clock, delay=self.delay + max(0, short))

    def _counted_to(self, now: Now) -> float:
        return self.held_since if Hold.TABLE in self.holds else now.played

    def pausing(self, now: Now) -> "Clock":
        return replace(self.running(now), rung=None, holds=Hold.PAUSE, held_since=now.played)

    @property
    def will_resume(self) -> bool:
        """Whether a pause ends with play. A quick game that neither asks for is over instead."""
        return Hold.RECALLED in self.holds or not self.pace.quick

    def recalled(self, now: Now) -> "Clock":
        """A quick game's pause then ends in a day, so that refusing is no way out of a loss."""
        if self.will_resume:
            return self
        sooner = max(0, self.next_alarm[1] - now.played - _RECALLED_WITHIN)
        clock = replace(self, holds=self.holds | Hold.RECALLED, held_since=self.held_since - sooner)
        return replace(clock, started_at=self.started_at - sooner)

    @property
    def least_after_pause(self) -> float:
        """The time from the reminder to the deadline, unless the turn began with less."""
        return self._alarms[Alarm.LATE] - max(0, self._alarms[Alarm.REMINDER])

    def resumed(self, now: Now, later: float = 0) -> "Clock":
        """With the time that was left at the pause, and at least that from a reminder on."""
        used = self.held_since - self.started_at
        forgiven = max(0, used - max(0, min(self._alarms.values())))
        start = now.played + later - used + forgiven
        return replace(self, started_at=start, delay=max(0, self.delay - forgiven), holds=Hold.NONE)
