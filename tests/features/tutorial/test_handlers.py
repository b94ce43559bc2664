"""The tutorial, as a learner goes through it."""

import pytest

from bot.features.tutorial.controls import Lesson, LessonFit, OpenLesson
from bot.front.pages.controls import Adjustment, Learn, PlayFriend
from engine.squares import parse, whole
from tests.support.room import alt, answer, buttons, ghost_of, said, text
from tests.support.tutorial_walk import tutorial

SHORTEST_WAY = "Buy 3", "Sew", "Buy 2", "Sew", r"Pass \+1", r"Pass \+4", "Sew", "Buy 1", "Sew"


@pytest.mark.parametrize("text_mode", [False, True])
async def test_ten_taps_lead_from_learn_to_a_game(room, text_mode):
    await room.slash(room.admin, "patchwork-admin set", variant="express")
    await room.slash(room.ann, "patchwork settings", text_mode=text_mode)
    panel = answer(await room.send_control(room.ann, str(Learn())))
    for label in SHORTEST_WAY:
        assert len(panel.attachments) == (0 if text_mode else 1)
        await room.click(room.ann, label, panel)
    assert "You win!" in text(panel)
    assert buttons(panel)["Play a friend"]["custom_id"] == str(PlayFriend())
    assert room.posts() == []

    await room.click(room.ann, "Play the computer", panel)
    game = await room.game()
    assert "Level 1" in text(room.table)
    assert game.mover == room.ann.id
    assert game.position.variant.name == "express"


async def test_its_end_offers_the_short_game_on_which_it_taught(room):
    await room.click(room.ann, "A short game: Express", await tutorial(room, room.ann))
    assert "Express · Level 1" in text(room.table) and await room.mover() is room.ann


async def test_the_patches_stay_where_the_learner_put_them_even_over_a_restart(room):
    panel = await tutorial(room, room.ann, until=Lesson.SEW)
    for label in ("🔄", "⬇️", "➡️"):
        await room.click(room.ann, label, panel)
    first = ghost_of(panel)
    await room.restart()
    await room.click(room.ann, "Sew", panel)
    assert f"newly covered: {first}" in alt(panel)
    for label in ("Buy 2", "Next fit"):
        await room.click(room.ann, label, panel)
    second = ghost_of(panel)
    for label in ("Sew", "Pass.*", "Back"):
        await room.click(room.ann, label, panel)
    assert f"newly covered: {second}" in alt(panel)


async def test_whoever_misses_the_tile_loses_and_may_try_again(room):
    panel = await tutorial(room, room.ann, until=Lesson.LAST_MOVE)
    await room.click(room.ann, "Buy 2", panel)
    assert "can't fill the hole" in text(panel)
    await room.click(room.ann, "Sew", panel)
    assert "Blue wins" in text(panel)
    assert "Play the computer" in buttons(panel)
    for label in ("Back", "Buy 1"):
        await room.click(room.ann, label, panel)
    assert buttons(panel)["Next fit"]["disabled"]
    await room.click(room.ann, "Sew", panel)
    assert "You win!" in text(panel)


async def test_a_keypad_says_what_a_pin_is_and_names_no_control_that_it_lacks(room):
    panel = await tutorial(room, room.ann, until=Lesson.APART)
    await room.click(room.ann, "Pick spot", panel)
    assert "by its **pin**" in text(panel)
    assert "Next fit" not in text(panel)


@pytest.mark.parametrize("squares", [parse("a1 b1 a2"), whole(9)])
async def test_squares_that_cannot_be_give_way_to_the_suggestion(room, squares):
    for control in (
        OpenLesson(Lesson.PAYDAY, first=squares, second=squares),
        OpenLesson(Lesson.SCORE, slot=99, ghost=squares),
        LessonFit(Lesson.APART, ghost=squares, how=Adjustment.NEXT),
    ):
        assert f"### {control.lesson:d}/10" in said(await room.send_control(room.ann, str(control)))
