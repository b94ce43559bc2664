"""The controls of the admins' pages."""

from enum import IntEnum

from bot.front.pages.control import Control, OfGame


class Group(IntEnum):
    """The settings that share a form."""

    GAMES = 0
    CHANNELS = 1
    PEOPLE = 2
    LOOK = 3


class Destination(IntEnum):
    FAULTS = 0
    GAMES = 1
    CHANGES = 2
    RESET_SETTINGS = 3
    RESET_RATINGS = 4
    EVENTS = 5


class ResetChoice(IntEnum):
    SETTINGS = 0
    RATINGS = 1


class ManageServer(Control, action="admin"):
    pass


class EditSettings(Control, action="admin-edit"):
    group: Group


class SaveSettings(Control, action="admin-save"):
    group: Group
    seen: int  # the fingerprint of what the form showed


class ShowFaults(Control, action="admin-faults"):
    start: int


class GoTo(Control, action="admin-go"):
    where: Destination


class AdminGames(Control, action="admin-games"):
    start: int


class AskToEnd(OfGame, action="admin-ask-end"):
    pass


class ConfirmEnd(OfGame, action="admin-end"):
    pass


class ConfirmReset(Control, action="reset"):
    what: ResetChoice
