"""The controls of the leaderboard, the stats and the past games."""

from enum import IntEnum

from bot.front.pages.control import Control


class Box(IntEnum):
    CLASSIC = 0
    EXPRESS = 1


class ShowLeaderboard(Control, action="leaderboard"):
    box: Box
    page: int


class ShowQueueLeaderboard(Control, action="queue-leaderboard"):
    box: Box
    page: int


class ShowPrivateLeaderboard(Control, action="private-leaderboard"):
    """This server's, or outside a server the queue's."""

    box: Box
    page: int


class ShowStats(Control, action="stats"):
    user: int
    page: int = 0


class ShowHistory(Control, action="history"):
    user: int
    page: int


class AskGameNumber(Control, action="ask-game-number"):
    pass


class ReplayByNumber(Control, action="replay-by-number"):
    """It submits the form that `AskGameNumber` opens."""
