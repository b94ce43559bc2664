"""The lesson, and what leads on from it: the profile, Practise and Share."""

import re
from dataclasses import replace

import pytest

from bot.features.coach import lesson_words, words
from bot.features.coach.controls import Audience, ShareReview
from bot.features.coach.rules import Lesson, Puzzle, Review, Trend
from bot.game.model.pace import DAY, MINUTE
from engine.habits import Habit
from engine.ledger import Part
from engine.moves import Buy, Pass
from engine.reasons import Cause, Reason
from engine.search.answers import Assessment, Explanation
from locales import Voice, speaking
from locales.languages import nearest
from tests.support.idle_games import GAME, idle_game, review_of
from tests.support.phone import SCREEN, phone
from tests.support.positions import random_game
from tests.support.room import answer, buttons, said, text

END = random_game("classic", 1).positions()[-1]


async def reviewed(room, game=GAME):
    await room.start_at(game)
    return answer(await room.click(room.ann, "Review"))


async def test_a_review_opens_with_parts_that_add_up_and_the_habit_that_cost_most(room):
    lesson = await reviewed(room)
    end = GAME.positions()[-1]
    margin = end.score(0) - end.score(1)
    assert f"**You lost by {-margin} points.** Above all, you" in text(lesson)
    parts = re.findall(r"\xa0([+−]?\d+)", text(lesson))
    assert len(parts) == 4 and sum(int(each.replace("−", "-")) for each in parts) == margin
    assert "**Your costliest habit: passing too much.**" in text(lesson)
    move = int(re.search(r"Move (\d+) shows it best", text(lesson))[1])
    assert GAME.moves[move - 1] == Pass() and "Analyse" not in buttons(lesson)
    page = text(await room.press(room.ann, "See why", lesson))
    assert f"**Move {move} of" in page and "**Passing loses" in page
    assert f"**You won by {-margin} points.**" in said(await room.click(room.bob, "Review"))
    others = said(await room.click(room.cat, "Review"))
    assert f"bob won by {-margin} points" in others and "ann: **passing too much**" in others


async def test_a_move_is_praised_only_if_a_more_tempting_one_was_clearly_worse(room):
    lesson = await reviewed(room, idle_game(4, variant="classic"))
    move = int(re.search(r"Move (\d+) was your best", text(lesson))[1])
    found = (await review_of(room)).assessments[move - 1]
    assert not found.loss and found.lead >= 3 and found.lure != found.best
    page = text(await room.press(room.ann, "Best move", lesson))
    assert "Well found" in page and f"It is {round(found.lead)} points better than" in page


@pytest.mark.parametrize(
    ("parts", "habit", "told"),
    [
        ((-4, -30, 3, 6, 0), None, "than your opponent. In your favour, your quilt was fuller."),
        ((-30, 9, 0, -4, 0), Habit.PRICES, "less income than your opponent's."),
        ((30, -9, 0, -4, 0), None, "17 points.** Above all, your patches earned more income."),
        ((3, -3, 0, 0, 0), None, "finished first."),
    ],
)
def test_the_sentences_follow_the_parts_and_never_praise_the_bad_habit(parts, habit, told):
    lesson = Lesson(0, dict(zip(Part, parts, strict=False)), habit, None, None)
    assert lesson_words.why(lesson, END, ("A", "B"), own=True).endswith(told)


async def test_the_profile_names_a_habit_that_recurs_to_its_owner_alone(room):
    await reviewed(room, idle_game(3, 1))
    assert "A habit recurs" not in await room.stats(room.ann)
    await reviewed(room)
    found = re.search(
        r"\*\*passing too much\*\*, in 2 of your last 2 .*\n\*\*It is improving.* (\d+) → (\d+)",
        await room.stats(room.ann),
    )
    assert int(found[1]) > int(found[2]) > 0
    assert "A habit recurs" not in await room.stats(room.bob, player=room.ann)


@pytest.mark.parametrize(("now", "told"), [(9.6, "stays the same"), (14, "getting worse")])
def test_a_habit_that_is_not_improving_is_not_said_to(now, told):
    assert told in lesson_words.recurring(Trend(Habit.TIME, 3, 6, 10.4, now))


@pytest.mark.parametrize(
    ("best", "placing", "told"),
    [
        (Buy(1, 6), 9.5, "wrong place"),
        (Buy(2, 67), 5.5, "wrong patch"),
        (Pass(), 5.5, "should have passed"),
    ],
)
def test_a_mistake_is_called_after_its_better_move_even_if_its_place_cost_more(best, placing, told):
    assert words.kind(Buy(1, 3), Assessment(best, 0, 9.5, placing)) == told


