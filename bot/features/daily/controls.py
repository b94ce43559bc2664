"""The controls of the daily deal."""

from bot.front.pages.control import Control, OfGame


class PlayDaily(Control, action="daily"):
    pass


class ShareDaily(OfGame, action="daily-share"):
    pass


class ReviewDaily(Control, action="daily-review"):
    day: int
