"""Processes that reach PostgreSQL through a pooler in transaction mode."""

import asyncio
from random import Random

import pytest

from tests.support import databases as db
from tests.support.forked import ForkedBot
from tests.support.match import Match


async def play(match):
    await match.start(variant="express")
    random = Random(1)
    while match.table:
        await match.tap(random)
    assert (await match.exported()).positions()[-1].finished


@pytest.mark.parametrize(("options", "shards"), [("", 2), ("?pgbouncer=true&schema=club", 1)])
async def test_games_are_played_side_by_side(standin, pooled_url, tmp_path, options, shards):
    await db.execute(pooled_url, "CREATE SCHEMA club")
    matches = [Match.seated(standin.add_guild()) for _ in range(2)]
    settings = {"DATABASE_URL": pooled_url + options, "SHARD_COUNT": shards}
    bots = [ForkedBot(standin, tmp_path, env=settings | {"SHARD_IDS": n}) for n in "01"[:shards]]
    try:
        # Together, on an empty database: one of them migrates.
        await asyncio.gather(*(bot.start() for bot in bots))
        await asyncio.gather(*map(play, matches))
    finally:
        await asyncio.gather(*(bot.kill() for bot in bots))
    assert not any("Traceback" in bot.log or "prepared" in bot.log for bot in bots)
    games = f"{'club' if options else 'public'}.games"
    assert await db.execute(pooled_url, f"SELECT count(ended_at) FROM {games}") == [(2,)]
