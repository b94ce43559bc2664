"""Numbered days, the time of a daily post, and the limits of the times that people type."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bot.game.model.pace import DAY
from bot.game.model.quiet_hours import zone_named

FURTHEST_START = 180  # days
LONGEST_SPAN = 30  # days by which an organiser can put something off


class Start(NamedTuple):
    at: float
    zone: str  # in which it was meant, and in which a series keeps its time of day


def day_of(at: float) -> int:
    """Days are counted from 1970, and change at midnight UTC."""
    return int(at // DAY)


def closes_at(day: int) -> float:
    return (day + 1) * DAY


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def next_post(post_time: str, after: float) -> float:
    clock, name = post_time.split()
    zone = zone_named(name)
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    times = (datetime.combine(day, time.fromisoformat(clock), zone).timestamp() for day in days)
    return next(at for at in times if at > after)
