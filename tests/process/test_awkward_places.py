"""A game starts only where it can be shown, and is never stranded."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.support.match import PASS, Match, inbox, past_games, step_of


@pytest.fixture
async def admin(guild, match, bot):
    return guild.add_member("admin", "manage_guild")


@pytest.fixture
async def with_threads(admin, match):
    await admin.slash(match.channel, "patchwork-admin set", threads=True).reply()


def clock_is_held(folder):
    with closing(sqlite3.connect(next(folder.rglob("*.db")))) as database:
        return database.execute("SELECT holds FROM turns").fetchone()[0] != 0


async def in_a_thread(match, **options):
    first, second = match.members
    count = len(match.channel.threads)
    first.slash(match.channel, "patchwork challenge", opponent=second, first="me", **options)
    second.click(await match.channel.shows(control="Accept"), "Accept")
    await match.channel.until(lambda: len(match.channel.threads) > count)
    inside = Match(match.channel.threads[-1], match.members)
    await inside.channel.until(lambda: inside.table)
    return inside


async def resign(match):
    loser = match.members[0]
    loser.click(await loser.slash(match.channel, "patchwork resign").reply(), "Yes, resign")
    await match.channel.until(lambda: match.final)


@pytest.mark.parametrize("kind", ["forum post", "private thread"])
async def test_a_locked_game_that_has_no_way_out_waits(standin, guild, bot, match, tmp_path, kind):
    standin.excuse("archived thread", "locked thread")
    parent = guild.add_forum() if kind == "forum post" else match.channel
    thread = parent.add_thread(private=kind == "private thread")
    thread.add_bot()
    inside = Match(thread, match.members)
    await inside.start(clock="10m")
    if kind == "private thread":
        await guild.add_member("cat").slash(parent, "board").reply("no game in this channel")
    thread.update(archived=True, locked=True)
    await bot.logged("160005")
    assert clock_is_held(tmp_path)
    await inbox(inside.members[0], match.channel).reply(f"/{thread.id}/")
    thread.update(archived=False, locked=False)
    async with asyncio.timeout(10):
        while clock_is_held(tmp_path) or len(thread.messages) > 1:
            await asyncio.sleep(0.05)
    assert await inside.tap(Random(0)) and parent.messages == []


async def test_a_locked_public_thread_hands_its_game_to_the_channel(standin, bot, match):
    standin.excuse("archived thread", "locked thread")
    inside = Match(match.channel.add_thread(), match.members)
    await inside.start()
    inside.channel.update(archived=True, locked=True)
    await match.channel.until(lambda: match.table)
    assert await match.tap(Random(0))


async def test_a_private_thread_says_how_to_let_the_bot_in(standin, bot, match):
    inside = Match(match.channel.add_thread(private=True), match.members)
    ann, bob = match.members
    await ann.slash(inside.channel, "patchwork challenge", opponent=bob).reply("mention me")
    await ann.slash(inside.channel, "patchwork solo").reply("mention me")
    await inbox(ann, match.channel).reply("None now")
    assert "None here yet" in (await past_games(ann, match.channel)).text
    inside.channel.add_bot()
    assert await inside.start()


async def test_voice_chat_needs_connect(standin, guild, bot, match):
    voice = Match(guild.add_voice_channel(), match.members)
    voice.channel.deny("connect")
    await match.members[0].slash(voice.channel, "patchwork challenge").reply("**Connect**")
    voice.channel.allow("connect")
    assert await voice.start()


async def test_at_the_thread_limit_a_game_is_played_in_the_channel_or_shares_it(
    standin, guild, match, with_threads
):
    guild.thread_limit = 0
    await match.start()
    assert not match.channel.find("thread below") and await match.tap(Random(0))
    cat, dan = (guild.add_member(name) for name in ("cat", "dan"))
    cat.slash(match.channel, "patchwork challenge", opponent=dan)
    dan.click(await match.channel.shows(control="Accept"), "Accept")
    await match.channel.shows("Game 2", control=PASS)
    await match.channel.until(lambda: not match.channel.find("thread below"))
    assert match.channel.find("Game 1", control="Try") or match.channel.find(
        "Game 1", control="Sew"
    )
    nonces = [r.body["nonce"] for r in standin.requests if r.body and "nonce" in r.body]
    assert len(set(nonces)) == len(nonces)


async def test_a_challenge_accepted_in_a_busy_channel_takes_a_thread(standin, guild, bot, match):
    cat, dan = guild.add_member("cat", nick="*Cat*"), guild.add_member("dan")
    cat.slash(match.channel, "patchwork challenge", first="me")
    waiting = await match.channel.shows("anyone")
    first, second = match.members
    first.slash(match.channel, "patchwork challenge", opponent=second)
    second.click(await match.channel.shows(control="Decline"), "Accept")
    await match.channel.until(lambda: match.table)
    dan.click(waiting, "Accept")
    [thread] = await match.channel.until(lambda: match.channel.threads)
    assert thread.name == "*Cat* vs dan · game 1" and await thread.shows(control=PASS)
    assert await match.tap(Random(0))


async def test_the_parent_channel_leads_to_the_askers_own_game(standin, guild, match, with_threads):
    others = Match(match.channel, (guild.add_member("cat"), guild.add_member("dan")))
    own = await in_a_thread(match, variant="express")
    await own.tap(Random(0))
    await resign(own)
    starter = await match.channel.shows("player0 resigned")
    assert "below" not in starter.text
    await resign(await in_a_thread(others))
    ann = match.members[0]
    await ann.slash(match.channel, "patchwork export").reply("game 1.")


async def test_with_threads_an_open_challenge_is_found_and_limited(match, admin, with_threads):
    ann, channel = match.members[0], match.channel
    ann.slash(channel, "patchwork challenge")
    first = await channel.shows("anyone")
    ann.slash(channel, "board")
    await channel.until(lambda: first.deleted)
    await ann.slash(channel, "patchwork challenge").reply("that very challenge")
    for clock in ("2m", "10m"):
        ann.slash(channel, "patchwork challenge", clock=clock)
    await channel.until(lambda: len(channel.messages) == 3)
    await ann.slash(channel, "patchwork challenge", clock="3d").reply("as many open challenges")
    ann.click(channel.messages[-1], "Withdraw")
    await channel.shows("withdrawn")
    admin.slash(channel, "patchwork-admin end")
    await channel.shows("ended by an admin")


async def test_a_deleted_role_or_channel_is_named(standin, guild, match, admin):
    ann, role, only = match.members[0], guild.add_role("quilters"), guild.add_channel()
    await admin.slash(match.channel, "patchwork-admin allow-channel", channel=only).reply()
    await admin.slash(match.channel, "patchwork-admin set", role=role).reply()
    role.delete()
    only.delete()
    shown = await admin.slash(match.channel, "patchwork-admin show").reply()
    assert "role needed to play has been deleted" in shown.text and "Every channel" in shown.text
    await ann.slash(match.channel, "patchwork solo").reply("channels that have since been deleted")
    await admin.slash(match.channel, "patchwork-admin set", clear="channels").reply()
    await ann.slash(match.channel, "patchwork solo").reply("role that is needed to play here has")
    await admin.slash(match.channel, "patchwork-admin set", clear="role").reply()
    assert step_of(await match.start()) is not None


async def test_open_challenges_ping_the_role_at_a_limited_rate(standin, guild, match, admin):
    (ann, bob), role, channel = match.members, guild.add_role("quilters"), match.channel
    await admin.slash(channel, "patchwork-admin set", challenge_role=role).reply()
    for who, options in ((ann, {"opponent": bob}), (ann, {}), (bob, {})):
        count = len(channel.messages)
        who.slash(channel, "patchwork challenge", **options)
        await channel.until(lambda count=count: len(channel.messages) > count)
    assert [each.pinged_roles for each in channel.messages] == [set(), {role.id}, set()]
    assert "challenges anyone" in channel.messages[1].contents.content
