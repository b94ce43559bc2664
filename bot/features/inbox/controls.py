"""The controls of the list of one's games."""

from bot.front.pages.control import Control


class ShowInbox(Control, action="inbox"):
    start: int
