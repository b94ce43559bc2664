"""The computer's review of a game: what each decision lost, in points."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from bot.features.ratings.rules.standings import Losses
from bot.game.model.game import Game
from bot.game.model.seats import Person, Seats
from engine.position import Position
from engine.records import Record
from engine.search.answers import Assessment


class SourceKind(IntEnum):
    """Where a reviewed game is kept. Controls carry these numbers."""

    PLAYED = 0  # on this bot
    UPLOADED = 1


class Source(NamedTuple):
    kind: SourceKind
    number: int


@dataclass(frozen=True)
class ReviewedGame:
    """What is reviewed: an ended game, or a record that someone attached."""

    source: Source
    record: Record
    seats: Seats  # a record's are open, unless it names the person who attached it
    theme: str
    game: Game | None = None

    @classmethod
    def of_game(cls, game: Game) -> "ReviewedGame":
        source = Source(SourceKind.PLAYED, game.id)
        return cls(source, game.history.record, game.seats, game.terms.theme, game)

    @cached_property
    def positions(self) -> list[Position]:
        return self.record.positions()

    def seat_of(self, user: int) -> int | None:
        return self.seats.index(Person(user)) if Person(user) in self.seats else None

    def decisions(self, seat: int) -> list[int]:
        """The indices of the moves at which this seat had a choice."""
        given = self.game.history.given if self.game else 0
        return [
            index
            for index, position in enumerate(self.positions[:-1])
            if index >= given and position.mover == seat and not position.must_pass
        ]


@dataclass(frozen=True)
class Review:
    reviewed: ReviewedGame
    assessments: Sequence[Assessment]  # one for each move

    @property
    def margins(self) -> list[float]:
        """Seat 0's expected margin before each move, and after the last."""
        positions = self.reviewed.positions
        last = self.assessments[-1]
        signs = [-1 if position.mover else 1 for position in positions[:-1]]
        margins = [sign * each.margin for sign, each in zip(signs, self.assessments, strict=True)]
        if (end := positions[-1]).finished:
            return [*margins, end.score(0) - end.score(1)]
        return [*margins, signs[-1] * (last.margin - last.loss)]

    def mistakes(self, seat: int) -> list[int]:
        """The indices of the moves that lost points, the worst first."""
        lost = {i: self.assessments[i].loss for i in self.reviewed.decisions(seat)}
        return sorted(filter(lost.__getitem__, lost), key=lambda index: -lost[index])

    def losses(self, seat: int) -> Losses:
        own = [self.assessments[index] for index in self.reviewed.decisions(seat)]
        return Losses.summed([Losses(1, each.choosing, each.placing) for each in own])

    def seats_for(self, user: int) -> tuple[int, int]:
        """In the order in which this person wants to read of them."""
        own = self.reviewed.seat_of(user)
        if own is None and self.reviewed.game and self.reviewed.game.level:
            own = self.reviewed.game.origin.seat
        return (1, 0) if own == 1 else (0, 1)
