"""The controls of the admins' pages."""

from enum import IntEnum

from bot.front.pages.control import Control


class ResetChoice(IntEnum):
    SETTINGS = 0
    RATINGS = 1


class AdminGames(Control, action="admin-games"):
    start: int


class ConfirmReset(Control, action="reset"):
    what: ResetChoice
