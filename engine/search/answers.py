"""What the search answers. Free of numba and numpy, so that the bot's process can import it."""

from dataclasses import dataclass

from engine.moves import Move
from engine.reasons import Reason

FIRST_LOOK = 0.12  # seconds for each move of a review, unless the caller says otherwise
CLOSER = 4  # a second look, and a hint, take so many times as long


@dataclass(frozen=True, slots=True)
class Assessment:
    """One decision, in points. Unless it surely lost some, `best` is the move that was played."""

    best: Move
    margin: float  # the mover's expected final margin, after the best move
    loss: float = 0.0
    placing: float = 0.0  # the part of the loss that a better place for the same patch would save
    solved: bool = False  # the margin and the loss are exact
    reasons: tuple[Reason, ...] = ()  # for the best move

    @property
    def choosing(self) -> float:
        return self.loss - self.placing


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    rival: Move | None = None  # the choice that a player would most likely weigh against it
    lead: float = 0.0  # points over the rival; 0 if the search can't tell them apart
    reasons: tuple[Reason, ...] = ()
