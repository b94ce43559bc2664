"""The backups that a running bot makes by itself."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from shutil import copy

import pytest

from bot.hosting import backup_schedule
from bot.hosting.backup_schedule import BackupSchedule
from bot.hosting.settings import Settings
from tests.support import databases as db
from tests.support.forked import ForkedBot


def named(hours_ago):
    return time.strftime(
        "patchwork-%Y-%m-%d-%H%M%S.db", time.gmtime(time.time() - 3600 * hours_ago)
    )


async def test_one_is_made_when_due_and_only_the_last_few_are_kept(standin, database_url, tmp_path):
    async with db.opened(database_url, time.time()) as club:
        await club.play(await db.start_game(club, 1))
    folder, own = tmp_path / "backups", "patchwork-before-the-upgrade.db"
    folder.mkdir()
    older = [named(hours) for hours in (73, 49, 25)]
    for name in (*older, own):
        (folder / name).touch()
    env = {"DATABASE_URL": database_url, "BACKUP_FOLDER": "backups", "BACKUP_KEEP": 2}
    async with ForkedBot(standin, tmp_path, env=env) as bot:
        await bot.logged("Saved 1 game", 120)
        assert await bot.terminate() == 0
        kept, new, other = files = sorted(folder.iterdir())
        assert (kept.name, other.name) == (older[-1], own)
        with closing(sqlite3.connect(new)) as file:
            assert file.execute("SELECT count(*) FROM moves").fetchone()[0] > 10
        await bot.start()
        await bot.logged("The next backup is due")
        assert await bot.terminate() == 0
    assert sorted(folder.iterdir()) == files and "Traceback" not in bot.log


async def test_a_failure_is_logged_with_its_cause_and_play_goes_on(standin, tmp_path):
    (tmp_path / "file").touch()
    channel = standin.guilds[0].add_channel()
    ann = channel.guild.add_member("ann")
    async with ForkedBot(standin, tmp_path, env={"BACKUP_FOLDER": "file/backups"}) as bot:
        await bot.logged("The scheduled backup failed", 120)
        assert "can't be written" in bot.log
        await ann.slash(channel, "board").reply("no game")
        assert await bot.terminate() == 0
    assert bot.log.count("backup failed") == 1


class Resting(Exception):
    """The schedule has nothing more to do for now."""


@pytest.fixture
def run_once(monkeypatch):
    rest = BackupSchedule._rest

    async def stop(schedule, _seconds):
        await rest(schedule, 0)
        raise Resting

    async def run_once(application=1, **settings):
        with pytest.raises(Resting):
            async with asyncio.timeout(120):
                await BackupSchedule(Settings(**settings), application).run(lambda: False)

    monkeypatch.setattr(BackupSchedule, "_rest", stop)
    return run_once


async def test_each_sqlite_file_has_its_own_backups_by_default(
    run_once, migrated_file, monkeypatch
):
    monkeypatch.setattr(backup_schedule.subprocess, "Popen", None)  # a small file needs no process
    for name in ("patchwork", "club"):
        copy(migrated_file, f"{name}.db")
        await run_once(database_url=f"sqlite:///{name}.db", backup_keep=1)
    for folder in (Path("patchwork-backups"), Path("club-backups")):
        [backup] = folder.iterdir()
        assert (folder.stat().st_mode & 0o777, backup.stat().st_mode & 0o777) == (0o700, 0o600)
        assert await db.rows(f"sqlite:///{backup}") == await db.rows("sqlite:///club.db")


async def test_bots_that_share_a_folder_leave_each_others_backups(run_once, migrated_file):
    Path("shared").mkdir()
    for application, file in [(1, f"shared/{named(30)}"), (2, f"shared/{named(1)}"), (1, "a.db")]:
        with closing(sqlite3.connect(copy(migrated_file, file))) as made, made:
            made.execute("INSERT INTO notes VALUES (?, '')", (f"commands {application}",))
    _, theirs = sorted(Path("shared").iterdir())
    await run_once(database_url="sqlite:///a.db", backup_folder="shared", backup_keep=1)
    kept, _new = sorted(Path("shared").glob("*.db"))
    assert kept == theirs


async def test_with_backups_off_an_upgrades_copy_still_goes_after_a_week(run_once, migrated_file):
    copy(migrated_file, "patchwork.db")
    old, recent = (named(hours).replace("-", "-before-upgrade-0007-", 1) for hours in (169, 167))
    anothers = old.replace("patchwork", "club")
    for name in (old, recent, anothers):
        Path(name).touch()
    await run_once(backup_folder="OFF")
    assert {each.name for each in Path().iterdir()} == {"patchwork.db", recent, anothers}
