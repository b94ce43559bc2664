"""Migrating the first release's database. `test_upgrades.py` plays on after it."""

import asyncio
import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.db import migrate
from bot.db.database import Database
from tests.support import databases as db
from tests.support.club import Club

RELEASED = Path(__file__).parents[1] / "fixtures/1.0.0/patchwork.db"
KILLED = """
import asyncio, os, signal, sys
from bot.db import migrate
from bot.db.database import Database

def die(_, done, total):
    if done >= total * float(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

migrate.LoggedProgress.__call__ = die
asyncio.run(Database(sys.argv[1]).open())
"""


async def as_released(url):
    """Put the fixture's rows in the release's own tables."""
    database = Database(url)
    if database.path:
        shutil.copy(RELEASED, database.path)
        return
    async with database.writing() as connection:
        await connection.run_sync(migrate.upgrade, "0001")
        with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as file:
            file.row_factory = sqlite3.Row
            for table in ("games", "moves", "results", "ratings"):
                rows = json.dumps([dict(row) for row in file.execute(f"SELECT * FROM {table}")])
                filled = f"SELECT * FROM json_populate_recordset(NULL::{table}, :rows)"
                await connection.execute(text(f"INSERT INTO {table} {filled}"), {"rows": rows})
    await database.close()


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.5, 1])
async def test_a_migration_that_is_killed_leaves_the_old_database_as_it_was(database_url, share):
    await as_released(database_url)
    everything = [f"SELECT * FROM {t} ORDER BY 1, 2" for t in ("games", "moves", "results")]
    before = [await db.execute(database_url, query) for query in everything]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", KILLED, database_url, str(share)
    )
    assert await process.wait() == -signal.SIGKILL
    assert await db.execute(database_url, "SELECT * FROM alembic_version") == [("0001",)]
    assert [await db.execute(database_url, query) for query in everything] == before
    async with Club(database_url) as club:
        assert (await club.stored(3)).fitting is not None


async def test_it_logs_its_progress_and_a_new_database_has_none_to_log(
    database_url, tmp_path, caplog
):
    caplog.set_level("INFO", "bot")
    async with Club(f"sqlite:///{tmp_path}/new.db"):
        assert caplog.messages == []
    await as_released(database_url)
    async with Club(database_url):
        logged = [each.message for each in caplog.records if each.name == "bot.db.migrate"]
    assert logged == [f"Upgrading the database: {n}%" for n in (0, 50, 100)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    ["preview = 'x'", "preview = '99 1'", "circle = ''", "variant = 'chess'", "remark = '?'"],
)
async def test_a_spoilt_game_is_carried_over_and_spoils_no_other(tmp_path, change):
    url = f"sqlite:///{tmp_path}/games.db"
    await as_released(url)
    await db.execute(url, f"UPDATE games SET {change}, notice = 'x', clock = '?' WHERE id = 3")
    async with Club(url) as club:
        await club.bot.tick()
        damaged = [number for number in range(1, 6) if (await club.stored(number)).history.damaged]
    assert damaged == [3]
