"""A place in a study: so many of the game's moves, and then a line of one's own.

The page keeps its branches, and names a whole place each time. So the server stores none, and an
address is all that a link to a position needs.
"""

from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, ConfigDict, Field

from bot.features.board.rules import Piece
from bot.features.coach.rules import ReviewedGame
from engine.moves import Move, Pass
from engine.position import Position
from engine.records import Record
from engine.variants import Variant

_PASS = "pass"  # no patch has so many orientations that this could be a piece
_TOKEN = len(_PASS)
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Place(BaseModel):
    """A move is four characters: a `Piece` in base 36, or `pass`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    at: int = Field(default=0, ge=0)
    line: str = Field(default="", pattern="^([0-9a-z]{4}){0,90}$")
    then: str = Field(
        default="", pattern="^([0-9a-z]{4})?$"
    )  # the move that follows in the page's branch
    solving: bool = False  # the engine's view is kept back, and a line is an answer


def token(variant: Variant, move: Move) -> str:
    piece = Piece.of_move(variant, move)
    return _PASS if piece is None else "".join(_DIGITS[number] for number in piece)


def _moves(variant: Variant, line: str) -> list[Move]:
    tokens = (line[start : start + _TOKEN] for start in range(0, len(line), _TOKEN))
    return [
        Pass() if each == _PASS else Piece(*map(_DIGITS.index, each)).move(variant)
        for each in tokens
    ]


@dataclass(frozen=True)
class Node:
    """A place, with its moves played."""

    reviewed: ReviewedGame
    at: int
    line: tuple[Move, ...]
    then: Move | None  # in the main line, the game's own move unless a branch is being followed
    solving: bool

    @classmethod
    def of(cls, reviewed: ReviewedGame, place: Place) -> "Node":
        """Raises an `IllegalMove`. A line that follows the game is taken for the game."""
        record = reviewed.record
        variant = record.deal.variant
        at = min(place.at, len(record.moves))
        line = _moves(variant, place.line)
        solving = place.solving and at < len(record.moves) and len(line) < 2
        while line and not solving and (line[0],) == record.moves[at : at + 1]:
            at += 1
            del line[0]
        following = [*_moves(variant, place.then), *(() if line else record.moves[at : at + 1])]
        then = following[0] if following and not solving else None
        node = cls(reviewed, at, tuple(line), then, solving)
        position = node.position
        if then:
            position.play(then)
        return node

    @property
    def record(self) -> Record:
        whole = self.reviewed.record
        return Record(whole.deal, (*whole.moves[: self.at], *self.line))

    @cached_property
    def positions(self) -> list[Position]:
        positions = self.reviewed.positions[: self.at + 1]
        for move in self.line:
            positions.append(positions[-1].play(move))
        return positions

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def judged(self) -> tuple[Position, Move] | None:
        """The move to give a verdict on: the one that follows, or at a branch's end, the last."""
        if self.then:
            return self.position, self.then
        return (self.positions[-2], self.line[-1]) if self.line else None

    @property
    def judges_the_game(self) -> bool:
        """Whether that is the move that was played, on which the review has the verdict."""
        played = self.reviewed.record.moves[self.at : self.at + 1]
        return bool(played) and self.judged == (self.reviewed.positions[self.at], *played)
