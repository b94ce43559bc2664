"""Which games make a rivalry, and what its page shows."""

from dataclasses import dataclass

from bot.game.model.game import Game
from bot.game.model.outcome import Ending


@dataclass(frozen=True, kw_only=True)
class Rivalry:
    """As one of the two sees it. A negative head start is their rival's."""

    user: int
    rival: int
    latest: Game
    wins: int
    losses: int
    head_starts: list[int]  # since the first game that had one, the oldest first
    next_head_start: int  # that would even out their next game
    consents: frozenset[int]  # those who want each game's end to deal the next


def pair_of(game: Game) -> tuple[int, int] | None:
    """The bot arranges the games of the queue and of events, so those lead to no next one."""
    first, second = game.users
    return (first, second) if first and second and game.started and not game.is_arranged else None


def both_stayed(game: Game) -> bool:
    ending = game.outcome.ending if game.outcome else None
    return ending is Ending.PLAYED or (ending is Ending.RESIGNED and game.history.both_moved)
