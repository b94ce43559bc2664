"""One stuck thing holds up nothing else, and costs no player their time."""

import asyncio
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing

import aiohttp
import psycopg
import pytest

from tests.support import quick_clocks, seeding
from tests.support.forked import ForkedBot
from tests.support.match import PASS, Match, step_of
from tests.support.ports import free_port


async def passed(match, how="tap", timeout=30):
    table = match.table.copy()
    mover = match.mover(table)
    mover.click(table, PASS) if how == "tap" else mover.slash(match.channel, "pass")
    return await match.channel.until(lambda: step_of(match.table) > step_of(table), timeout)


async def test_a_long_global_rate_limit_shows_in_health_and_then_play_goes_on(
    standin, match, tmp_path
):
    port = free_port()
    other = Match.seated(standin.add_guild())
    async with (
        ForkedBot(standin, tmp_path, env={"MONITOR_PORT": port}) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        await match.start()
        await other.start()
        standin.inject("PATCH", "/channels/*", status=429, everywhere=True, retry_after=15)
        stuck = asyncio.create_task(passed(match, "type", 60))
        await bot.logged("does not answer", 30)
        health = await http.get("/health")
        assert health.status == 503 and (await health.json())["api"] is False
        assert await passed(other, "tap") and not stuck.done()
        assert await stuck and await passed(other, "type")
        await bot.logged("answers again")
        assert (await http.get("/health")).status == 200
        await match.channel.until(lambda: len(match.channel.messages) == 1, 30)


@pytest.mark.parametrize("trouble", ["500", "hang"])
async def test_a_failing_ping_does_not_freeze_the_table_or_stay_behind(
    standin, bot, match, trouble
):
    for member in match.members:
        await member.slash(match.channel, "patchwork settings", auto_pass=False).reply()
    await match.start()
    await match.members[1].slash(match.channel, "patchwork settings", pings="always").reply()
    go_on = asyncio.Event()
    how = {"status": 500, "rate": 1} if trouble == "500" else {"hook": lambda _: go_on.wait()}
    ping = standin.inject("POST", "/channels/*/messages", **how)
    await passed(match)
    await standin.until(lambda: ping.hits)
    await passed(match)
    await bot.logged("no answer in", 30)
    ping.clear()
    go_on.set()
    await match.channel.until(lambda: trouble == "500" or match.channel.find("your turn"))
    await match.channel.until(lambda: len(match.channel.messages) == 1)


async def test_an_edit_that_lands_late_never_overwrites_a_newer_picture(standin, bot, match):
    await match.start()
    go_on = asyncio.Event()
    slow = standin.inject("PATCH", "/channels/*", hook=lambda _: go_on.wait())
    await passed(match, "type")
    await passed(match, "type")
    newest, [request] = step_of(match.table), (r for r in standin.requests if r.faulted)
    go_on.set()
    await standin.until(lambda: slow.hits and request.status)
    await match.channel.until(lambda: len(match.channel.messages) == 1)
    assert step_of(match.table) == newest


async def test_a_retry_of_an_older_picture_never_overwrites_a_newer_one(standin, bot, match):
    await match.start()
    steps = []
    standin.observe(lambda _, message: message.ephemeral or steps.append(step_of(message)))
    standin.inject("PATCH", "/channels/*", status=502, after=True)
    await passed(match, "type")
    await passed(match, "tap")
    await asyncio.sleep(1.5)  # discord.py tries again after a second
    assert steps == sorted(steps) and len(steps) == 2


async def test_a_results_channel_that_refuses_gets_one_try(standin, bot, guild, match):
    results, admin, ann = (
        guild.add_channel(),
        guild.add_member("a", "manage_guild"),
        match.members[0],
    )
    await admin.slash(match.channel, "patchwork-admin set", results_channel=results).reply()
    await match.start()
    fault = standin.inject("POST", f"/channels/{results.id}/*", status=400, code=200000, rate=1)
    ann.click(await ann.slash(match.channel, "patchwork resign").reply(), "Yes, resign")
    await bot.logged("its result is given up")
    final = match.final
    assert await bot.terminate() == 0
    await bot.start()
    await bot.logged("Ready")
    assert match.channel.messages == [final] and final.edits == 0 and fault.hits == 1


async def test_many_hidden_channels_stay_far_below_discords_ban(standin, guild, match, tmp_path):
    standin.excuse("permission")
    path, deal, hidden = (
        tmp_path / "patchwork.db",
        seeding.plausible_game(0).deal,
        standin.add_guild(),
    )
    await seeding.create(path)
    channels = [hidden.add_channel() for _ in range(120)]
    games = [seeding.SeededGame(deal, hidden.id, channel.id, (5, 6)) for channel in channels]
    seeding.add_live(path, games, due=True)
    hidden.deny("view_channel")
    async with ForkedBot(standin, tmp_path):
        await match.start()
        await standin.until(lambda: standin.counts[403] >= 22, 60)
        assert await passed(match, "type")
    refused = [request.at for request in standin.requests if request.status == 403]
    # A slow machine only lowers this rate. Discord bans at 16.7.
    assert len(refused[10:]) / (refused[-1] - refused[0]) < 4


async def test_animations_wait_in_a_line_of_their_own(standin, guild, match, tmp_path):
    channel, fans = guild.add_channel(), [guild.add_member("fan") for _ in range(21)]
    await seeding.create(tmp_path / "patchwork.db")
    seeding.add_finished(tmp_path / "patchwork.db", 20, guild.id)
    other = Match.seated(standin.add_guild())
    command = [sys.executable, "-m", "tests.support.slow_drawing", "animation"]
    async with ForkedBot(standin, tmp_path, command=command):
        await other.start()
        (tmp_path / "block").touch()
        asked = []
        for fan in fans:
            asked.append(await fan.forge(channel, "pw:animation:1"))
            await asyncio.sleep(0.1)  # the server's flood limit lets these through
        await asked[-1].reply("line is full")
        await asked[3].reply("number 3 in line")
        assert (await other.members[0].click(other.table, "More").reply()).files
        (tmp_path / "block").unlink()
        assert (await asked[1].reply("wins", 60)).files


async def test_a_locked_postgres_is_reported_to_the_player_and_play_goes_on(
    standin, match, postgres_url, tmp_path
):
    async with ForkedBot(standin, tmp_path, env={"DATABASE_URL": postgres_url}):
        table = (await match.start()).copy()
        other = await psycopg.AsyncConnection.connect(postgres_url)
        await other.execute("LOCK TABLE games")
        taps = [match.mover(table).click(table, PASS) for _ in range(3)]
        for tap in taps:
            await tap.reply("can't reach my database", 20)
        await other.close()
        assert await passed(match) and step_of(match.table) == step_of(table) + 1


@pytest.fixture
async def nearly_late(standin, match, tmp_path):
    """The mover has just been reminded, on a clock that then has five seconds left."""
    async with ForkedBot(standin, tmp_path, command=quick_clocks.COMMAND) as bot:
        await match.start(clock="2m")
        await match.channel.shows("your time runs out", timeout=30)
        yield bot


async def has_the_whole_notice_from_now(match):
    began = time.monotonic()
    await match.channel.shows(control="Claim win", timeout=60)
    return time.monotonic() - began >= quick_clocks.LATE - quick_clocks.REMINDER


async def test_a_suspended_host_gives_the_time_back(standin, match, nearly_late):
    os.kill(nearly_late.pid, signal.SIGSTOP)
    await asyncio.sleep(7)
    os.kill(nearly_late.pid, signal.SIGCONT)
    assert await has_the_whole_notice_from_now(match)


@pytest.mark.parametrize("routes", ["*", "/channels/*"])
async def test_an_api_that_is_down_while_the_gateway_is_up_gives_the_time_back(
    standin, match, nearly_late, routes
):
    outage = standin.inject("*", routes, status=503, rate=1)
    await asyncio.sleep(8)
    outage.clear()
    assert await has_the_whole_notice_from_now(match)


async def test_a_server_that_has_the_bot_again_keeps_its_data(standin, guild, match, tmp_path):
    path = tmp_path / "patchwork.db"
    await seeding.create(path)
    seeding.add_finished(path, 20, guild.id)
    seeding.add_live(path, [seeding.SeededGame(seeding.plausible_game(0).deal, 1 << 22, 1, (5, 6))])
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("UPDATE servers SET removed_at = ?", (time.time() - 31 * 86_400,))
    async with ForkedBot(standin, tmp_path) as bot:
        await bot.logged(f"server {1 << 22}: its data is deleted", 30)
        assert (
            "**1.**"
            in (await match.members[0].slash(match.channel, "patchwork leaderboard").reply()).text
        )
        assert (
            await match.members[0].slash(match.channel, "patchwork export", game=20).reply("record")
        )
