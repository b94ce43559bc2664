"""The controls of a correction."""

from bot.front.pages.control import Control


class ConfirmCorrection(Control, action="correct"):
    proposal: int
