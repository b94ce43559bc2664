"""The daily deal: one Express deal for everyone, in the same seat, against the same opponent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.model.days import day_of, next_post
from bot.game.model.pace import DAY
from engine.position import Deal, Position

VARIANT = "express"
SEAT = 0
LEVEL = "5"


def margin_of(position: Position) -> int:
    return position.score(SEAT) - position.score(1 - SEAT)


def streak(days: Sequence[int], up_to: int) -> int:
    """Count the days in a row that end with this one. `days` has the latest first."""
    return sum(each == up_to - back for back, each in enumerate(days))


class Progress(NamedTuple):
    done_today: bool
    streak: int  # it lasts until today is over


class DailyDeal(NamedTuple):
    day: int
    deal: Deal
    par: int  # the expert's margin


class DailyRank(NamedTuple):
    place: int  # equal margins share one
    among: int


@dataclass(frozen=True)
class AttemptResult:
    """How an ended attempt compares."""

    day: int
    par: int
    margin: int | None  # None unless it was played out
    rank: DailyRank | None  # None too if it was finished after the day closed
    rank_in_server: DailyRank | None
    streak: int  # days in a row, up to this one
    played_the_day_before: bool


class Leader(NamedTuple):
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
    leaders: list[Leader]
    quilts: list[Position]  # the final positions of the first few
    theme: str


class PostedRanking(NamedTuple):
    server: int
    day: int
    channel: int
    message_id: int


def day_to_post(post_time: str, now: float) -> int:
    """The day before that of the latest time for a post, however late the post is."""
    at = next_post(post_time, now - 2 * DAY)
    while (later := next_post(post_time, at)) <= now:
        at = later
    return day_of(at) - 1
