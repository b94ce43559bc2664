"""The queue across servers, with each player's table in their own direct messages."""

import asyncio
import re

import pytest

from tests.support.forked import ForkedBot
from tests.support.match import PASS, step_of
from tests.support.queue_players import Pair
from tests.support.strangers import assert_learn_nothing

ON_ANY_TABLE = re.compile("^pw:(try|sew):")  # the waiting player's has no move on it


@pytest.fixture
def pair(standin):
    standin.rates["react"] = None
    return Pair(standin)


async def test_a_whole_game_across_a_restart(standin, pair, bot, strangers):
    await pair.join()
    ann, bob = pair.members
    await pair.play(5)
    await bot.kill()
    standin.age(1800)
    await bot.start()
    side = await pair.to_move()
    await assert_learn_nothing(strangers, 1, step_of(side.table))
    neighbours = [ann.guild.add_member(each) for each in strangers]
    await ann.slash(pair.channels[ann], "board").reply("no game in this channel")
    stats = await neighbours[0].slash(pair.channels[ann], "patchwork stats", player=ann).reply()
    assert "bob" not in stats.text
    await pair.play()
    await pair.assert_one_result_each()
    board = await bob.slash(pair.channels[bob], "patchwork leaderboard").reply()
    assert "No rated games" in board.text
    board = await ann.slash(pair.channels[ann], "patchwork leaderboard", queue=True).reply()
    assert "ann" in board.text and "bob" in board.text
    await ann.click(ann.dm.find(control="Review"), "Never meet again").reply("won't pair you")
    for member in pair.members:
        member.click(member.dm.find(control="Play again"), "Play again")
        await member.dm.shows("You are in the queue")
    assert "You avoid 1 player" in (await pair.page(ann)).text
    assert not any(side.table for side in pair.sides)


async def test_the_two_players_are_served_by_different_processes(
    standin, pair, postgres_url, tmp_path
):
    settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2}
    bots = [ForkedBot(standin, tmp_path, env=settings | {"SHARD_IDS": str(n)}) for n in (0, 1)]

    def click(member, table, custom_id):
        """Discord gives all direct messages to shard 0, so Bob's taps are sent from his server."""
        if member is pair.members[0]:
            return member.click(table, custom_id)
        return member.forge(pair.channels[member], custom_id)

    try:
        await asyncio.gather(*(bot.start() for bot in bots))
        await pair.join("Quick")
        await pair.play(8, click)
        first = [await side.channel.shows(control=ON_ANY_TABLE) for side in pair.sides]
        await pair.play(6, click)
        assert not any(table.deleted for table in first), "each process keeps the other's table"
        await bots[1].kill()
        await bots[1].start()
        await pair.play(click=click)
        await pair.assert_one_result_each()
    finally:
        await asyncio.gather(*(bot.kill() for bot in bots))
    assert not any("Traceback" in bot.log for bot in bots)


async def test_closed_direct_messages_keep_you_out_and_leaving_is_one_tap(standin, pair, bot):
    ann, bob = pair.members
    ann.close_dms()
    await ann.click(await pair.page(ann), "Quick").reply("you have not joined")
    bob.click(panel := await pair.page(bob), "Quick")
    await panel.channel.until(lambda: "You are in the queue" in panel.text)
    notice = bob.dm.find("You are in the queue")
    bob.click(notice, "Leave the queue")
    await bob.dm.shows("You have left")
    ann.open_dms()
    ann.click(panel := await pair.page(ann), "Quick")
    await panel.channel.until(lambda: "You are in the queue" in panel.text)
    assert "**Quick** · 1 waiting" in (await pair.page(bob)).text


async def test_a_player_who_closes_their_direct_messages_can_play_to_the_end(standin, pair, bot):
    await pair.join()
    await pair.play(2)
    for member in pair.members:
        member.close_dms()
    side = await pair.to_move()
    table, [member] = side.table, side.members
    await member.slash(member.dm, "board")
    await member.dm.until(lambda: side.table is not table)
    await pair.play()
    assert all("wins" in side.channel.messages[-1].text for side in pair.sides)


async def test_typed_moves_work_and_nothing_that_is_said_reaches_the_opponent(standin, pair, bot):
    side = await pair.join("Quick")
    [member], step = side.members, step_of(side.table)
    member.say(member.dm, "hello there")
    member.slash(member.dm, "pass")
    other = await pair.to_move(after=step)
    assert other is not side and "passed" in other.table.text
    assert not any("hello" in each.text for each in other.channel.messages)
    assert "Called off" in other.table.text


async def test_the_pairing_and_the_result_notify_and_not_a_table_that_moves_down(
    standin, pair, bot
):
    side = await pair.join()
    [waiter] = (each for each in pair.members if each not in side.members)
    first = await waiter.dm.shows(control="Try")
    assert "begins" in first.push
    for _ in range(5):
        waiter.say(waiter.dm, "note to self")
    await waiter.slash(waiter.dm, "patchwork settings", pings="never").reply()
    side.members[0].click(side.table, PASS)
    assert (await waiter.dm.shows("passed")).push is None
    await waiter.dm.until(lambda: first.deleted)
    [other] = side.members
    other.click(await other.slash(other.dm, "patchwork resign").reply(), "Yes, resign")
    assert "resigned" in (await waiter.dm.shows(control="Play again")).push
    assert (await other.dm.shows(control="Play again")).push is None


@pytest.mark.parametrize("view", ["Try", "Log", "More"])
async def test_opening_a_view_counts_as_showing_up(pair, bot, view):
    side = await pair.join("Quick")
    assert "Called off" in side.table.text
    await side.members[0].click(side.table, view).reply()
    await side.channel.shows("runs out")


async def test_a_host_can_turn_it_off(standin, pair, tmp_path):
    ann = pair.members[0]
    async with ForkedBot(standin, tmp_path, env={"PUBLIC_QUEUE": "off"}):
        for control in ("pw:show-queue", "pw:queue:0:1", "pw:queue:1:0"):
            await ann.forge(ann.dm, control).reply("queue off")
