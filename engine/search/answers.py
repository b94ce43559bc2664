"""What the search answers. Free of numba and numpy, so that the bot's process can import it."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.moves import Buy, Move
from engine.reasons import Reason

FIRST_LOOK = 0.12  # seconds for each move of a review, unless the caller says otherwise
CLOSER = 4  # a second look, and a hint, take so many times as long
# By box, the points within which two searches often disagree. `benchmarks.review` tests them.
NOISE = {"classic": 2.0, "express": 1.5}


class Interrupted(Exception):
    """A search has given way to a more urgent one."""


class Option(NamedTuple):
    move: Move
    margin: float  # the mover's expected final margin after it


@dataclass(frozen=True, slots=True)
class Explanation:
    """Without reasons, nothing that can be put simply decides. Reviews don't store the lines."""

    reasons: tuple[Reason, ...] = ()
    better: tuple[Move, ...] = ()
    worse: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    rival: Move | None = None  # the choice that a player would most likely weigh against it
    lead: float = 0.0  # points over the rival; 0 if the search can't tell them apart
    why: Explanation = Explanation()


@dataclass(frozen=True, slots=True)
class Assessment:
    """One decision, in points. Unless it surely lost some, `best` is the move that was played."""

    best: Move
    margin: float  # the mover's expected final margin, after the best move
    loss: float = 0.0
    placing: float = 0.0  # the part of the loss that a better place for the same patch would save
    solved: bool = False  # the margin and the loss are exact
    why: Explanation = Explanation()  # for the best move, against the played one or the `lure`
    options: tuple[Option, ...] = ()  # each choice in its best place, the best first
    lure: Move | None = None  # a choice that looks better than the played one, and is surely worse
    lead: float = 0.0  # points over that

    @property
    def choosing(self) -> float:
        return self.loss - self.placing

    @property
    def is_mostly_placing(self) -> bool:
        return self.placing > self.choosing


@dataclass(frozen=True, slots=True)
class Ranking:
    options: tuple[Option, ...]  # the best first
    solved: bool
    tried: Option | None = None  # a further move that was asked about

    def option(self, move: Move) -> Option | None:
        return next(
            (each for each in (*self.options, self.tried) if each and each.move == move), None
        )


def same_choice(one: Move, other: Move) -> bool:
    """Whether two moves differ at most in their place."""
    if isinstance(one, Buy) and isinstance(other, Buy):
        return one.patch == other.patch
    return type(one) is type(other)