def test_a_failed_puzzle_comes_back_sooner_and_a_solved_one_ever_later():
    new = Puzzle(1, 1, 0, None)
    assert new.answered(5, rightly=True).due_at == 5 + 4 * DAY
    puzzle, waits = new.answered(0, rightly=False), []
    assert puzzle.due_at == 10 * MINUTE and puzzle.answered(MINUTE, rightly=True) == puzzle
    for _ in range(5):
        later = puzzle.answered(puzzle.due_at, rightly=True)
        waits.append((later.due_at - puzzle.due_at) / DAY)
        puzzle = later
    assert waits == [1, 4, 16, 64, 64] and puzzle.answered(0, rightly=False).streak == 0


async def test_practise_serves_my_own_mistakes_and_those_that_i_failed_first(room):
    def posed(page):
        return tuple(map(int, re.search(r"Game (\d+), move (\d+)", text(page)).groups()))

    async def practise():
        return answer(await room.send_control(room.ann, "pw:practise"))

    assert "no mistakes to practise yet" in text(await practise())
    await room.start_at(GAME)
    page = await practise()  # which reviews the game
    review = await review_of(room)
    own = [index + 1 for index in review.puzzles(0)]
    assert len(own) > 2 and posed(page) == (1, own[0])
    assert "That loses" in text(await room.press(room.ann, "Pass.*", page))
    for move in own[1:]:
        assert posed(await room.press(room.ann, "Next puzzle", page)) == (1, move)
        best, position = review.assessments[move - 1].best, GAME.positions()[move - 1]
        if best != Pass():
            await room.press(room.ann, f"Buy {position.circle.index(best.patch) + 1}", page)
            await room.pick_spot(room.ann, position.variant.patch(best.patch), best.squares, page)
        assert "Good move" in text(await room.press(room.ann, "Sew|Pass.*", page))
    assert "practised all that is due" in text(await room.press(room.ann, "Next puzzle", page))
    await room.env.advance_time(30)
    await reviewed(room, idle_game(3))
    assert posed(await practise())[0] == 2
    await room.restart(down_for=11 * MINUTE)
    assert posed(await practise()) == (1, own[0])
    await room.press(room.ann, "Yes.*", answer(await room.slash(room.ann, "patchwork forget-me")))
    assert "no mistakes to practise yet" in text(await practise())


async def test_a_review_is_shared_once_with_the_channel_and_once_with_the_opponent(room):
    panel = await room.press(room.ann, "Share", await reviewed(room))
    await room.click(room.ann, "In this channel", panel)
    post = room.posts()[-1]
    assert "ann shares a review" in text(post) and "ann: **passing too much**" in text(post)
    assert "You " not in text(post) and post.attachments
    assert "bob won by" in said(await room.click(room.cat, "Review", post))
    assert "direct message" in said(await room.click(room.ann, "With my opponent", panel))
    [letter] = room.bob.user.dm_channel.history()
    assert "ann: **passing too much**" in text(letter)
    assert "You won by" in said(await room.click(room.bob.user, "Review", letter))
    await room.env.advance_time(5)
    for audience in (Audience.CHANNEL, Audience.OPPONENT):
        control = str(ShareReview(1, audience))
        assert "already" in said(await room.send_control(room.ann, control))
        assert "shares" not in said(await room.send_control(room.cat, control))
    assert len(room.posts()) == 2 and len(room.bob.user.dm_channel.history()) == 1


async def test_nothing_is_sent_to_an_opponent_who_wants_no_direct_messages(room):
    await room.slash(room.bob, "patchwork settings", direct_alerts="never")
    panel = await room.press(room.ann, "Share", await reviewed(room))
    assert "can't send your opponent" in said(await room.click(room.ann, "With my opponent", panel))
    assert not room.bob.user.dm_channel.history()


@pytest.mark.slow
async def test_each_page_of_a_review_fits_a_phone(room, monkeypatch):
    room.ann, room.bob = (room.member(f"Maximiliane Quiltmann {number}") for number in (1, 2))
    game = idle_game(4, variant="classic")
    await room.start_at(game, clock="15m+20s")
    await room.click(room.ann, "Review")
    review = await review_of(room)
    monkeypatch.setattr(room.app, "site", object())  # for Analyse
    mistake = review.mistakes(0)[-1]
    coming = game.positions()[mistake].circle[5]
    monkeypatch.setattr(
        Review, "as_taught", lambda *given: replace(given[-1], why=Explanation((longest,)))
    )
    heights = {}
    async with phone(room) as screen:
        for language in ("de", "fr"):
            await room.services.members.prefer(room.ann.id, language=language)
            with speaking(Voice(nearest(language))):
                reasons = (Reason(cause, coming) for cause in Cause)
                longest = max(reasons, key=lambda r: len(words.reasons(END, [r], by_id=True)))
            for page in ("summary:0:1", "details:0:1", f"move:0:1:0:{mistake + 1:x}"):
                shown = answer(await room.send_control(room.ann, f"pw:review-{page}"))
                heights[language, page] = await screen.height(room.ann, shown)
    assert min(heights.values()) > 400 and max(heights.values()) <= SCREEN, heights
