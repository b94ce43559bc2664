"""The one line in which animations wait to be drawn."""

from bot.front.app import App
from bot.front.feature import Feature
from bot.game.runtime.waiting_line import WaitingLine


class ReplayFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.animations = WaitingLine(longest=20)
