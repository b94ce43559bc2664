import re

import pytest

from bot.game.model.pace import DAY, HOUR
from tests.support.positions import opening
from tests.support.room import buttons, said, text


def seconds_left(room):
    return int(re.search(r"<t:(\d+):R>", text(room.table))[1]) - room.env.now().timestamp()


@pytest.mark.parametrize(
    ("clock", "length"), [("2m", 120), ("10m", 600), ("24h", DAY), ("3d", 3 * DAY)]
)
@pytest.mark.usefixtures("few_heartbeats")
async def test_a_reminder_comes_first_and_then_the_opponent_may_claim(room, clock, length):
    await room.start_at(opening(2), clock=clock)
    assert seconds_left(room) == pytest.approx(length, abs=1)
    await room.env.advance_time(length - 5)
    assert "your time runs out" in room.pings[0].content and room.pinged()[-1] == [room.ann.id]
    assert "Claim win" not in buttons(room.table)
    await room.env.advance_time(10)
    assert "your time is up" in room.pings[0].content and len(room.posts()) == 2
    assert "to decide" in said(await room.click(room.ann, "Claim win"))
    assert "not a player" in said(await room.click(room.cat, "Claim win"))
    await room.restart()
    await room.click(room.bob, "Claim win")
    [final] = room.posts()
    assert "bob wins" in text(final) and "ran out of time" in text(final)


@pytest.mark.parametrize(("passes", "rated"), [(0, False), (1, False), (2, True)])
async def test_a_win_on_time_is_rated_only_if_the_late_player_ever_moved(room, passes, rated):
    await room.start_at(opening(2), clock="2m")
    for _ in range(passes):
        await room.slash(await room.mover(), "pass")
    await room.env.advance_time(121)
    await room.click(await room.waiter(), "Claim win")
    assert "wins" in text(room.table) and ("rating 1500" in text(room.table)) == rated


async def test_until_the_claim_the_late_player_may_still_move(room):
    await room.start_at(opening(2), clock="2m")
    await room.env.advance_time(300)
    claim = buttons(room.table)["Claim win"]["custom_id"]
    await room.slash(room.ann, "pass")
    assert "Nobody is out of time" in said(await room.send_control(room.bob, claim))
    assert (await room.game()).live and seconds_left(room) == pytest.approx(120, abs=1)


async def test_more_time_is_a_whole_new_turn(room):
    await room.start_at(opening(2), clock="10m")
    await room.env.advance_time(700)
    await room.click(room.bob, "Give more time")
    assert seconds_left(room) == pytest.approx(600, abs=1) and "Claim win" not in buttons(
        room.table
    )


async def test_previewing_does_not_stop_the_clock(room):
    await room.start_at(opening(2), clock="2m")
    await room.env.advance_time(100)
    await room.open_preview()
    assert seconds_left(room) == pytest.approx(20, abs=1)


async def test_time_that_the_bot_was_down_is_not_charged(room):
    await room.start_at(opening(2), clock="10m")
    await room.env.advance_time(200)
    await room.restart(down_for=5 * HOUR)
    # The kill came between two beats, and the doubt goes to the player.
    assert 399 <= seconds_left(room) <= 403
    await room.env.advance_time(395)
    assert "Claim win" not in buttons(room.table)
    await room.env.advance_time(30)
    assert "Claim win" in buttons(room.table)


async def test_time_without_a_connection_to_discord_is_not_charged(room):
    await room.start_at(opening(2), clock="2m")
    await room.env.advance_time(20)
    with room.env.time_context():
        await room.env.bot.on_disconnect()
    await room.env.advance_time(80)
    with room.env.time_context():
        await room.env.bot.on_resumed()
    await room.env.advance_time(1)
    assert seconds_left(room) == pytest.approx(99, abs=2)


@pytest.mark.parametrize(
    ("clock", "warned", "closed"), [("none", 7 * DAY, 9 * DAY), ("2m", HOUR, 2 * HOUR)]
)
@pytest.mark.usefixtures("few_heartbeats")
async def test_an_abandoned_game_frees_its_channel_after_a_warning(room, clock, warned, closed):
    await room.start_at(opening(2), clock=clock)
    await room.env.advance_time(warned + 5)
    assert "the game ends" in room.pings[0].content and (await room.game()).live
    await room.env.advance_time(closed - warned)
    assert "abandoned" in text(room.table) and len(room.posts()) == 1
    await room.start()
    assert (await room.game()).live


async def test_a_warning_stands_for_as_long_as_it_is_true(room):
    await room.start_at(opening(2), clock="2m")
    for who in (room.ann, room.bob):
        await room.slash(who, "pass")
    for seconds, words in ((100, "your time runs out"), (25, "you can claim the win")):
        await room.env.advance_time(seconds)
        [warning] = (ping for ping in room.pings if words in ping.content)
        await room.open_preview()
        await room.click(room.ann, "Back")
        await room.more(room.bob if seconds == 100 else room.ann, "Abort")
        await room.click(room.ann if seconds == 100 else room.bob, "Refuse")
        assert room.pings == [warning]
    await room.slash(room.ann, "pass")
    assert not any("time" in ping.content for ping in room.pings)


async def test_a_rematch_after_a_win_claimed_from_a_no_show_has_the_first_games_terms(room):
    await room.start_at(opening(2), clock="2m")
    await room.env.advance_time(121)
    await room.click(room.bob, "Claim win")
    assert "Classic · unrated" in text(room.table)
    await room.click(room.bob, "Rematch")
    assert "Classic · rated · 2 minutes" in text(room.table)
