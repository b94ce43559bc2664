"""The controls of a replay."""

from bot.front.pages.control import OfGame


class ShowAnimation(OfGame, action="animation"):
    pass


class WhyNoReview(OfGame, action="no-review"):
    pass
