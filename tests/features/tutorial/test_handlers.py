"""The tutorial's lessons."""

import re

import pytest

from bot.features.tutorial.controls import Lesson
from bot.features.tutorial.pages import lesson_page
from bot.front.pages.controls import Adjustment
from engine.ghost import marked
from engine.squares import parse, spell
from engine.variants import LEATHER
from tests.support.pages import words
from tests.support.room import answer, ghost_of, text


async def test_the_tutorial_is_played_to_its_end_in_private(room):
    for slot in (1, 3):
        panel = answer(await room.slash(room.ann, "patchwork tutorial"))
        for label in ("Next", f"Buy {slot}", "🔄", "Next fit"):
            await room.click(room.ann, label, panel)
        pin = spell(marked(parse(ghost_of(panel))))
        await room.restart()
        await room.click(room.ann, "Sew", panel)
        assert f"for a patch at {pin}" in text(panel)
        await room.click(room.ann, "Pass.*", panel)
        assert re.search(r"passed to space \d, for \d buttons", text(panel))
        await room.click(room.ann, "Skip.*", panel)
        await room.click(room.ann, "Sew", panel)
        assert "Not there" in text(panel)
        await room.pick_spot(room.ann, LEATHER, parse("d4"), panel)
        await room.click(room.ann, "Sew", panel)
        assert "**31 buttons**, the tile, and **14 empty squares**" in text(panel)
        await room.click(room.ann, "3", panel)
        assert "Not quite" in text(panel)
        await room.click(room.ann, "10", panel)
        assert room.posts() == []
    await room.click(room.ann, "Play the computer.*", panel)
    assert "Level 1" in text(room.table)


@pytest.mark.parametrize(("choice", "earned"), [(1, 4), (3, 3)])
def test_the_tutorials_payday_is_where_its_picture_has_it(choice, earned):
    page = lesson_page(Lesson.INCOME, choice, 0, (Adjustment.ARROWS, 0), "linen")
    assert f"for {earned + 1} buttons\nThat is {earned} for the spaces, and 1 of" in words(page)
    assert "on space 5 under the blue token. Landing on one and passing it both" in words(page)
    assert "Blue is on space 5" in page.body().files[0].alt
