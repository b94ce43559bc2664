"""A game's start and its moves, and the position that they lead to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine import records
from engine.moves import IllegalMove, Move, Pass
from engine.position import Deal, Effect, Position


class MoveLine(NamedTuple):
    """A move as it is stored."""

    line: str
    automatic: bool = False  # a forced pass that the bot played


@dataclass(frozen=True, slots=True)
class History:
    deal: Deal
    position: Position
    effects: tuple[Effect, ...] = ()
    automatic: tuple[bool, ...] = ()
    given: int = 0  # how many moves came with the start, for a game that begins at a position
    damaged: bool = False  # the stored game can't be read beyond these moves

    @classmethod
    def starting(cls, start: Deal | records.Record) -> "History":
        """From a fresh deal, or from the position at the end of a record."""
        if isinstance(start, Deal):
            return cls(start, start.start())
        history = cls(start.deal, start.deal.start(), given=len(start.moves))
        for move in start.moves:
            history = history.then(move)
        return history

    @classmethod
    def replayed(cls, deal: Deal, lines: Iterable[MoveLine], given: int = 0) -> "History":
        """Stops at a line that is no legal move, and is then `damaged`."""
        history = cls(deal, deal.start(), given=given)
        for line, automatic in lines:
            try:
                history = history.then(records.parse_move(str(line)), bool(automatic))
            except (records.BadMove, IllegalMove):
                return replace(history, damaged=True)
        return history

    def then(self, move: Move, automatic: bool = False) -> "History":
        position, effect = self.position.step(move)
        effects = (*self.effects, effect)
        flags = (*self.automatic, automatic)
        return History(self.deal, position, effects, flags, self.given)

    def first(self, moves: int) -> "History":
        """As it was after so many moves."""
        return History.replayed(self.deal, self.lines()[:moves], self.given)

    @property
    def record(self) -> records.Record:
        return records.Record(self.deal, tuple(effect.move for effect in self.effects))

    def lines(self, start: int = 0) -> list[MoveLine]:
        pairs = zip(self.effects[start:], self.automatic[start:], strict=True)
        return [MoveLine(str(effect.move), automatic) for effect, automatic in pairs]

    def last_decision(self, seat: int) -> int | None:
        """The index of the last move that a player made themselves."""
        for index in reversed(range(self.given, len(self.effects))):
            if self.effects[index].seat == seat and not self.automatic[index]:
                return index
        return None

    def news_for(self, seat: int) -> int:
        """The index of a player's last decision, or else of the first move that was played."""
        return self.last_decision(seat) or self.given

    @property
    def news_from(self) -> int:
        """The index of the earlier of the players' last decisions. All news comes after it."""
        return min(self.news_for(seat) for seat in (0, 1))

    def sewn_before(self, index: int) -> tuple[int, int]:
        """How many patches each quilt had before a move."""
        seats = [each.seat for each in self.effects[:index] if not isinstance(each.move, Pass)]
        return seats.count(0), seats.count(1)

    @property
    def both_moved(self) -> bool:
        return all(self.last_decision(seat) is not None for seat in (0, 1))
