"""No request, result or command ends in silence, or in a refusal with no way on."""

import re

import pytest

from bot.front.interactions.gestures import Gestures
from bot.front.pages import controls
from bot.front.pages.controls import FirstSoloGame
from tests.support.positions import opening
from tests.support.room import answer, buttons, menus, said, text
from tests.support.tournament_room import begun, board, in_thread, organise, signed_up

pytestmark = pytest.mark.usefixtures("few_heartbeats")


async def resign(room, who):
    await room.click(who, "Yes, resign", answer(await room.slash(who, "patchwork resign")))


@pytest.fixture
async def under_way(room):
    await room.start_at(opening(2, 3, 1), clock="5m+10s")
    await room.both_move()


@pytest.mark.usefixtures("under_way")
class TestRequests:
    @pytest.mark.parametrize("label", ["Resume", "Abort"])
    async def test_in_a_pause_a_refused_request_can_soon_be_made_again(self, room, label):
        ask = room.click if label == "Resume" else room.more
        for who in (room.ann, room.bob):
            await room.more(who, "Pause")
        await ask(room.ann, label)
        await room.click(room.bob, "Refuse")
        again = re.search(r"Ask again <t:(\d+):R>", said(await ask(room.ann, label)))
        await room.env.advance_time(int(again[1]) - room.env.now().timestamp())
        await ask(room.ann, label)
        assert "Refuse" in buttons(room.table)

    async def test_an_unanswered_abort_does_not_keep_its_asker_from_resuming(self, room):
        for who in (room.ann, room.bob):
            await room.more(who, "Pause")
        await room.more(room.ann, "Abort")
        assert "Answer that" in said(await room.click(room.bob, "Resume"))
        await room.env.advance_time(61)
        await room.click(room.ann, "Resume")
        assert "asks to resume" in text(room.table)

    @pytest.mark.parametrize("what", ["abort", "pause"])
    async def test_a_request_stands_when_its_asker_moves(self, room, what):
        await room.more(room.ann, what.title())
        await room.slash(room.ann, "pass")
        assert f"asks to {what}" in text(room.table)
        await room.click(room.bob, "Allow")
        assert {"abort": "was aborted", "pause": "Paused"}[what] in text(room.table)

    async def test_a_takeback_that_its_asker_moves_past_is_said_to_be_over(self, room):
        await room.more(room.ann, "Undo")
        await room.slash(room.ann, "pass")
        assert "ends their request" in text(room.table) and "Allow" not in buttons(room.table)

    async def test_whoever_allows_a_pause_is_told_of_the_time_that_it_gives(self, room):
        await room.env.advance_time(293)
        await room.more(room.ann, "Pause")
        assert "0:17" in text(room.table) and "ann has at least 0:30" in text(room.table)
        await room.click(room.bob, "Allow")
        assert "🔶 0:30" in text(room.table)


@pytest.mark.usefixtures("under_way")
class TestMoves:
    async def test_a_success_after_a_refusal_is_the_last_word(self, room):
        def last_word():
            return text(room.channel.history(viewer=room.ann)[-1])

        await room.slash(room.ann, "place", at="c4")
        await room.slash(room.ann, "buy", patch=1)
        assert "✅ It is held over" in last_word()
        await room.slash(room.ann, "place", at="z9")
        assert "Nothing was sewn" in last_word()
        await room.slash(room.ann, "place", at="c4")
        assert re.match(r"✅ 🔶 ann paid \d for a patch at .*c4", last_word())
        before = len(room.channel.history(viewer=room.ann))
        await room.slash(await room.mover(), "pass")
        assert len(room.channel.history(viewer=room.ann)) == before

    async def test_while_the_opponent_places_there_are_try_and_log(self, room):
        await room.click(room.ann, "Buy 1")
        [menu] = menus(room.table)
        assert [each["label"] for each in menu["options"]] == ["Try", "Log", "More"]
        assert "Your plan" in said(await room.click(room.bob, "Try"))
        assert "passed to space" in said(await room.click(room.bob, "Log"))
        for label in ("Pick spot", "1"):
            await room.click(room.ann, label)
        told = answer(await room.click(room.bob, "c"))
        assert "not your turn" in text(told) and list(buttons(told)) == ["Try", "Log", "More"]
        assert "Your plan" in text(await room.press(room.bob, "Try", told))


