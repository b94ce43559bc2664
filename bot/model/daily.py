"""The daily deal: one Express deal for everyone, in the same seat, against the same opponent."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bot.model.pace import DAY
from bot.model.quiet_hours import zone_named
from engine.position import Deal, Position

VARIANT = "express"
SEAT = 0
LEVEL = "5"


def day_of(at: float) -> int:
    """Days are counted from 1970, and change at midnight UTC."""
    return int(at // DAY)


def closes_at(day: int) -> float:
    return (day + 1) * DAY


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def margin_of(position: Position) -> int:
    return position.score(SEAT) - position.score(1 - SEAT)


class DailyDeal(NamedTuple):
    day: int
    deal: Deal
    par: int  # the expert's margin


class Rank(NamedTuple):
    place: int  # equal margins share one
    among: int


@dataclass(frozen=True)
class Standing:
    """How an ended attempt compares."""

    day: int
    par: int
    margin: int | None  # None unless it was played out
    rank: Rank | None  # None too if it was finished after the day closed
    rank_in_server: Rank | None
    streak: int  # days in a row, up to this one
    played_the_day_before: bool


class Entry(NamedTuple):
    place: int
    user_id: int
    margin: int
    game_id: int


@dataclass(frozen=True)
class Ranking:
    """A closed day's, in one server."""

    server: int
    channel: int
    day: int
    par: int
    players: int
    leaders: list[Entry]
    quilts: list[Position]  # the final positions of the first few
    theme: str


class PostedRanking(NamedTuple):
    server: int
    day: int
    channel: int
    message_id: int


def next_post(post_time: str, after: float) -> float:
    clock, name = post_time.split()
    zone = zone_named(name)
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    times = (datetime.combine(day, time.fromisoformat(clock), zone).timestamp() for day in days)
    return next(at for at in times if at > after)


def day_to_post(post_time: str, now: float) -> int:
    """The day before that of the latest time for a post, however late the post is."""
    at = next_post(post_time, now - 2 * DAY)
    while (later := next_post(post_time, at)) <= now:
        at = later
    return day_of(at) - 1
