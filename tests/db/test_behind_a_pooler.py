import time

import pytest

from bot.hosting.attendance import attending
from bot.hosting.settings import Settings
from tests.support import databases as db


@pytest.fixture
def patchwork(set_up_for_standin, monkeypatch, capsys):
    async def patchwork(url, *arguments, status=0):
        ended = await db.patchwork(monkeypatch, url, *arguments)
        said = "".join(capsys.readouterr())
        assert ended == status, said
        return said

    return patchwork


@pytest.mark.parametrize("options", ["", "?pgbouncer=true&schema=club"])
async def test_check_backup_and_restore(patchwork, pooled_url, options):
    await db.execute(pooled_url, "CREATE SCHEMA club")
    url = pooled_url + options
    assert "no tables yet" in await patchwork(url, "check")
    saved = db.lasting(await db.filled(url))
    assert "is up to date" in await patchwork(url, "check")
    await patchwork(url, "backup", "backup.db")
    await db.execute(url, "DELETE FROM moves")
    # The pooler still holds the sessions that the bot used.
    await patchwork(url, "restore", "backup.db", "--replace")
    assert await db.rows(url) == saved


async def test_nothing_is_restored_under_a_running_bot(patchwork, pooled_url, postgres_url):
    async with db.opened(postgres_url) as club:
        await club.bot.tick()
        await patchwork(pooled_url, "backup", "backup.db")
        assert "stop the bot" in await patchwork(pooled_url, "restore", "backup.db", status=1)
    async with db.opened(pooled_url) as club:
        await club.bot.tick()
    # The pooler's idle sessions don't pass for a bot, even when seen from the direct address.
    await patchwork(postgres_url, "restore", "backup.db")
    async with db.opened(pooled_url, now=time.time() + 3600) as club:
        await club.bot.tick()
        assert "stop the bot" in await patchwork(pooled_url, "restore", "backup.db", status=1)


async def test_nothing_is_restored_under_a_bot_that_has_lost_discord(patchwork, pooled_url):
    async with db.opened(pooled_url) as club:
        await db.start_game(club, 1)
    # It is present, and has never had a beat.
    async with attending(Settings(database_url=pooled_url)):
        await patchwork(pooled_url, "backup", "backup.db")
        said = await patchwork(pooled_url, "restore", "backup.db", "--replace", status=1)
        assert "stop the bot" in said
    for _ in range(2):  # the backup's own note of that process is not restored
        await patchwork(pooled_url, "restore", "backup.db", "--replace")


async def test_check_names_what_is_wrong_with_an_option(patchwork, pooled_url):
    read_only = f"{pooled_url}?options=-c%20default_transaction_read_only%3Don"
    assert "read-only" in await patchwork(read_only, "check", status=1)
    assert "colour" in await patchwork(f"{pooled_url}?colour=red", "check", status=1)
    said = await patchwork(f"{pooled_url}?channel_binding=require", "check", status=1)
    assert "FAILED  Database" in said and "sslmode=verify-full" in said
