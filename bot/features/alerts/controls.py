"""The control that tries a direct message."""

from bot.front.pages.control import Control, Gesture


class TryAlerts(Control, action="test-alerts", gesture=Gesture.NEW_GAME):
    pass
