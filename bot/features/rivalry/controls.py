"""The controls of a rivalry."""

from bot.front.pages.control import Control, Gesture, OfGame


class ShowRivalry(OfGame, action="rivalry"):
    pass


class ShowRival(Control, action="rival"):
    user: int


class KeepDealing(OfGame, action="keep-dealing", gesture=Gesture.PANEL):
    on: bool
