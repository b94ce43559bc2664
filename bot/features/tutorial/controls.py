"""The controls of the help and of the tutorial."""

from enum import IntEnum

from bot.front.pages.control import Control, Gesture
from bot.front.pages.controls import Adjustment


class Topic(IntEnum):
    RULES = 0
    SCORING = 1
    PICTURE = 2
    OFFER = 3
    CONTROLS = 4
    TYPING = 5
    COMMANDS = 6
    VARIANTS = 7


class ShowTopic(Control, action="help-topic"):
    topic: Topic


class Lesson(IntEnum):
    BUY = 1
    SEW = 2
    TIME = 3
    APART = 4
    SAME_SPACE = 5
    PAYDAY = 6
    LEATHER = 7
    LAST_MOVE = 8
    TILE = 9
    SCORE = 10


class Progress(Control):
    """All that the tutorial knows of a learner, so that it stores nothing."""

    lesson: Lesson
    first: int = 0  # the squares of their first patch
    second: int = 0
    slot: int = 0  # in the offer, of the patch that they last chose
    ghost: int = 0  # of the patch in hand, and at the end of the last one sewn


class OpenLesson(Progress, action="teach", gesture=Gesture.PANEL):
    pass


class LessonFit(Progress, action="teach-fit"):
    how: Adjustment = Adjustment.ARROWS
    value: int = 0
