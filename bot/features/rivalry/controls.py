"""The controls of a rivalry, which any ended game between the two names."""

from bot.front.pages.control import Gesture, OfGame


class ShowRivalry(OfGame, action="rivalry"):
    pass


class KeepDealing(OfGame, action="keep-dealing", gesture=Gesture.PANEL):
    on: bool
