"""The controls of a game's own messages, and those that several features show.

A feature declares its other controls in its own `controls.py`.
"""

from enum import IntEnum

from bot.front.pages.control import AtStep, Control, Gesture, OfGame


class Adjustment(IntEnum):
    """A way to move a patch over a quilt. `engine.fitting` knows each by its name."""

    LEFT = 0
    UP = 1
    DOWN = 2
    RIGHT = 3
    ROTATE = 4  # on a private panel, its value and that of FLIP number the pivot
    FLIP = 5
    NEXT = 7
    FACE = 8  # its value is the number of an orientation
    SPOT = 9  # its value is the squares to cover
    AIM = 10  # asks for an orientation, a column and a row
    COLUMN = 11
    ROW = 12
    ARROWS = 13  # stops asking
    OPENING_AIM = 14  # as AIM, FACE and COLUMN, for a player who has not seen the arrows
    OPENING_FACE = 15
    OPENING_COLUMN = 16

    @property
    def word(self) -> str:
        return self.name.lower()


class AsideView(IntEnum):
    """The private views that a preview has no room for as buttons."""

    TRY = 0
    LOG = 1
    MORE = 2


class Accept(OfGame, action="accept"):
    pass


class Decline(OfGame, action="decline"):
    pass


class Withdraw(OfGame, action="withdraw"):
    pass


class Rematch(OfGame, action="rematch", gesture=Gesture.NEW_GAME):
    pass


class RematchAtLevel(OfGame, action="rematch-level", gesture=Gesture.NEW_GAME):
    level: int


class NextGame(OfGame, action="next-game"):
    """Its game is the one that is left."""


class Buy(AtStep, action="buy"):
    slot: int


class Fit(AtStep, action="fit"):
    patch: int
    how: Adjustment
    value: int


class Sew(AtStep, action="sew", gesture=Gesture.SEW):
    patch: int
    ghost: int


class Back(AtStep, action="back"):
    pass


class Pass(AtStep, action="pass", gesture=Gesture.PASS):
    pass


class Repost(OfGame, action="board"):
    pass


class ShowUp(OfGame, action="here"):
    pass


class Aside(OfGame, action="aside"):
    view: AsideView


class Refresh(AtStep, action="refresh"):
    pass


class Undo(AtStep, action="undo", gesture=Gesture.UNDO):
    pass


class Answer(AtStep):
    """To the opponent's request."""

    allow: bool


class AnswerUndo(Answer, action="undo-answer"):
    pass


class Abort(OfGame, action="abort"):
    pass


class AnswerAbort(Answer, action="abort-answer"):
    pass


class Pause(OfGame, action="pause"):
    resume: bool


class AnswerPause(Answer, action="pause-answer"):
    pass


class AnswerResume(Answer, action="resume-answer"):
    pass


class AnswerLate(AtStep, action="late"):
    claim: bool  # or else give more time


class More(OfGame, action="more"):
    pass


class Close(Control, action="close"):
    pass


class ShowHint(OfGame, action="hint"):
    pass


class Try(OfGame, action="try"):
    unused: int = 0


class Log(OfGame, action="log"):
    page: int  # from 1; 0 for the last


class Export(OfGame, action="export"):
    pass


class Replay(OfGame, action="replay"):
    button: int  # keeps the ids apart when two buttons lead to the same move
    moves: int


class ShowReview(OfGame, action="review"):
    pass


class ShowSettings(Control, action="settings"):
    pass


class Dismiss(Control, action="dismiss"):
    pass


class Help(Control, action="help"):
    pass


class ShowHome(Control, action="home"):
    pass


class Learn(Control, action="learn"):
    """It opens the tutorial."""


class FirstShortGame(Control, action="solo-express", gesture=Gesture.NEW_GAME):
    pass


class FirstSoloGame(Control, action="solo", gesture=Gesture.NEW_GAME):
    """It starts at once, at the easiest level, with the person to move."""


class PlayFriend(Control, action="friend"):
    pass


class SetUp(Control, action="set-up"):
    pass


class ListEvents(Control, action="events"):
    """For organisers, who can make a new one there too."""
