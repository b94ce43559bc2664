"""Ratings, stats and history, and removing people and servers from them."""

import sqlite3
from contextlib import closing

from bot.features.ratings.controls import ShowStats
from bot.features.ratings.sheets import sheets
from bot.game.model.pace import DAY
from tests.support.positions import random_game
from tests.support.ratings_room import leaderboard, resigns
from tests.support.room import answer, buttons, said, text

GAME = random_game("express", 1)
END = GAME.positions()[-1]


def everything_stored(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        return "\n".join(line for line in database.iterdump() if line.startswith("INSERT"))


async def test_the_final_message_shows_the_rating_change_and_the_boxes_are_apart(room):
    await resigns(room, room.ann, room.bob, variant="classic-2014")
    assert "bob: rating 1500 → 1579 (+79)" in text(room.table)
    assert "ann: rating 1500 → 1421 (−79)" in text(room.table)
    await room.restart()
    await resigns(room, room.bob, room.ann, rated=False)
    assert "rating" not in text(room.table)
    board = await leaderboard(room)
    assert "**1.** bob **1579** (provisional) · 1 game\n" in text(board)
    [sent] = [r.json["data"] for r in room.env.http_requests if "Leaderboard" in str(r.json)]
    assert not board.ephemeral and sent["allowed_mentions"] == {"parse": []}
    assert "Nobody has a rating in Express" in text(await leaderboard(room, variant="express"))


async def test_the_leaderboard_and_history_are_paged(room):
    for number in range(11):
        await resigns(room, room.member(f"guest {number}"), room.ann)
        await room.env.advance_time(5)
    board = await leaderboard(room)
    assert "ann **" in text(board).splitlines()[1]
    assert "provisional" not in text(board).splitlines()[1] and "**11.**" not in text(board)
    await room.click(room.bob, "Next", board)
    assert "**12.**" in text(board) and buttons(board)["Next"]["disabled"]
    history = await room.past_games(room.cat, player=room.ann)
    assert "Replay 11" in buttons(history)
    await room.click(room.cat, "Next", history)
    assert "Replay 7" in buttons(history) and "Won by resignation" in text(history)


async def test_stats_and_history(room):
    await room.start_at(GAME)
    await resigns(room, room.ann, room.bob, variant="express")
    stats = answer(await room.slash(room.ann, "patchwork stats"))
    wins, score = int(END.winner == 0), END.score(0)
    assert f"Against bob: {wins} won, {2 - wins} lost" in await room.stats(room.ann)
    assert f"Average score {score:.1f}, best {score}".replace("-", "−") in text(stats)
    assert f"{END.empty(0):.1f} empty squares" in text(stats)
    assert stats.attachments[0].filename == "express-rating.png"
    theirs = await room.stats(room.ann, player=room.bob)
    assert f"Against ann: {2 - wins} won" in theirs
    history = await room.past_games(room.ann)
    record = (await room.press(room.ann, "Export 1", history)).attachments[0]
    assert str(GAME.moves[-1]) in (await record.read()).decode()
    assert "The start" in text(await room.press(room.ann, "Replay 1", history))


async def test_a_profile_leads_to_a_leaderboard_that_stays_private_and_back(room):
    await resigns(room, room.ann, room.bob, variant="express")
    public = len(room.posts())
    panel = answer(await room.send_control(room.cat, str(ShowStats(room.bob.id))))
    await room.click(room.cat, "Leaderboard", panel)
    assert "Leaderboard: Express\n**1.** bob" in text(panel) and len(room.posts()) == public
    await room.click(room.cat, "Profile", panel)
    assert "Stats for cat" in text(panel) and "Home" in buttons(panel)
    assert "don't know" in said(await room.send_control(room.cat, str(ShowStats(2**70))))


def test_a_long_profile_is_divided_between_its_sections():
    short, long = ["### Short", "one line"], ["### Long", *["a line"] * 12]
    assert sheets([short, [], long, long, short]) == [short + long, long + short]


async def test_forget_me_removes_a_person_and_leaves_their_opponent_whole(room, tmp_path):
    await room.slash(room.admin, "patchwork settings", pings="never")
    await room.slash(room.admin, "patchwork-admin set", variant="express")
    await room.start_at(GAME, first=room.admin)
    await room.start_at(GAME, 6, first=room.admin)
    question = answer(await room.slash(room.admin, "patchwork forget-me"))
    assert str(room.admin.id) in everything_stored(tmp_path)
    await room.click(room.admin, "Yes, forget me", question)
    assert str(room.admin.id) not in everything_stored(tmp_path)
    assert "Former player resigned" in text(room.table)
    history = await room.past_games(room.bob)
    assert text(history).count("against Former player") == 2
    assert "The start" in text(await room.press(room.bob, "Replay 1", history))
    assert "2 games" in text(await leaderboard(room))
    assert "has left Patchwork" in said(await room.send_control(room.bob, "pw:rematch:2"))


async def test_no_name_or_chat_is_stored(room, tmp_path):
    named = room.member("Zebulon")
    await room.start_at(GAME, first=named)
    await named.send(room.channel, "xylophone")
    stored = everything_stored(tmp_path)
    assert str(named.id) in stored
    assert not any(word in stored for word in ("Zebulon", "xylophone", "Quilters"))


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(room, tmp_path):
    await room.slash(room.admin, "patchwork-admin set", variant="express")
    await room.start_at(GAME)
    room.env.backend.remove_guild(room.guild.id)
    await room.env.advance_time(29 * DAY)
    assert str(room.guild.id) in everything_stored(tmp_path)
    await room.env.advance_time(DAY + 10)
    stored = everything_stored(tmp_path)
    assert not any(str(gone) in stored for gone in (room.guild.id, room.ann.id, "buy "))


async def test_a_removal_while_the_bot_was_down_is_noticed(room):
    await room.start_at(GAME)
    listeners = room.env.backend.subscribers
    muted = listeners.pop()
    room.env.backend.remove_guild(room.guild.id)
    listeners.append(muted)
    await room.restart()
    assert await room.services.store.servers.known() == {room.guild.id: True}
