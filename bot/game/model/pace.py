"""The paces at which a game can be played, and when each one's alarms ring."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

MINUTE = 60
HOUR = 3600
DAY = 86_400


class Alarm(IntEnum):
    """In the order in which they ring. Each but the last posts a warning."""

    RESUMED = 1  # rings only after a break in play
    REMINDER = 2
    LATE = 3
    IDLE = 4
    CLOSE = 5


class Bank(NamedTuple):
    """A player's time for the whole game, in seconds."""

    start: int
    increment: int  # for each move that they make themselves
    notice: int  # from the reminder to the deadline
    grace: int  # from the deadline to the last warning, and from that to the end


class Pace(StrEnum):
    NONE = "none"
    TWO_MINUTES = "2m"
    TEN_MINUTES = "10m"
    ONE_DAY = "24h"
    THREE_DAYS = "3d"
    BLITZ = "5m+10s"
    RAPID = "15m+20s"
    FIVE_DAYS = "5d+12h"
    DAILY = "daily"  # no clock, but closed after a day without a move
    # No game has these as its terms. They time a wait: for someone to accept, or to show up.
    CHALLENGE = "challenge"
    SLOW_CHALLENGE = "slow-challenge"
    ARRIVAL = "arrival"
    # The clocks of seasons, each named for the time in which it ends a game.
    WEEK = "40h+1h"
    FORTNIGHT = "4d+2h"
    MONTH = "8d+4h"

    @property
    def quick(self) -> bool:
        """Whether a game is played at one sitting."""
        return self in (Pace.TWO_MINUTES, Pace.TEN_MINUTES, Pace.BLITZ, Pace.RAPID)

    @property
    def patience(self) -> float:
        """For how long one player can be expected to wait for the other, beyond the clock."""
        return 10 * MINUTE if self.quick else DAY

    @property
    def last_chance(self) -> float:
        """In a tournament, from the deadline to the forfeit."""
        return 30 if self.quick else HOUR

    @property
    def time_to_come_back(self) -> float:
        """The most that a player gets, when their time would have run out in an outage."""
        return 2 * MINUTE if self is Pace.TWO_MINUTES else 5 * MINUTE

    @property
    def is_wait(self) -> bool:
        return self in (Pace.CHALLENGE, Pace.SLOW_CHALLENGE, Pace.ARRIVAL)

    @property
    def of_challenge(self) -> "Pace":
        return Pace.CHALLENGE if self.quick else Pace.SLOW_CHALLENGE

    @property
    def bank(self) -> Bank | None:
        return _BANKS.get(self)

    def alarms(self, banked: float, *, strict: bool = False) -> dict[Alarm, float]:
        """Seconds after the start of a turn, for a mover who has so much time in their bank.

        In a `strict` game, the end soon follows the deadline.
        """
        if bank := _BANKS.get(self):
            idle = banked + bank.grace
            alarms = _timed(banked - bank.notice, banked, idle, idle + bank.grace)
        else:
            alarms = ALARMS[self]
        if not strict or (late := alarms.get(Alarm.LATE)) is None:
            return alarms
        close = late + self.last_chance
        return {Alarm.REMINDER: alarms[Alarm.REMINDER], Alarm.LATE: late, Alarm.CLOSE: close}


def _timed(reminder: float, late: float, idle: float, close: float) -> dict[Alarm, float]:
    return {Alarm.REMINDER: reminder, Alarm.LATE: late, Alarm.IDLE: idle, Alarm.CLOSE: close}


ALARMS: dict[Pace, dict[Alarm, float]] = {
    Pace.NONE: {Alarm.IDLE: 7 * DAY, Alarm.CLOSE: 9 * DAY},
    Pace.TWO_MINUTES: _timed(90, 2 * MINUTE, HOUR, 2 * HOUR),
    Pace.TEN_MINUTES: _timed(8 * MINUTE, 10 * MINUTE, HOUR, 2 * HOUR),
    Pace.ONE_DAY: _timed(20 * HOUR, DAY, 7 * DAY, 9 * DAY),
    Pace.THREE_DAYS: _timed(60 * HOUR, 3 * DAY, 7 * DAY, 9 * DAY),
    Pace.DAILY: {Alarm.CLOSE: DAY},
    Pace.CHALLENGE: {Alarm.CLOSE: 30 * MINUTE},
    Pace.SLOW_CHALLENGE: {Alarm.CLOSE: 4 * DAY},
    Pace.ARRIVAL: {Alarm.CLOSE: 3 * MINUTE},
}
_BANKS = {
    Pace.BLITZ: Bank(5 * MINUTE, 10, 30, HOUR),
    Pace.RAPID: Bank(15 * MINUTE, 20, MINUTE, HOUR),
    Pace.FIVE_DAYS: Bank(5 * DAY, 12 * HOUR, 10 * HOUR, 3 * DAY),
    Pace.WEEK: Bank(40 * HOUR, HOUR, 10 * HOUR, DAY),
    Pace.FORTNIGHT: Bank(4 * DAY, 2 * HOUR, 10 * HOUR, 3 * DAY),
    Pace.MONTH: Bank(8 * DAY, 4 * HOUR, 10 * HOUR, 3 * DAY),
}
SEASON_PACES = Pace.MONTH, Pace.FORTNIGHT, Pace.WEEK  # the longest first
