"""The controls of a replay."""

from bot.front.pages.control import OfGame


class ShowAnimation(OfGame, action="animation"):
    pass
