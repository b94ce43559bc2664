"""The controls of the private views of a game."""

from bot.front.pages.control import Gesture, OfGame


class Resign(OfGame, action="resign", gesture=Gesture.PANEL):
    pass


class ConfirmResign(OfGame, action="resigned"):
    pass


class ShowCircle(OfGame, action="circle"):
    pass
