"""Outages of every kind, through the real bot: they cost nobody time, and change no result."""

import asyncio
import re
import time
from random import Random

import pytest

from bot.game.model.pace import DAY
from engine import records
from tests.support import jumping_clock, outages, quick_clocks, recount
from tests.support.forked import ForkedBot
from tests.support.match import PASS
from tests.support.queue_players import Pair
from tests.support.tournament_players import Event

LONG = outages.TOLERANCE + 3  # so that an outage which is charged shows


def deadline(table):
    return int(re.search(r"runs out <t:(\d+):R>", table.text)[1])


async def tapped(match, random):
    """Until it is answered, as someone would who was told that the app did not respond."""
    table = match.table.copy()
    control = match.choice(table, random).custom_id
    for _ in range(20):
        match.mover(table).click(table, control)
        try:
            return await match.moved_on_from(table, 3)
        except TimeoutError:
            continue
    raise AssertionError("the game doesn't go on")


async def test_a_whole_classic_game_through_an_outage_of_each_kind(standin, bot, match):
    random = Random(3)
    await match.start(variant="classic", clock="15m+20s")
    for outage in outages.OUTAGES:
        for _ in range(6):
            await tapped(match, random)
        while not match.table.control(PASS) or match.table.control("Sew"):
            await tapped(match, random)
        before = match.table.copy()
        async with outage(standin, bot):
            await asyncio.sleep(LONG)
        match.mover(before).click(before, PASS)
        after = await match.moved_on_from(before, 30)
        charged = sum(outages.banks(before)) + 20 - sum(outages.banks(after))
        assert -1 <= charged <= outages.TOLERANCE, outage.__name__
        await match.channel.until(lambda: shows_the_right_deadline(match), 20)
    while not match.final:
        await tapped(match, random)
    end = (await match.exported()).positions()[-1]
    assert end.finished and await recount.wrong_ratings(match, end) == 0
    standin.excuse(*outages.FORCED)


def shows_the_right_deadline(match):
    """That is when the mover's bank would be empty, as it stood when the table was drawn."""
    left = outages.banks(match.table)[match.members.index(match.mover(match.table))]
    return abs(deadline(match.table) - time.time() - left) <= outages.TOLERANCE


async def test_in_a_league_nobody_forfeits_in_outages_longer_than_a_turn(standin, guild, tmp_path):
    standin.excuse(*outages.FORCED)
    event = Event(guild, 4, Random(1), resigning=0)
    async with ForkedBot(standin, tmp_path, command=quick_clocks.IN_EVENTS) as bot:
        await event.begin(format="league", variant="express", legs=1, clock="2m")
        for outage in (outages.silent_gateway, outages.failing_api, outages.locked_database):
            await event.play_for(2.5)
            assert not event.is_over
            async with outage(standin, bot):
                await event.play_for(quick_clocks.LATE + quick_clocks.LAST_CHANCE + 2)
        while not event.is_over:
            await event.play_for(1)
        await event.channel.shows("is the champion.", timeout=30)
        await standin.until(lambda: all(each.find(" wins") for each in event.channel.threads))
        faults = await event.faults(6)
        assert faults.pop("games") == 6 and not any(faults.values()), faults
        reply = await event.admin.slash(event.channel, "patchwork-event export").reply("standings")
    games = records.read(reply.files[1].data.decode())
    assert all(game.positions()[-1].finished for game in games)
    assert "Traceback" not in bot.log, bot.log


async def test_an_outage_of_the_api_alone_is_noticed_with_nobody_playing(standin, bot, match):
    await match.start(clock="5m+10s")
    await match.channel.until(lambda: match.table.reactions)
    async with outages.failing_api(standin, bot):
        await bot.logged("API does not answer", timeout=15)
    await bot.logged("API answers again", timeout=15)


async def test_a_table_that_nobody_touches_gets_its_new_deadline(standin, bot, match):
    before = deadline(await match.start(clock="5m+10s"))
    async with outages.frozen_host(standin, bot):
        await asyncio.sleep(LONG)
    await match.channel.until(lambda: deadline(match.table) >= before + LONG - 1, 20)


async def test_a_server_that_is_out_holds_its_clocks(standin, bot, guild, match):
    await match.start(clock="5m+10s")
    guild.outage()
    await asyncio.sleep(LONG)
    guild.restore()
    await standin.gateway.caught_up()
    match.mover(match.table).click(match.table, PASS)
    assert outages.banks(await match.channel.shows("passed"))[0] >= 310 - outages.TOLERANCE


@pytest.mark.parametrize("jump", [30 * DAY, -30 * DAY])
async def test_a_jump_of_the_hosts_clock_changes_nothing(standin, match, tmp_path, jump):
    async with ForkedBot(standin, tmp_path, command=jumping_clock.COMMAND):
        await match.start(clock="5m+10s")
        for error in (jump, 0):
            jumping_clock.set_error(tmp_path, error)
            table = await tapped(match, Random(0))
            assert min(outages.banks(table)) > 270 and shows_the_right_deadline(match)


async def test_closed_direct_messages_stop_no_clock(standin, tmp_path):
    pair = Pair(standin)
    async with ForkedBot(standin, tmp_path, command=quick_clocks.COMMAND):
        await pair.join("Quick")
        await pair.play(4)
        await standin.until(lambda: sum(bool(side.table) for side in pair.sides) == 1)
        other, mover = sorted(pair.sides, key=lambda side: bool(side.table))
        mover.members[0].close_dms()
        claim = await other.channel.shows(control="Claim win", timeout=60)
        assert "Time is up" in mover.table.text
        other.members[0].click(claim, "Claim win")
        await other.channel.shows("ran out of time")
