"""The queue's page, and its part in Home."""

import pytest

from bot.features.queue.feature import QueueFeature
from bot.features.queue.service import Queue
from bot.front.pages.listings import HomeParts, Visitor
from bot.game.model.intent import Intent
from bot.game.model.pace import Pace
from tests.support.phone import SCREEN, phone
from tests.support.room import answer, buttons, text

EXPRESS_FIVE_DAYS = "pw:queue:1:3"


async def page(room, who):
    return answer(await room.send_control(who, "pw:show-queue"))


async def wait_for_express(room, who):
    """As someone does whose place was stored when there were twelve choices."""
    with room.env._bot_scope():
        intent = Intent(who.id, None, who.id)
        channel = await room.app.platform.direct_messages.channel_of(who.id)
        await room.services.of(Queue).join(intent, "express", Pace.FIVE_DAYS, channel, 1)


async def terms_of_the_game(room):
    game = (await room.services.games.load(1)).game
    return game.position.variant.name, game.terms.pace


@pytest.mark.parametrize(("choice", "pace"), [("Quick", Pace.RAPID), ("Slow", Pace.ONE_DAY)])
async def test_two_choices_say_how_many_wait_and_pair_them(room, choice, pace):
    first = await page(room, room.ann)
    assert list(buttons(first)) == ["Quick", "Slow", "Home"] and text(first).count("0 waiting") == 2
    await room.click(room.ann, choice, first)
    own = await page(room, room.ann)
    assert text(own).count("0 waiting") == 2 and "You are in the queue" in text(own)
    assert choice not in buttons(own) and "Leave the queue" in buttons(own)
    second = await page(room, room.bob)
    assert f"**{choice}** · 1 waiting" in text(second)
    assert "You have an opponent" in text(await room.press(room.bob, choice, second))
    assert await terms_of_the_game(room) == ("classic", pace)


async def test_an_old_place_is_offered_on_its_own_terms_until_it_is_taken(room):
    await wait_for_express(room, room.ann)
    shown = await page(room, room.bob)
    assert "**Slow** · 1 waiting\n-# Over days · Express · 5 days" in text(shown)
    await room.click(room.bob, "Slow", shown)
    assert await terms_of_the_game(room) == ("express", Pace.FIVE_DAYS)
    assert "Express" not in text(await page(room, room.cat))


async def test_a_control_for_a_game_that_nobody_waits_for_shows_the_choices(room):
    shown = answer(await room.send_control(room.ann, EXPRESS_FIVE_DAYS))
    assert "Nobody waits for that" in text(shown) and {"Quick", "Slow"} < {*buttons(shown)}
    assert await room.services.of(Queue).lengths() == {}


async def test_home_offers_the_queue_and_the_way_out_of_it_unless_it_is_off(room):
    async def offered():
        home = HomeParts()
        visitor = Visitor(room.ann.id, None, False, ())
        await room.app.feature(QueueFeature).add_to_home(home, visitor)
        return [each["label"] for each in (*home.ways_to_play, *(at.control for at in home.today))]

    assert await offered() == ["Queue"]
    await room.click(room.ann, "Slow", await page(room, room.ann))
    assert await offered() == ["🔎 In the queue"]
    left = await room.press(room.ann, "Leave the queue", await page(room, room.ann))
    assert "You have left" in text(left) and list(buttons(left)) == ["Home"]
    assert await offered() == ["Queue"]
    room.services.of(Queue).enabled = False
    assert await offered() == []


async def fullest_page(room, language):
    """Of someone who waits for other terms than those on offer, and avoids an opponent."""
    for who in (room.ann, room.bob):
        await room.click(who, "Quick", await page(room, who))
    await room.send_control(room.ann, "pw:avoid:1")
    await wait_for_express(room, room.ann)
    await room.services.members.prefer(room.ann.id, language=language)
    return answer(await room.send_control(room.ann, EXPRESS_FIVE_DAYS))


async def test_avoid_nobody_is_on_the_page(room):
    shown = await fullest_page(room, "en-US")
    assert "You avoid 1 player" in text(shown)
    assert "avoid" not in text(await room.press(room.ann, "Avoid nobody", shown))


@pytest.mark.slow
async def test_the_fullest_page_fits_a_phone(room):
    shown = await fullest_page(room, "de")
    async with phone(room) as screen:
        assert await screen.height(room.ann, shown) <= SCREEN
