"""When a tournament starts, and when it repeats."""

from datetime import datetime
from itertools import count
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from bot.model.quiet_hours import zone_named
from bot.model.tournaments.plan import Repeat

FURTHEST_START = 180  # days
LONGEST_SPAN = 30  # days by which an organiser can put something off


class Start(NamedTuple):
    at: float
    zone: str  # in which it was meant, and in which a series keeps its time of day


def next_repeat(anchor: float, repeat: Repeat, zone: str, after: float) -> float:
    """At the anchor's time of day, summer or winter. A short month has it on its last day."""
    first = datetime.fromtimestamp(anchor, zone_named(zone))
    step = relativedelta(weeks=1) if repeat is Repeat.WEEKLY else relativedelta(months=1)
    return next(at for n in count(1) if (at := (first + step * n).timestamp()) > after)
