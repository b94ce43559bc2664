"""The daily deal as a player and an admin see it."""

import re

import pytest

from bot.game.model.days import day_of
from bot.game.model.pace import DAY, HOUR
from tests.support.daily_room import clock, next_day, opened, tap
from tests.support.room import alt, answer, buttons, said, text

pytestmark = pytest.mark.usefixtures("few_heartbeats")


@pytest.fixture
async def room(empty_room):
    await next_day(empty_room, 1)
    return empty_room


@pytest.mark.slow
async def test_everyone_gets_the_same_game_in_private_and_a_rank(room):
    first, second, third = [await opened(room, who) for who in (room.ann, room.bob, room.cat)]
    assert alt(first) == alt(second) and "no hints or takebacks" in text(first)
    assert not {"Hint", "Undo"} & {*buttons(first)}
    await tap(room, room.ann, first)
    assert "Rank **1** of 1" in text(first) and "Streak: 1 day" in text(first)
    await tap(room, room.cat, third, choice="Pass.*")
    assert "Rank **2** of 2" in text(third)
    await tap(room, room.bob, second)
    assert alt(second) == alt(first) and "Rank **1** of 3" in text(second)
    assert room.posts() == []
    await room.click(room.bob, "Share", second)
    [shared] = room.posts()
    assert "just shared" in said(await room.click(room.bob, "Share", second))
    margin = re.search(r"Margin .*", text(second))[0]
    assert margin in text(shared) and "bob" in text(shared) and not shared.attachments
    again = answer(await room.click(room.ann, "Today's deal", shared))
    assert "Rank **1** of 3" in text(again) and "Sew" not in buttons(again)
    assert "Against the computer" not in await room.stats(room.ann)


async def test_it_has_no_help_and_gives_nothing_away_before_the_day_closes(room):
    table = await tap(room, room.ann, await opened(room, room.ann), 2)
    for forged in ("hint:1", "undo:1:0", "abort:1", "pause:1:0"):
        assert "one attempt" in said(await room.send_control(room.ann, f"pw:{forged}"))
    await tap(room, room.ann, table)
    assert "one attempt" in said(await room.send_control(room.ann, "pw:rematch:1"))
    record = str((await room.services.games.load(1)).game.history.record).encode()
    for result in (
        await room.send_control(room.ann, "pw:review:1"),
        await room.slash(room.ann, "patchwork export", game=1),
        await room.send_control(room.ann, "pw:play-from:0:1:1"),
        await room.slash(room.bob, "patchwork review", record=("game.txt", record)),
    ):
        assert "when its day closes" in said(result)
    for command in ("export", "review"):
        for options in ({}, {"game": 1}):
            assert not answer(
                await room.slash(room.bob, f"patchwork {command}", **options)
            ).attachments
    assert not (await room.replay(room.bob, 1)).attachments
    await next_day(room)
    assert "You lost by" in said(await room.send_control(room.ann, "pw:review:1"))
    assert "Rank" in text(table)


async def test_it_can_be_left_typed_at_and_resumed_and_panels_leave_it_standing(room):
    table = await tap(room, room.ann, await opened(room, room.ann), 2)
    shown = alt(table)
    panel = answer(await room.click(room.ann, "More", table))
    assert panel.id != table.id and "Abort" not in buttons(panel)
    await room.click(room.ann, "Close", panel)
    await room.restart(down_for=HOUR)
    assert alt(await opened(room, room.ann)) == shown
    moves = len((await room.services.games.load(1)).game.history.effects)
    typed = answer(await room.slash(room.ann, "pass"))
    assert len((await room.services.games.load(1)).game.history.effects) > moves
    assert "table is now up to date" in said(await room.click(room.ann, "Pass.*", table))
    assert alt(table) == alt(typed) != shown
    assert "no game" in said(await room.slash(room.bob, "pass")).lower()
    await room.start()
    await room.env.advance_time(1)
    typed = await opened(room, room.ann)
    assert "both a private game and another" in said(await room.slash(room.ann, "pass"))
    await room.env.advance_time(601)
    await room.slash(room.ann, "pass")
    assert len((await room.game()).history.effects) == 1
    inbox = await room.inbox(room.ann)
    assert "Daily deal of" in text(inbox)
    assert alt(await room.press(room.ann, "Game 1", inbox)) == alt(typed)


async def test_a_command_means_the_attempt_last_opened_and_resigning_says_what_it_costs(room):
    await next_day(room, 23)
    await tap(room, room.ann, await opened(room, room.ann), 1)
    await next_day(room)
    assert "Par, the expert's margin, is **+" in text(await opened(room, room.ann))
    await room.env.advance_time(1)
    await room.press(room.ann, "Game 1", await room.inbox(room.ann))
    old = answer(await room.slash(room.ann, "pass"))
    assert "Game 1" in text(old)
    question = answer(await room.slash(room.ann, "patchwork resign"))
    assert "your only attempt" in text(question)
    assert "no rank" in text(await room.press(room.ann, "Yes, resign", question))
    shown = [message.id for message in room.channel.history(viewer=room.ann)]
    assert question.id in shown and old.id not in shown
    assert not (await room.services.games.load(2)).game.history.effects


async def test_a_server_gets_the_ranking_once_at_its_time_and_only_if_someone_played(room):
    wrong = await room.slash(room.admin, "patchwork-admin set", daily_time="teatime")
    assert "Give a time of day" in said(wrong)
    options = {"daily_channel": room.channel, "daily_time": "6pm tokyo"}
    saved = said(await room.slash(room.admin, "patchwork-admin set", **options))
    due = day_of(clock(room)) * DAY + 9 * HOUR
    assert "18:00 Asia/Tokyo" in saved and f"<t:{due}:f>" in saved
    await tap(room, room.bob, await opened(room, room.bob), choice="Pass.*")
    await tap(room, room.ann, await opened(room, room.ann))
    await tap(room, room.cat, await opened(room, room.cat), 2)
    await next_day(room, 8.9)
    assert room.posts() == []
    await room.env.advance_time(HOUR)
    await room.restart(down_for=HOUR)
    [post] = room.posts()
    assert re.search(r"\*\*1\.\*\* ann .*\n\*\*2\.\*\* bob ", text(post)) and "cat" not in text(
        post
    )
    assert (
        "2 players here" in text(post) and "The best quilts" in alt(post) and room.pinged() == [[]]
    )
    assert "You lost by" in said(await room.click(room.bob, "My review", post))
    assert "didn't play" in said(await room.click(room.admin, "My review", post))
    assert "no hints" in said(await room.click(room.ann, "Today's deal", post))
    await next_day(room, 10)
    assert len(room.posts()) == 1
    for who in (room.ann, room.bob):
        assert "bob" in text(room.posts()[0])
        await room.click(
            who, "Yes, forget me", answer(await room.slash(who, "patchwork forget-me"))
        )
        await room.env.advance_time(5)
        assert not any("ann" in text(each) for each in room.posts())
    assert room.posts() == []
