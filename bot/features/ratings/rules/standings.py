"""Ratings, totals and past games, as the services hand them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.model.outcome import Ending
from bot.game.model.seats import Seat

PROVISIONAL_BELOW = 10  # rated games
PEOPLE = "people"  # what a `Tally` of all games between people is against


class Rating(NamedTuple):
    user_id: int
    rating: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_BELOW


@dataclass(frozen=True)
class Tally:
    against: str  # `PEOPLE`, a level of the computer, or one opponent's id
    box: str
    games: int
    wins: int
    played_out: int
    score_sum: int
    best: int | None
    empty_sum: int
    tiles: int


class Rival(NamedTuple):
    user_id: int
    wins: int  # against them
    games: int


class Losses(NamedTuple):
    """A player's, over one game or several."""

    decisions: int
    choosing: float
    placing: float

    @classmethod
    def summed(cls, games: Sequence["Losses"]) -> "Losses":
        return cls(*map(sum, zip(cls(0, 0, 0), *games, strict=True)))

    @property
    def points(self) -> float:
        return self.choosing + self.placing

    def each(self, points: float) -> float:
        """For one decision."""
        return points / max(1, self.decisions)


@dataclass(frozen=True)
class Stats:
    tallies: list[Tally]
    rivals: list[Rival]
    ratings: dict[str, Rating]  # by box
    courses: dict[str, list[int]]  # by box: the rating over the latest games, oldest first
    losses: dict[str, list[Losses]]  # by box: in the latest reviewed games, newest first


class PastGame(NamedTuple):
    game_id: int
    seat: int
    ended_at: float
    score: int
    opponent_score: int
    variant: str
    winner: int | None
    ending: Ending
    rated: bool
    rating_before: int | None  # None too if the ratings have been reset since
    rating_after: int | None
    opponent: Seat
    corrected: bool
