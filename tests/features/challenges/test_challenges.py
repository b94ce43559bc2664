"""Challenges, threads, rematches and the list of one's games."""

import discord
import pytest

from tests.support.positions import random_game
from tests.support.room import buttons, said, text

pytestmark = pytest.mark.usefixtures("few_heartbeats")


async def test_a_challenge_pings_the_opponent_and_is_theirs_alone_to_answer(room):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    assert room.pinged() == [[room.bob.id]]
    await room.restart()
    for label in ("Accept", "Decline"):
        assert "is for bob" in said(await room.click(room.cat, label))
    assert "can't play yourself" in said(await room.click(room.ann, "Accept"))
    assert "Only the challenger" in said(await room.click(room.bob, "Withdraw"))
    assert "hasn't started" in said(await room.slash(room.ann, "pass"))
    await room.click(room.bob, "Accept")
    assert "to move" in text(room.table) and len(room.posts()) == 1


@pytest.mark.parametrize("fate", ["declined", "withdrawn", "expired"])
async def test_a_challenge_that_lapses_says_so(room, fate):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob, clock="10m")
    accept = buttons(room.table)["Accept"]["custom_id"]
    if fate == "expired":
        await room.env.advance_time(30 * 60 + 1)
    else:
        await room.click(*{"declined": (room.bob, "Decline")}.get(fate, (room.ann, "Withdraw")))
    assert fate in text(room.table) and [*buttons(room.table)] == ["Play"]
    assert "no longer open" in said(await room.send_control(room.bob, accept))
    await room.start()
    assert (await room.game()).live


async def test_you_challenge_neither_yourself_nor_another_bot(room):
    other = room.guild.add_member(room.env.create_user("other", bot=True))
    assert "yourself" in said(await room.slash(room.ann, "patchwork challenge", opponent=room.ann))
    assert "Other bots" in said(await room.slash(room.ann, "patchwork challenge", opponent=other))


async def test_the_first_player_is_drawn_unless_the_challenger_says(room):
    firsts = []
    for first in ["random"] * 6 + ["opponent"]:
        await room.slash(room.ann, "patchwork challenge", opponent=room.bob, first=first)
        await room.click(room.bob, "Accept")
        firsts.append((await room.game()).users[0])
        await room.more(room.ann, "Abort")
    assert set(firsts[:6]) == {room.ann.id, room.bob.id} and firsts[6] == room.bob.id


async def test_an_open_challenge_goes_to_whoever_accepts(room):
    await room.slash(room.ann, "patchwork challenge", clock="10m", rated=False)
    assert "challenges anyone" in text(room.table) and "unrated · 10 minutes" in text(room.table)
    assert "**open to anyone**" in text(room.table) and "Learn" in buttons(room.table)
    await room.click(room.cat, "Accept")
    assert set((await room.game()).users) == {room.ann.id, room.cat.id}


async def test_a_rematch_swaps_seats_and_keeps_the_terms(room):
    await room.start_at(random_game("express", 1), clock="24h")
    final = room.table
    assert "not a player" in said(await room.click(room.cat, "Rematch"))
    await room.click(room.ann, "Rematch")
    await room.click(room.bob, "Rematch", final)
    game = await room.game()
    assert game.live and game.users == (room.bob.id, room.ann.id)
    assert (game.position.variant.name, game.terms.pace) == ("express", "24h")


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
        ("read_message_history", "Read Message History"),
        ("add_reactions", "Add Reactions"),
    ],
)
async def test_a_missing_permission_is_named_and_no_game_is_left_half_started(room, flag, name):
    denied = {room.env.bot.user: discord.PermissionOverwrite(**{flag: False})}
    room.channel = room.guild.create_text_channel("strict", overwrites=denied)
    assert name in said(await room.slash(room.ann, "patchwork challenge", opponent=room.bob))
    assert await room.services.games.open_tables(room.guild.id) == []
    assert name in said(await room.slash(room.admin, "patchwork-admin show"))


async def start_in_a_thread(room, first, second):
    await room.start(first=first, second=second)
    return next(thread for thread in room.channel.threads if thread.id == room.table.id)


async def test_with_a_thread_for_each_game_one_channel_hosts_many(room):
    await room.slash(room.admin, "patchwork-admin set", threads=True)
    one = await start_in_a_thread(room, room.ann, room.bob)
    assert sorted(room.pinged()[-1]) == [room.ann.id, room.bob.id]
    two = await start_in_a_thread(room, room.cat, room.admin)
    for name in ("board", "pass"):
        assert f"{two.mention} or {one.mention}" in said(await room.slash(room.cat, name))
    await room.restart()
    for room.channel in (one, two):
        await room.tap_a_move()
        assert len((await room.exported()).moves) >= 1


async def test_an_archived_thread_is_reopened_by_posting_the_table(room):
    await room.slash(room.admin, "patchwork-admin set", threads=True)
    room.channel = await start_in_a_thread(room, room.ann, room.bob)
    old = room.table.id
    await (await room.env.bot.fetch_channel(room.channel.id)).edit(archived=True)
    await room.env.settle()
    assert room.table.id != old and len(room.posts()) == 1


@pytest.mark.parametrize("online", [True, False])
async def test_deleting_the_channel_ends_its_game(room, online):
    await room.slash(room.admin, "patchwork-admin set", max_games=1)
    await room.start()
    listeners = room.env.backend.subscribers
    muted = [] if online else [listeners.pop()]
    room.env.backend.delete_channel(room.channel.id)
    listeners += muted
    await (room.env.settle() if online else room.restart())
    room.channel = room.guild.create_text_channel("new")
    await room.start()
    assert (await room.game()).live
