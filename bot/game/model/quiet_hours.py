"""Quiet hours: the part of each day in which a player wants no alerts."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

MOST_HOURS = 12  # a clock waits for them to end, so they are no way to stall
_OFFSET = re.compile(r"UTC([-+])(\d\d):(\d\d)")


@dataclass(frozen=True, slots=True)
class QuietHours:
    start: time
    end: time
    zone: str

    def next_span(self, now: float) -> tuple[float, float]:
        """The start and the end of those under way, or else of the next."""
        zone = zone_named(self.zone)
        day = datetime.fromtimestamp(now, zone).date()
        if datetime.combine(day, self.end, zone).timestamp() <= now:
            day += timedelta(days=1)
        eve = day - timedelta(days=self.start > self.end)
        start = datetime.combine(eve, self.start, zone)
        end = datetime.combine(day, self.end, zone)
        return start.timestamp(), end.timestamp()

    def until(self, now: float) -> float | None:
        """When they end, if they are under way."""
        start, end = self.next_span(now)
        return end if start <= now else None


def zone_named(name: str) -> tzinfo:
    """From a name as it is stored: `Europe/Berlin` or `UTC+05:30`."""
    if found := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3]))
        return timezone(offset if found[1] == "+" else -offset)
    return ZoneInfo(name)
