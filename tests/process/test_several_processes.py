"""Processes that share PostgreSQL: split by shard, or overlapping during a deploy."""

import asyncio
from random import Random

import psycopg

from tests.support.forked import ForkedBot
from tests.support.match import SEW, Match, step_of


async def test_one_of_two_shards_is_killed(standin, postgres_url, tmp_path):
    matches = [Match.seated(standin.add_guild()) for _ in range(2)]
    matches.sort(key=lambda match: (match.channel.guild.id >> 22) % 2)
    settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2}
    bots = [ForkedBot(standin, tmp_path, env=settings | {"SHARD_IDS": str(n)}) for n in (0, 1)]
    try:
        # Together, on an empty database: one of them migrates.
        await asyncio.gather(*(bot.start() for bot in bots))
        for match in matches:
            await match.start(variant="express")
            await match.tap(Random(0))
        await bots[0].kill()
        while matches[1].table:
            await matches[1].tap(Random(1))
        await bots[0].start()
        while matches[0].table:
            await matches[0].tap(Random(1))
        for match in matches:
            assert (await match.exported()).positions()[-1].finished
    finally:
        await asyncio.gather(*(bot.kill() for bot in bots))
    assert not any("Traceback" in bot.log for bot in bots)


async def test_an_old_and_a_new_process_overlap(standin, guild, match, postgres_url, tmp_path):
    standin.excuse("rate limit")  # a new process can't know what the last one has used up
    settings, clocked = {"DATABASE_URL": postgres_url}, Match.seated(guild)
    posted = []
    standin.observe(lambda kind, message: kind == "create" and posted.append(message.text))
    async with ForkedBot(standin, tmp_path, env=settings) as old:
        for member in match.members:
            await member.slash(match.channel, "patchwork settings", auto_pass=False).reply()
        await match.start(variant="express")
        await clocked.start(clock="10m")
        async with ForkedBot(standin, tmp_path, env=settings) as new:
            await new.logged("Ready")
            database = await psycopg.AsyncConnection.connect(postgres_url, autocommit=True)
            await database.execute(
                "WITH clocked AS (UPDATE games SET version = version + 1 WHERE pace = '10m' "
                "RETURNING id) UPDATE turns SET started_at = played - 474, alarm_at = played + 6 "
                "FROM shards WHERE game_id IN (SELECT id FROM clocked)"
            )
            await clocked.channel.shows("your time runs out", timeout=30)
            while not match.table.control(SEW):
                await match.tap(Random(0))
            home = match.table.control(SEW).custom_id
            for emoji in ("➡️", "➡️"):
                table = match.table.copy()
                match.mover(table).tap(match.table, emoji)
                await match.moved_on_from(table)
            ghosts = (int(i.split(":")[-1], 16) for i in (home, match.table.control(SEW).custom_id))
            assert next(ghosts) << 2 == next(ghosts)
            moves = step_of(match.table) - 1
            while match.table:
                moves += bool(match.table.control(SEW))
                before = match.table.copy()
                after = await match.tap(Random(moves))
                moves += not before.control(SEW) and step_of(after) != step_of(before)
            assert len((await match.exported()).moves) == moves
            assert await old.terminate() == 0
            assert await clocked.tap(Random(0))
            rated = await database.execute("SELECT sum(games) FROM ratings")
            assert await rated.fetchone() == (2,)
            await database.close()
    assert sum("your time runs out" in text for text in posted) == 1
    assert sum(" wins" in text for text in posted) == 1
    assert "Traceback" not in old.log + new.log