@pytest.mark.parametrize("threads", [False, True])
async def test_an_old_results_rematch_leads_to_the_one_under_way(room, threads):
    await room.start()
    await resign(room, room.ann)
    assert "It is unrated, since it ended before both had moved." in text(room.table)
    old = room.table
    await room.slash(room.admin, "patchwork-admin set", threads=threads)
    await room.click(room.ann, "Rematch", old)
    await room.click(room.bob, "Accept")
    [live] = await room.services.games.open_for(room.ann.id)
    for who in (room.ann, room.bob):
        assert f"/{live.tables[0].message_id})" in said(await room.click(who, "Rematch", old))
    assert len(await room.services.games.open_for(room.ann.id)) == 1


async def test_a_double_tap_on_a_control_that_stays_starts_one_game(room):
    room.app.gestures.double_tap = Gestures.double_tap
    first, second = [await room.send_control(room.ann, str(FirstSoloGame())) for _ in range(2)]
    assert "double tap" in said(second) and not first.followups
    assert len(await room.services.games.open_for(room.ann.id)) == 1


async def test_a_win_on_time_before_both_moved_says_that_it_is_unrated(room):
    await room.start(clock="2m")
    await room.slash(room.ann, "pass")
    await room.env.advance_time(125)
    await room.click(room.ann, "Claim win")
    assert "It is unrated, since it ended before both had moved." in text(room.table)


@pytest.mark.parametrize("sign", ["I'm here", "More", "Pass.*", "/board", "Next", "a word", None])
async def test_a_win_on_time_takes_any_sign_of_the_winner(room, sign):
    await begun(room, room.ann, room.bob, clock="2m")
    await in_thread(room)
    waiter = await room.waiter()
    assert "can win on time only after tapping **I'm here**" in text(room.table)
    await room.env.advance_time(95)
    assert f"<@{waiter.id}>, tap **I'm here**" in room.pings[-1].content
    assert waiter.id in room.pinged()[-1]
    if sign == "/board":
        await room.slash(waiter, "board")
    elif sign == "Next":
        await room.send_control(waiter, str(controls.NextGame(1)))
    elif sign == "a word":
        await waiter.send(room.channel, "hello?")
    elif sign:
        await room.click(waiter, sign)
    assert ("I'm here" in buttons(room.table)) == (sign is None)
    await room.env.advance_time(65)
    assert ("ran out of time." if sign else "Both have missed the match") in text(room.table)


async def test_a_command_means_the_open_event_and_not_a_newer_one_that_is_cancelled(room):
    await begun(room, room.ann, room.bob)
    await signed_up(room, room.cat, name="Oops")
    assert "`2` Oops or `1` Cup" in said(await organise(room, "extend", time="1h"))
    assert "at least two players" in said(await organise(room, "start"))
    await room.click(
        room.admin, "Yes, cancel it", answer(await organise(room, "cancel", event="2"))
    )
    assert "1 game is put off" in said(await organise(room, "extend", time="1h"))
    assert "**Cup**" in said(await organise(room, "export"))


class TestAKnockout:
    @pytest.fixture
    async def finalists(self, room):
        """Ann beats the admin, and Bob beats Cat."""
        hall = room.channel
        await begun(room, room.ann, room.bob, room.cat, room.admin, format="knockout", legs=1)
        for number, loser in enumerate((room.admin, room.cat)):
            await in_thread(room, number)
            await resign(room, loser)
            room.channel = hall
        await room.env.advance_time(10)

    async def test_silver_goes_to_nobody_whom_the_export_ranks_third(self, room, finalists):
        panel = answer(await room.slash(room.bob, "patchwork forget-me"))
        await room.click(room.bob, "Yes, forget me", panel)
        await room.env.advance_time(10)
        assert "is the champion" in room.posts()[-1].content
        assert "🥈" not in room.posts()[-1].content
        sheet = await answer(await organise(room, "export")).attachments[0].read()
        assert sheet.decode().splitlines()[2].endswith(",forgotten,1")

    async def test_a_semi_final_that_is_set_too_late_is_said_to_stand(self, room, finalists):
        await organise(room, "result", player=room.ann, result="win")
        told = said(await organise(room, "result", player=room.admin, result="win", round=1))
        assert "the later matches stand" in told

    async def test_a_semi_final_that_is_reversed_too_late_is_said_to_stand(self, room, finalists):
        await organise(room, "result", player=room.ann, result="win")
        options = {"game": 1, "action": "reverse", "reason": "A slip"}
        question = answer(await room.slash(room.admin, "patchwork-admin correct", **options))
        reply = await room.press(room.admin, "Yes, reverse it", question)
        await room.env.advance_time(10)
        for message in (reply, board(room)):
            assert "Semi-finals: **admin** beat ann, by an admin's correction" in text(message)
            assert "the later matches stand" in text(message)
        assert "**ann is the champion.**" in text(board(room))
