"""In text mode, no screen needs its picture."""

import re

import pytest

from bot.features.coach.pages import review
from bot.features.coach.pages.hint import hint_page
from bot.features.coach.rules import Review, ReviewedGame
from bot.features.coach.service.reviews import Reviews
from bot.features.tutorial.controls import Lesson, OpenLesson
from bot.features.tutorial.pages.layout import Layout
from bot.features.tutorial.pages.lessons import lesson_page
from bot.game.words.text_mode import text_mode
from engine.moves import Pass
from engine.reasons import Cause, Reason
from engine.search.answers import Assessment, Explanation, Hint, Option
from tests.support.pages import words
from tests.support.planning_room import board, lay
from tests.support.positions import buy, opening
from tests.support.ratings_room import resigns
from tests.support.room import answer, menus, said, text

OPENING = opening(2, 1, 6, 3, 4, 5, 7, 8, 9)
OF_THE_PICTURE = re.compile(
    r"(?i)\b(picture|dots?|green|red|brown|hourglass|ribbon|thin line|star|on the left|"
    r"small (ones|patches)|blue token|below it|(over|under) (the|your|each))\b|🔄|↔️"
)


def check(words):
    """Nothing points at the picture, and every patch that has a number is described."""
    assert not OF_THE_PICTURE.search(words), words
    described = re.findall(r"(?m)^(?:Offer |Patch )?(\d+)[.:] .*shaped", words)
    assert set(re.findall(r"(?i)\bpatch (\d+)", words)) <= set(described), words


@pytest.fixture
async def room(room):
    await room.slash(room.ann, "patchwork settings", text_mode=True)
    return room


async def test_a_keypad_names_the_columns_and_rows_that_the_pin_can_take(room):
    await room.start_at(OPENING, suggestions=False)
    for label, question in (
        ("Buy 1", "Which way round?"),
        ("1: .*", "Which column? The pin can go in a, b, c, d, e, f, g or h."),
        ("c", "Which row? In column c, the pin can go in 1, 2, 3, 4, 5, 6, 7 or 8."),
    ):
        await room.click(room.ann, label)
        assert question in text(room.table)
        check(text(room.table))


async def test_a_keypad_names_no_control_that_it_lacks(room):
    await room.start_at(OPENING)
    panel = await board(room, room.ann)
    await lay(room, room.ann, panel, 1)
    for label in ("2", "Left", "Up", "Left", "Pick spot"):
        await room.click(room.ann, label, panel)
    assert "Already covered" in text(panel)
    assert "Next fit" not in text(panel)


@pytest.mark.parametrize("place", [1, 5, 8])
async def test_a_hint_and_a_review_describe_each_patch_that_they_name(room, place):
    await room.start_at(OPENING)
    why = Explanation((Reason(Cause.DENIES, OPENING.deal.circle[place - 1]),))
    played = buy(1, "a1 b1")
    game = await room.game()
    with text_mode(True):
        hint = words(hint_page(game, Hint(Pass(), played, 3, why)))
    assert "better than patch 2" in hint and "Patch 2: " in hint
    await room.type_move(played)
    found = Review(ReviewedGame.of_game(await room.game()), [Assessment(Pass(), 0, 6, why=why)])
    with text_mode(True):
        mistake = words(review.move(found, 0, room.ann.id))
    for page in (hint, mistake):
        assert f"keep patch {place}" in page
        check(page)


async def test_a_reviews_summary_tells_what_its_chart_shows(room):
    await room.start_at(OPENING)
    await room.type_move(Pass())
    await room.more(room.ann, "Abort")
    options = Option(buy(1, "a1 b1"), 2), Option(Pass(), -4)
    lost = Assessment(*options[0], 6, options=options)
    found = Review(ReviewedGame.of_game(await room.game()), [lost])
    with room.env._bot_scope():
        await room.services.of(Reviews).save(found)
    lesson = answer(await room.slash(room.ann, "patchwork review"))
    assert "Same income\xa00 · Same prices\xa00" in text(lesson)
    assert "Move 1, by Orange, took it" in text(await room.press(room.ann, "All mistakes", lesson))


async def test_the_planning_board_describes_its_patches_and_the_squares_that_they_leave(room):
    await room.start_at(OPENING)
    panel = await board(room, room.ann)
    await lay(room, room.ann, panel, 1)
    await room.click(room.ann, "Later", panel)
    await lay(room, room.ann, panel, 9)
    check(text(panel))
    assert "5 buttons" in text(panel)
    await room.click(room.ann, "Clear", panel)
    await lay(room, room.ann, panel, 1)
    assert "With your plan: Free squares: row 1: c to i; row 2: b to i;" in text(panel)


async def test_the_logs_menu_names_every_square_of_a_patch(room):
    await room.start_at(OPENING)
    await room.type_move(buy(1, "a1 b1"))
    log = answer(await room.click(room.ann, "Log"))
    assert menus(log)[0]["options"][1]["description"].endswith("a1 b1")


@pytest.mark.parametrize("lesson", Lesson)
def test_the_tutorial_teaches_without_its_pictures(lesson):
    with text_mode(True):
        check(words(lesson_page(Layout(OpenLesson(lesson, slot=1), "linen"))))


async def test_the_stats_tell_what_their_chart_shows(room):
    await resigns(room, room.ann, room.bob)
    stats = await room.stats(room.ann)
    assert "from 1500 to 1421" in stats
    check(stats)


async def test_the_circle_is_a_list(room):
    await room.start("express")
    check(said(await room.more(room.ann, "Circle")))
