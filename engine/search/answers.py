"""What the search answers. Free of numba and numpy, so that the bot's process can import it."""

from dataclasses import dataclass

from engine.moves import Move

LEVELS = ("beginner", "casual", "strong", "expert")


@dataclass(frozen=True, slots=True)
class Advice:
    """The best move, with the mover's winning chance and expected final margin after it."""

    move: Move
    chance: float
    margin: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """One decision, judged. `best_chance - played_chance` is its cost, and is never negative."""

    chance: float  # seat 0's, before the move
    best: Move
    best_chance: float  # the mover's
    played_chance: float  # the mover's
