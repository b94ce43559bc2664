"""The controls of the leaderboard and the history."""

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


class ShowHistory(Control, action="history"):
    user: int
    page: int
