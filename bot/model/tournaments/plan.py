"""What an organiser chooses for a tournament. It never changes, and each edition has the same."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.pace import MINUTE
from bot.model.terms import Terms

MOST_ENTRANTS = 128
CHECK_IN_FOR = 15 * MINUTE


class Format(StrEnum):
    LEAGUE = "league"
    KNOCKOUT = "knockout"
    SWISS = "swiss"


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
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

    def rounds_for(self, entrants: int) -> int:
        all_play_all, halvings = entrants - 1 + entrants % 2, (entrants - 1).bit_length()
        if self.format is Format.LEAGUE:
            return all_play_all
        return min(self.rounds or halvings, all_play_all)


def title(name: str, edition: int) -> str:
    return name if edition == 1 else f"{name} #{edition}"
