"""Processes on one PostgreSQL database must agree on SHARD_COUNT."""

import asyncio

import pytest

from bot.db.database import Database
from bot.db.errors import Unusable
from bot.db.presence import Presence
from bot.hosting import attendance
from bot.hosting.attendance import attending
from bot.hosting.settings import Settings
from tests.support import databases as db
from tests.support.forked import ForkedBot

pytestmark = pytest.mark.slow

LAPSE = "UPDATE notes SET value = '0'"


@pytest.fixture
def url(migrated_postgres_url, monkeypatch):
    monkeypatch.setattr(attendance, "RENEW_EVERY", 0.05)
    return migrated_postgres_url


def process(url, count):
    return attending(Settings(database_url=url, shard_count=count))


async def test_another_count_is_refused_while_the_first_runs(url, standin, tmp_path):
    async with ForkedBot(standin, tmp_path, env={"DATABASE_URL": url, "SHARD_COUNT": 2}) as bot:
        with pytest.raises(Unusable, match="SHARD_COUNT=2 is running"):
            async with process(url, 3):
                pass
        async with process(url, 2):
            pass
        assert await bot.terminate() == 0
    assert await db.execute(url, "SELECT name FROM notes WHERE name ~ '^process'") == []


async def test_another_count_starts_once_a_silent_process_has_lapsed(url):
    database = Database(url)
    old, new = Presence(database, 2), Presence(database, 3)
    await old.announce()
    assert [*await new.announce()] == [2]
    joining = asyncio.create_task(attendance.join(new))
    await db.execute(url, LAPSE)
    await joining
    # The old one had only lost the database, and now finds its place taken.
    staying = asyncio.create_task(attendance.stay(new))
    with pytest.raises(Unusable, match="SHARD_COUNT=3 is running"):
        await attendance.stay(old)
    assert staying.cancel()
    await asyncio.wait([staying])
    await database.close()
