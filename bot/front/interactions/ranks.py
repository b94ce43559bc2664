"""How much an action matters when the process can't keep up."""

from enum import Enum


class Rank(Enum):
    """In the order in which they are shed. The value is the longest wait, in seconds, for which
    such an action is still taken on.
    """

    EXTRA = 0.2  # animations, reviews and statistics
    DAILY_DEAL = 0.25  # beginning it
    NEW_GAME = 0.4
    OTHER = 0.6
    MOVE = 0.75  # the first tap of one
    REST_OF_MOVE = 1.1  # so that the work on a move that is under way is not wasted

    @property
    def patience(self) -> float:
        return self.value

    @property
    def is_timed(self) -> bool:
        """Whether a clock may be running for someone who is refused this."""
        return self.patience >= Rank.OTHER.patience
