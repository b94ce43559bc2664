"""The computer's review of a game: what each decision lost, in points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from bot.features.ratings.rules.standings import Losses
from bot.game.model.game import Game
from bot.game.model.pace import DAY, MINUTE
from bot.game.model.seats import Person, Seats
from engine import habits, ledger
from engine.habits import Decision, Habit
from engine.moves import Move
from engine.position import Position
from engine.records import Record
from engine.search.answers import Assessment, Explanation

RECENT_GAMES = 10  # in which a habit is looked for
LONGEST_STREAK = 4
_PUZZLES_A_GAME = 5
_PUZZLE_FROM = 3.0  # points lost
_AFTER_FAILING = 10 * MINUTE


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
    def is_explained(self) -> bool:
        """A review from before the lesson has its figures, and is made again for the rest."""
        return all(each.options for each in self.assessments)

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

    def price_known(self, index: int, answer: Move) -> Assessment | None:
        """Return the verdict on an answer to a puzzle, if it needs no further search."""
        known = self.assessments[index]
        if answer == self.reviewed.record.moves[index]:
            return known
        return (
            Assessment(answer, known.margin, solved=known.solved) if answer == known.best else None
        )

    def puzzles(self, seat: int) -> list[int]:
        worst = self.mistakes(seat)[:_PUZZLES_A_GAME]
        return [index for index in worst if self.assessments[index].loss >= _PUZZLE_FROM]

    def decisions(self, seat: int) -> dict[int, Decision]:
        positions, moves = self.reviewed.positions, self.reviewed.record.moves
        indices = self.reviewed.decisions(seat)
        return {i: Decision(positions[i], moves[i], self.assessments[i]) for i in indices}

    def lesson(self, seat: int) -> "Lesson":
        own = self.decisions(seat)
        decisions = [*own.values()]
        habit = habits.chief(decisions)
        worst = next(iter(self.mistakes(seat)), None)
        praised = (index for index in own if _is_exemplary(own[index], habit))
        return Lesson(
            seat,
            ledger.of_margin(self.reviewed.positions, self.reviewed.record.moves, seat),
            habit,
            [*own][habits.plainest(habit, decisions)] if habit else worst,
            max(praised, key=lambda index: own[index].found.lead, default=None),
        )

    def as_taught(self, index: int, found: Assessment) -> Assessment:
        """Return a verdict on a move, with the habit's own reason if the lesson points to it."""
        position = self.reviewed.positions[index]
        lesson = self._lessons[position.mover]
        if lesson.habit is None or lesson.example != index:
            return found
        decision = Decision(position, self.reviewed.record.moves[index], found)
        return replace(found, why=Explanation(habits.reasons_by(lesson.habit, decision)))

    @cached_property
    def _lessons(self) -> list["Lesson"]:
        return [self.lesson(seat) for seat in (0, 1)]

    def losses(self, seat: int) -> Losses:
        own = [self.assessments[index] for index in self.reviewed.decisions(seat)]
        return Losses.summed([Losses(1, each.choosing, each.placing) for each in own])

    def seats_for(self, user: int) -> tuple[int, int]:
        """In the order in which this person wants to read of them."""
        own = self.reviewed.seat_of(user)
        if own is None and self.reviewed.game and self.reviewed.game.level:
            own = self.reviewed.game.origin.seat
        return (1, 0) if own == 1 else (0, 1)


def _is_exemplary(decision: Decision, habit: Habit | None) -> bool:
    """A good move that the bad habit would have led to is no example to follow."""
    position, played, found = decision
    if found.lure is None or habit is None or habit is Habit.PACKING:
        return found.lure is not None
    return habits.pull(habit, position, played) <= habits.pull(habit, position, found.lure)


class Lesson(NamedTuple):
    """What one player can take from a game. A move is given by its index."""

    seat: int
    parts: ledger.Parts  # their lead in each
    habit: Habit | None
    example: int | None  # the move that shows it best; without a habit, the costliest
    best: int | None  # a move that was hard to find

    @property
    def margin(self) -> int:
        return sum(self.parts.values())


class Trend(NamedTuple):
    """A habit that recurs, and the points that it cost in a game of the older and newer half."""

    habit: Habit
    named: int
    games: int
    before: float
    now: float


def trend(games: Sequence[Sequence[Decision]]) -> Trend | None:
    """The newest game comes first."""
    named = Counter(filter(None, map(habits.chief, games)))
    for habit, count in named.most_common(1):
        if count > 1:
            costs = [habits.cost(habit, decisions) for decisions in games]
            half = len(games) // 2
            return Trend(habit, count, len(games), fmean(costs[half:]), fmean(costs[:half]))
    return None


class Puzzle(NamedTuple):
    game: int
    move: int  # from 1
    due_at: float
    streak: int | None  # the times in a row that it was solved; None until it is tried

    def answered(self, now: float, *, rightly: bool) -> "Puzzle":
        """Solving it before it is due proves nothing, since its answer has just been seen."""
        if not rightly:
            return self._replace(due_at=now + _AFTER_FAILING, streak=0)
        if now < self.due_at:
            return self
        streak = min(LONGEST_STREAK, 2 if self.streak is None else self.streak + 1)
        return self._replace(due_at=now + 4 ** (streak - 1) * DAY, streak=streak)
