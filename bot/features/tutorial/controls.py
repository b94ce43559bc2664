"""The controls of the tutorial."""

from enum import IntEnum

from bot.front.pages.control import Control
from bot.front.pages.controls import Adjustment


class Lesson(IntEnum):
    GOAL = 0
    CHOOSE = 1
    FIT = 2
    TIME = 3
    INCOME = 4
    LEATHER = 5
    TILE = 6
    SCORE = 7


class OpenLesson(Control, action="lesson"):
    lesson: Lesson
    choice: int
    ghost: int


class LessonFit(Control, action="lesson-fit"):
    lesson: Lesson
    choice: int
    ghost: int
    how: Adjustment
    value: int
