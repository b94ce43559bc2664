"""The wording of hints and reviews, for advice that the test chooses."""

from dataclasses import replace

import pytest

from bot.features.coach import words as coaching
from bot.features.coach.pages import review
from bot.features.coach.pages.hint import hint_page
from bot.features.coach.rules import Review, ReviewedGame
from bot.features.ratings.pages import losses_over_time
from bot.features.ratings.rules.standings import Losses
from bot.game.words.text_mode import text_mode
from engine.moves import Pass
from engine.reasons import Cause, Reason
from engine.search.answers import Assessment, Hint
from tests.support.pages import words
from tests.support.positions import buy, opening


async def test_a_hint_gives_its_lead_and_its_reason_or_says_that_it_is_close(room):
    await room.start_at(opening(3, 1, 2, 4, 5))
    game, rival = await room.game(), buy(1, "a1 b1")
    clear = Hint(Pass(), rival, 3.4, (Reason(Cause.DENIES, 9, patch=5),))
    assert (
        "**Pass.** It beats ❓ patch 2 at a1 by about 3 points.\nOtherwise the opponent gets "
        "patch 5 (cost 2, time 2, income 0), worth +9."
    ) in words(hint_page(game, clear))
    assert "patch 2 at a1 is about as good" in words(hint_page(game, Hint(Pass(), rival)))


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_a_sentence(cause):
    position = opening(3, 1).deal.start()
    told = coaching.reasons(position, [Reason(cause, 2, 4, patch=1, space=26)])
    assert told.endswith(".") and "{" not in told and told != coaching.reasons(position, [])


@pytest.mark.parametrize(
    ("best", "placing", "in_words", "played", "better"),
    [
        (Pass(), 0, False, "at b2.\n**Lost: 6 points · should have passed", "a pass for 1 button"),
        (buy(1, "a1 b1"), 0, False, "6 points · wrong patch", "patch 2 at a1"),
        (buy(1, "a1 b1"), 2, False, "4 for the choice, 2 for the place", "patch 2 at a1"),
        (buy(3, "b1 b2 b3"), 6.2, False, "wrong place", "the same patch, turned another way"),
        (buy(3, "b1 b2 b3"), 6.2, True, "on a2 b2 c2.", "patch 1 on b1 b2 b3"),
    ],
)
async def test_a_mistake_is_named_by_its_kind(room, best, placing, in_words, played, better):
    await room.start_at(replace(opening(3, 1), moves=(buy(3, "a2 b2 c2"),)))
    found = Review(ReviewedGame.of_game(await room.game()), [Assessment(best, 2, 6.2, placing)])
    with text_mode(in_words):
        first, second = words(review.move(found, 0, room.ann.id)).split("✅")
    assert played in first and f"Better: {better}." in second


def test_stats_weigh_games_by_their_decisions_and_show_the_trend():
    newest_first = [Losses(10, 4, 1), Losses(20, 30, 10), Losses(10, 20, 5)]
    assert losses_over_time("express", newest_first) == [
        "Express: **1.8** a decision in 3 reviewed games; 1.4 in choosing, 0.4 in placing",
        "-# Trend: 2.2 ↘ **0.5** in the latest game",
    ]
