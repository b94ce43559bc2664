"""What each lesson says, with its picture and in text mode."""

import pytest

from bot.features.tutorial.controls import Lesson, OpenLesson
from bot.features.tutorial.pages.layout import Layout
from bot.features.tutorial.pages.lessons import lesson_page
from bot.game.words.text_mode import text_mode
from tests.support.pages import words

# What a lesson teaches, and what shows it: in the picture's alt text, or else on the page.
TAUGHT = {
    Lesson.BUY: ("You have 5, and patch 3 costs 4. Tap **Buy 3**", "cost 4, time 2, income 1"),
    Lesson.SEW: ("by its **pin**", "pinned at c1"),
    Lesson.TIME: ("You went 2 spaces. Blue bought too, and went 3", "Orange is on space 2"),
    Lesson.APART: ("need not touch", "held over f1 g1 g2"),
    Lesson.SAME_SPACE: ("The token **on top** moves", "Both are on space 3, Orange on top"),
    Lesson.PAYDAY: ("each button on your quilt pays you 1", "Leather on 7"),
    Lesson.LEATHER: ("**Express**, the short game", "held over d1"),
    Lesson.LAST_MOVE: ("**7×7** block wins 7 points", "4 squares short of the 7×7"),
    Lesson.TILE: ("That's the one!", "held over c5 d5 c6 d6"),
    Lesson.SCORE: ("The higher score wins", "18"),
}


def page(lesson):
    return lesson_page(Layout(OpenLesson(lesson, slot=1), "linen"))


@pytest.mark.parametrize("lesson", Lesson)
def test_a_lesson_shows_what_it_teaches(lesson):
    taught, shown = TAUGHT[lesson]
    [picture] = page(lesson).body().files
    assert taught in words(page(lesson))
    assert shown in picture.alt


@pytest.mark.parametrize("lesson", Lesson)
def test_text_mode_says_what_the_picture_would_show(lesson):
    with text_mode(True):
        told = words(page(lesson))
    assert all(each in told for each in TAUGHT[lesson])
