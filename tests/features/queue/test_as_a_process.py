"""The queue across servers, with each player's table in their own direct messages."""

import asyncio
import re
from random import Random

import pytest

from benchmarks.match import PASS, SEW, Match, step_of
from tests.support.forked import ForkedBot
from tests.support.strangers import assert_learn_nothing

EXPRESS, BLITZ, ONE_DAY = re.compile("^pw:queue:1:"), "0", "2"


class Pair:
    """Two people from different servers."""

    def __init__(self, standin):
        guilds = sorted((standin.add_guild() for _ in range(2)), key=lambda g: (g.id >> 22) % 2)
        self.members = [guilds[0].add_member("ann", nick="Annie"), guilds[1].add_member("bob")]
        self.channels = {member: member.guild.add_channel() for member in self.members}
        self.sides = [Match(member.dm, (member,)) for member in self.members]
        self.standin, self.random = standin, Random(0)

    async def find(self, member):
        return await member.slash(self.channels[member], "patchwork find").reply("The queue")

    async def join(self, pace=ONE_DAY):
        """At the same instant."""
        panels = [await self.find(member) for member in self.members]
        assert "will show your Discord name" in panels[0].text
        for member, panel in zip(self.members, panels, strict=True):
            member.select(panel, EXPRESS, pace)
        return await self.to_move()

    async def to_move(self, after=-1):
        """The side that can move in a later step than that, or None at the end."""

        def found():
            sides = [s for s in self.sides if s.table and step_of(s.table) > after]
            return sides or (
                all(s.channel.find(control="Play again") for s in self.sides) and [None]
            )

        return (await self.standin.until(found))[0]

    async def play(self, moves=1000, click=lambda member, table, id_: member.click(table, id_)):
        side = await self.to_move()
        for _ in range(moves):
            if side is None:
                return
            step, [member] = step_of(side.table), side.members
            choice = side.choice(side.table, self.random).custom_id
            click(member, side.table, choice)
            if not (PASS.match(choice) or SEW.match(choice)):
                click(
                    member,
                    table := await side.channel.shows(control=SEW),
                    table.control(SEW).custom_id,
                )
            side = await self.to_move(after=step)

    async def assert_one_result_each(self):
        for side in self.sides:
            await side.channel.until(lambda side=side: len(side.channel.messages) == 1)
            [final] = side.channel.messages
            assert "Game 1 " in final.text and final.text.count("rating 1500 →") == 2
            assert "ann" in final.text and "bob" in final.text and "Annie" not in final.text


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
    await neighbours[0].slash(pair.channels[ann], "patchwork history", player=ann).reply("None")
    await pair.play()
    await pair.assert_one_result_each()
    board = await bob.slash(pair.channels[bob], "patchwork leaderboard", variant="express").reply()
    assert "No rated games" in board.text
    options = {"variant": "express", "queue": True}
    board = await ann.slash(pair.channels[ann], "patchwork leaderboard", **options).reply()
    assert "ann" in board.text and "bob" in board.text
    await ann.click(ann.dm.find(control="Review"), "Never meet again").reply("won't pair you")
    for member in pair.members:
        member.click(member.dm.find(control="Play again"), "Play again")
        await member.dm.shows("You are in the queue")
    assert "You avoid 1 player" in (await pair.find(ann)).text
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
        await pair.join(BLITZ)
        await pair.play(8, click)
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
    await ann.select(await pair.find(ann), EXPRESS, BLITZ).reply("you have not joined")
    bob.select(panel := await pair.find(bob), EXPRESS, BLITZ)
    await panel.channel.until(lambda: "You are in the queue" in panel.text)
    notice = bob.dm.find("You are in the queue")
    await bob.slash(bob.dm, "patchwork games").reply("You are in the queue")
    bob.click(notice, "Leave the queue")
    await bob.dm.shows("You have left")
    ann.open_dms()
    ann.select(await pair.find(ann), EXPRESS, BLITZ)
    await ann.dm.shows("You are in the queue")
    await bob.slash(bob.dm, "patchwork games").reply("None now")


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
    side = await pair.join(BLITZ)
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
    side = await pair.join(BLITZ)
    assert "Called off" in side.table.text
    await side.members[0].click(side.table, view).reply()
    await side.channel.shows("runs out")


async def test_a_host_can_turn_it_off(standin, pair, tmp_path):
    ann = pair.members[0]
    async with ForkedBot(standin, tmp_path, env={"PUBLIC_QUEUE": "off"}):
        assert not (await ann.slash(ann.dm, "patchwork find").reply("queue off")).control(EXPRESS)
        await ann.forge(ann.dm, "pw:queue:1:0").reply("queue off")
