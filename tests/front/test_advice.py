"""The wording of hints and reviews, for advice that the test chooses."""

from dataclasses import replace

import pytest

from bot.front.features.matchmaking import DEFAULT_LEVEL
from bot.front.features.solo import solo
from bot.front.layouts import advice
from bot.front.page import gist
from bot.model.review import Review
from bot.words import names
from engine.moves import Leather, Pass
from engine.search.answers import Advice, Verdict
from engine.squares import spell
from tests.positions import buy, game_where, opening


def words(page):
    return "\n".join(gist(page.body().fields))


def test_the_level_option_names_its_default():
    assert names.level(DEFAULT_LEVEL) in solo.get_parameter("level").description


async def test_a_hinted_pass_earns_one_number_that_includes_income(room):
    record, index = game_where("classic", lambda _, effect: effect.earned and effect.income)
    effect = record.positions()[index].step(Pass())[1]
    await room.start_at(record, index)
    hint = words(advice.hint(await room.game(), Advice(Pass(), 0.614, -2.2), False))
    assert f"**Pass.** It earns {effect.earned + effect.income} buttons, and " in hint
    assert "61% to win, final margin about −2." in hint


async def test_a_hint_for_leather_says_what_is_left_to_fill(room):
    record, index = game_where("classic", lambda _, effect: isinstance(effect.move, Leather))
    move, (after, effect) = record.moves[index], record.positions()[index].step(record.moves[index])
    await room.start_at(record, index)
    hint = words(advice.hint(await room.game(), Advice(move, 0.5, 0), False))
    assert (
        f"**Sew the leather at {spell(move.squares)}.** That leaves {after.empty(effect.seat)} "
        f"squares empty. The 7×7 lacks {after.bonus_gap(effect.seat)} squares."
    ) in hint


@pytest.mark.parametrize(
    ("best", "in_words", "played", "better"),
    [
        (Pass(), False, "patch 1 at b2", "a pass for 1 button"),
        (buy(3, "e5 e6 e7"), False, "patch 1 at b2", "patch 1 at e6"),
        (buy(3, "b1 b2 b3"), False, "patch 1 at b2", "the same patch, turned another way"),
        (buy(3, "b1 b2 b3"), True, "patch 1 on a2 b2 c2", "patch 1 on b1 b2 b3"),
    ],
)
async def test_a_review_says_which_side_was_played(room, best, in_words, played, better):
    await room.start_at(replace(opening(3), moves=(buy(3, "a2 b2 c2"),)))
    found = Review(await room.game(), [Verdict(0.6, best, 0.6, 0.45)])
    review = words(advice.review(found, in_words))
    assert "**Winning chances**, move by move." in review
    assert f"Played, left: {played} (45% to win)." in review
    assert f"Better, right: {better} (60% to win)." in review
