"""What an organiser chooses for a tournament. Each edition has the same."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import count

from dateutil.relativedelta import relativedelta

from bot.game.model.pace import MINUTE
from bot.game.model.quiet_hours import zone_named
from bot.game.model.terms import Terms

LONGEST_NAME = 60
MOST_ENTRANTS = 128
MOST_SWISS_ROUNDS = 20
CHECK_IN_FOR = 15 * MINUTE


class Format(StrEnum):
    LEAGUE = "league"
    KNOCKOUT = "knockout"
    SWISS = "swiss"


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


@dataclass(frozen=True, slots=True, kw_only=True)
class Programme:
    name: str  # as it was typed
    format: Format
    variant: str
    terms: Terms
    legs: int = 2  # games in a match
    rounds: int | None = None  # for Swiss; by default as many as a knockout would have
    repeat: Repeat | None = None
    zone: str = "UTC+00:00"  # in which the time of day repeats
    role: int | None = None  # for the champion
    organiser: int | None = None  # None once they are forgotten

    @property
    def is_season(self) -> bool:
        """Whether it begins in divisions, with all its matches open, and with an end date."""
        return self.format is Format.LEAGUE and not self.terms.pace.quick

    def rounds_for(self, entrants: int) -> int:
        all_play_all = entrants - 1 + entrants % 2
        halvings = (entrants - 1).bit_length()
        if self.format is Format.LEAGUE:
            return all_play_all
        return min(self.rounds or halvings, all_play_all)


def title(name: str, edition: int) -> str:
    return name if edition == 1 else f"{name} #{edition}"


def next_repeat(anchor: float, repeat: Repeat, zone: str, after: float) -> float:
    """At the anchor's time of day, summer or winter. A short month has it on its last day."""
    first = datetime.fromtimestamp(anchor, zone_named(zone))
    step = relativedelta(weeks=1) if repeat is Repeat.WEEKLY else relativedelta(months=1)
    return next(at for n in count(1) if (at := (first + step * n).timestamp()) > after)
