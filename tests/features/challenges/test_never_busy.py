"""Nobody waits for someone else's game."""

from unittest.mock import patch

import pytest

from bot.features.challenges.service import MOST_SOLO_THREADS, Challenges, Proposal
from bot.front.pages import controls
from bot.game.model.history import History
from bot.game.model.outcome import Ending
from bot.game.model.pace import ALARMS, Alarm, Pace
from bot.game.model.posts import PostKind
from bot.game.model.seats import Computer
from bot.game.runtime.platform import Undelivered
from bot.game.services.venue import Venue
from engine import variants
from engine.moves import Buy
from engine.position import Deal
from tests.support.club import CAT, by
from tests.support.daily_room import tap
from tests.support.match import PASS, Match
from tests.support.room import answer, buttons, parts, said, text


async def games_of(room, who):
    return await room.services.games.open_for(who.id)


@pytest.fixture
async def busy(room):
    """Ann and Bob hold a voice chat, in which there can be no thread."""
    room.channel = room.guild.create_voice_channel("corner")
    await room.start()
    return room


async def private_game(room, who):
    return answer(await room.send_control(who, str(controls.FirstSoloGame())))


async def test_a_second_game_gets_a_thread_and_its_player_is_taken_there(room):
    await room.start()
    way = answer(await room.slash(room.cat, "patchwork solo"))
    [stored] = await games_of(room, room.cat)
    table = stored.tables[0]
    assert table.place.parent == room.channel.id and table.holds_channel
    [link] = (part["url"] for part in parts(way) if "url" in part)
    assert link.endswith(f"/{table.place.channel}/{table.message_id}")
    assert [room.cat.id] in room.pinged()
    assert f"Go to <#{table.place.channel}>" in said(await room.slash(room.cat, "pass"))


async def test_one_persons_further_games_get_threads_and_then_private_tables(room):
    for _ in range(MOST_SOLO_THREADS + 2):
        await room.slash(room.ann, "patchwork solo")
        await room.env.advance_time(10)
    own = await games_of(room, room.ann)
    assert [each.names_its_thread for each in own] == [False, *[True] * MOST_SOLO_THREADS, False]
    assert own[-1].is_private


@pytest.mark.slow
async def test_a_private_table_plays_a_whole_game_with_every_aid(busy):
    room, cat = busy, busy.cat
    before = room.posts()
    table = await private_game(room, cat)
    await tap(room, cat, table, moves=1)
    await room.click(cat, "Undo", table)
    assert "took back" in text(table)
    assert {"Pause", "Abort"} <= {*buttons(answer(await room.click(cat, "More", table)))}
    table = answer(await room.slash(cat, "pass"))
    assert "passed" in text(table)
    await room.restart()
    table = await tap(room, cat, answer(await room.slash(cat, "board")))
    assert "wins" in text(table) and "Review" in buttons(table)
    record = await answer(await room.slash(cat, "patchwork export")).attachments[0].read()
    assert b"level" in record
    await room.click(cat, "Rematch", table)
    assert "Game 3" in text(table) and room.posts() == before


async def test_a_private_table_follows_its_player_and_nobody_else(busy):
    room, cat = busy, busy.cat
    await private_game(room, cat)
    repost = str(controls.Repost(2))
    assert "only its players" in said(await room.send_control(room.admin, repost))
    assert [game for game, _ in await room.services.games.open_tables(room.guild.id)] == [1]
    elsewhere = room.guild.create_text_channel("elsewhere")
    assert "Game 2" in said(await room.send_control(cat, repost, elsewhere))
    assert "passed" in said(await cat.slash(elsewhere, "pass"))


async def test_a_direct_message_about_a_private_table_has_a_control_for_a_link(busy):
    room, cat = busy, busy.cat
    await room.slash(cat, "patchwork settings", pings="always")
    await room.click(cat, "Pass.*", await private_game(room, cat))
    [alert] = room.posts(cat.user.dm_channel)
    assert "your turn" in text(alert) and "Go to the table" not in text(alert)
    assert "Game 2" in said(await cat.user.click(alert, label="Show the table"))


async def test_an_idle_private_game_warns_its_player_and_then_closes(club, monkeypatch):
    monkeypatch.setitem(ALARMS, Pace.NONE, {Alarm.IDLE: 600, Alarm.CLOSE: 1200})
    await club.start()
    solo = Proposal(Computer("1"), seat=0, opens_with_a_choice=True)
    game = await club.do(club.services.of(Challenges).challenge(by(CAT), Venue(), solo))
    await club.run_for(660)
    stored = await club.services.games.load(game.id)
    [warning] = (post for post in stored.posts if post.kind is PostKind.WARNING)
    assert stored.is_private and warning.seat == 0 and warning.message_id
    await club.run_for(600)
    assert (await club.stored(game.id)).outcome.ending is Ending.ABANDONED


async def test_two_pairs_share_a_chat_and_each_types_into_their_own_game(busy):
    room = busy
    await room.start(first=room.cat, second=room.admin)
    for people in ((room.cat, room.admin), (room.ann, room.bob)):
        [before] = await games_of(room, people[0])
        await room.slash(next(p for p in people if p.id == before.game.mover), "pass")
        [after] = await games_of(room, people[0])
        assert after.game.turn.step == before.game.turn.step + 1
    await room.slash(room.cat, "board")
    assert "Game 2" in text(room.table)


async def test_the_first_game_opens_with_a_patch_to_buy(room):
    classic = variants.load("classic")
    deals = [Deal.shuffled(classic, room.services.random) for _ in range(200)]
    dear = next(deal for deal in deals if History.starting(deal).position.must_pass)
    with patch.object(Deal, "shuffled", side_effect=[dear, *deals]):
        await room.send_control(room.ann, str(controls.FirstSoloGame()))
    assert (await room.game()).history.effects == ()
    await room.click(room.ann, r"Buy \d")
    await room.click(room.ann, "Sew")
    assert isinstance((await room.game()).history.effects[0].move, Buy)


async def test_without_a_thread_the_computer_goes_private_and_people_share(standin, guild, bot):
    holders = Match.seated(guild)
    channel = holders.channel
    held = await holders.start()

    async def solo():
        command = guild.add_member("solo").slash(channel, "patchwork solo", level="1")
        await channel.until(lambda: any(each.control(PASS) for each in command.replies))
        assert all(each.ephemeral for each in command.replies)
        await channel.until(lambda: not channel.find("Opening a thread"))

    standin.inject("POST", "*/threads", status=400, code=160006, times=2)
    await solo()
    ann, bob = guild.add_member("ann"), guild.add_member("bob")
    ann.slash(channel, "patchwork challenge", opponent=bob)
    challenge = await channel.shows(control="Accept")
    bob.click(challenge, "Accept")
    await channel.until(lambda: challenge.control(PASS))
    standin.inject("POST", "*/threads", status=429, retry_after=300)
    await solo()
    await solo()  # the limit is known by now
    channel.deny("create_public_threads")
    await solo()
    assert channel.threads == [] and not held.deleted


async def test_a_private_table_in_words_outlives_a_restart_while_the_computer_thinks(busy):
    room, cat = busy, busy.cat
    await room.slash(cat, "patchwork settings", text_mode=True)
    table = await private_game(room, cat)
    with patch.object(room.app.runtime.computer, "move", side_effect=Undelivered("thinking")):
        await room.click(cat, "Pass.*", table)
        assert "is thinking" in text(table)
        await room.restart(down_for=10)
    await room.env.advance_time(10)
    await room.click(cat, "Refresh", table)
    assert "is thinking" not in text(table) and "Computer" in text(table).splitlines()[3]
