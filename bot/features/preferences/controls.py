"""The controls of a player's settings."""

from enum import IntEnum

from bot.front.pages.control import Control, Gesture


class PingChoice(IntEnum):
    AWAY = 0
    ALWAYS = 1
    NEVER = 2


class AlertChoice(IntEnum):
    NEEDED = 0
    ALWAYS = 1
    NEVER = 2


class SetPings(Control, action="pings"):
    choice: PingChoice


class SetLanguage(Control, action="language"):
    code: int  # its letters as bytes, or 0 to follow Discord


class SetAutoPass(Control, action="auto-pass", gesture=Gesture.PANEL):
    on: bool


class SetTextMode(Control, action="text-mode", gesture=Gesture.PANEL):
    on: bool


class SetAllReactions(Control, action="all-reactions", gesture=Gesture.PANEL):
    on: bool


class SetDirectAlerts(Control, action="alerts"):
    choice: AlertChoice


class EndQuietHours(Control, action="no-quiet-hours"):
    pass


class Forget(Control, action="forget", gesture=Gesture.PANEL):
    pass


class ConfirmForget(Control, action="forgotten"):
    pass
