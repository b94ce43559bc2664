"""The wording of hints and reviews, for advice that the test chooses."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from bot.features.coach import words as coaching
from bot.features.coach.pages import review
from bot.features.coach.pages.hint import hint_page
from bot.features.coach.rules import Review, ReviewedGame
from bot.features.ratings.pages import losses_over_time
from bot.features.ratings.rules.standings import Losses
from bot.game.words.text_mode import text_mode
from engine.moves import Pass
from engine.reasons import FORECASTS, MERITS, Cause, Reason
from engine.search.answers import Assessment, Explanation, Hint
from locales import Voice, speaking
from locales.languages import codes, nearest
from tests.support.pages import words
from tests.support.positions import buy, opening


async def test_a_hint_has_one_figure_and_a_reason_or_says_that_it_is_close(room):
    await room.start_at(opening(3, 1, 2, 4, 5))
    game, rival = await room.game(), buy(1, "a1 b1")
    clear = Hint(Pass(), rival, 3.4, Explanation((Reason(Cause.DENIES, 5),)))
    assert (
        "**Pass.**\nIt is 3 points better than patch 2. I expect it to keep patch 5, a good buy, "
        "from the opponent.\n-# Patch 5 is in the bottom row."
    ) in words(hint_page(game, clear))
    assert "It is a close call with patch 2." in words(hint_page(game, Hint(Pass(), rival)))


async def test_what_a_hint_says_can_be_typed_as_it_stands(room):
    await room.start_at(opening(3, 1))
    upright = buy(3, "b1 b2 b3")
    told = words(hint_page(await room.game(), Hint(upright, Pass(), 2)))
    slot, squares = re.search(r"Buy patch (\d) and sew it on ([^.]+)", told).groups()
    await room.slash(room.ann, "buy", patch=int(slot))
    await room.slash(room.ann, "place", at=squares)
    assert (await room.game()).history.record.moves[0] == upright


@pytest.mark.parametrize("code", codes())
def test_no_reason_has_a_figure_and_each_has_a_sentence_of_its_own(code):
    position = opening(3, 1).deal.start()
    with speaking(Voice(nearest(code))):
        told = [coaching.reasons(position, [Reason(cause, 1)]) for cause in Cause]
        pairs = combinations(map(Reason, MERITS.values()), 2)
        told += [coaching.reasons(position, pair) for pair in (*pairs, ())]
    assert len({*told}) == len(told)
    # The patch that is meant is the second, and the tile has its name.
    assert {n for each in told for n in re.findall(r"\d+", each.replace("7×7", ""))} == {"2"}


@pytest.mark.parametrize("cause", Cause)
def test_a_forecast_is_called_one_and_a_fact_is_not(cause):
    told = coaching.reasons(opening(3, 1).deal.start(), [Reason(cause, 1)])
    assert ("I expect" in told) == (cause in FORECASTS)


@pytest.mark.parametrize(
    ("best", "placing", "in_words", "played", "better"),
    [
        (Pass(), 0, False, "**Patch 1 loses 6 points.**", "**Passing is better.**"),
        (buy(1, "a1 b1"), 2, False, "**Patch 1 loses 6 points.**", "**Patch 2 is better.**"),
        (buy(3, "b1 b2 b3"), 6.2, False, "**This place loses 6 points.**", "Another place"),
        (buy(3, "b1 b2 b3"), 6.2, True, "patch 1 on a2 b2 c2", "patch 1 on b1 b2 b3"),
    ],
)
async def test_a_mistake_is_told_with_one_figure(room, best, placing, in_words, played, better):
    await room.start_at(replace(opening(3, 1), moves=(buy(3, "a2 b2 c2"),)))
    found = Review(ReviewedGame.of_game(await room.game()), [Assessment(best, 2, 6.2, placing)])
    with text_mode(in_words):
        first, second = words(review.move(found, 0, room.ann.id)).split("✅")
    assert played in first and better in second and (first + second).count(" points") == 1


def test_the_parts_in_the_stats_add_up_after_rounding():
    [line] = losses_over_time("express", [Losses(100, 126, 16)])
    assert "**1.4** a decision in 1 reviewed game; 1.2 in choosing, 0.2 in placing" in line


def test_stats_weigh_games_by_their_decisions_and_show_the_trend():
    newest_first = [Losses(10, 4, 1), Losses(20, 30, 10), Losses(10, 20, 5)]
    assert losses_over_time("express", newest_first) == [
        "Express: **1.8** a decision in 3 reviewed games; 1.4 in choosing, 0.4 in placing",
        "-# Trend: 2.2 ↘ **0.5** in the latest game",
    ]
