"""The tallest pages fit a phone's screen, each in the language in which it is tallest."""

import pytest

from bot.features.tutorial.controls import Lesson, OpenLesson, ShowTopic, Topic
from tests.support.phone import SCREEN, phone
from tests.support.room import answer

TALLEST = {
    "ja": OpenLesson(Lesson.SAME_SPACE),
    "fr": OpenLesson(Lesson.LEATHER),
    "de": ShowTopic(Topic.PICTURE),
}


@pytest.mark.slow
async def test_the_tallest_pages_fit_one_screen(room, discord_in):
    async with phone(room) as screen:
        for code, control in TALLEST.items():
            discord_in(code, room.ann)
            page = answer(await room.send_control(room.ann, str(control)))
            assert 400 < await screen.height(room.ann, page) <= SCREEN, code
