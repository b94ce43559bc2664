"""The touch board's controls in Discord."""

from bot.front.pages.control import Control, OfGame


class OpenBoard(OfGame, action="open-board"):
    pass


class SignOut(Control, action="sign-out"):
    pass
