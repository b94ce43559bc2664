"""An upgrade leaves a copy to which the older release can go back."""

import json
from pathlib import Path
from random import Random

import pytest

from bot.db import migrate, whole_copies
from bot.db.database import Database
from bot.db.errors import Unusable
from bot.front.transport.wall_clock import WallClock
from bot.game.services import Services
from bot.hosting.features import store_on
from bot.hosting.opening import open_database
from bot.hosting.settings import Settings
from tests.support import databases as db
from tests.support.releases import OUTDATED, RELEASES, contents, install


async def start(url, **settings):
    settings = Settings(database_url=url, **settings)
    services = Services(store_on(Database(url)), lambda: db.THEN, Random())
    try:
        await open_database(settings, WallClock(), services)
    finally:
        await services.close()


def copies():
    return sorted(Path().rglob("*-before-upgrade-*"))


async def revision(url):
    return (await db.execute(url, "SELECT version_num FROM alembic_version"))[0][0]


@pytest.mark.parametrize("release", OUTDATED, ids=lambda folder: folder.name)
async def test_each_release_is_upgraded_with_a_copy_that_restores_whole(
    release, database_url, monkeypatch
):
    before = await install(release, database_url)
    counts = json.loads((release / "expected.json").read_text())["rows"]
    for _ in range(2):
        await start(database_url, backup_folder="backups")
    upgraded = await db.rows(database_url)
    assert {name: len(upgraded[name]) for name in counts} == counts | {
        name: counts[name] + 1 for name in {"notes"} & {*counts}
    }
    [copy] = copies()
    assert contents(copy) == before and copy.stat().st_mode & 0o777 == 0o600
    await db.execute(database_url, "DELETE FROM moves")
    assert await db.patchwork(monkeypatch, database_url, "restore", copy, "--replace") == 0
    restored = await db.rows(database_url)
    del restored["notes"], upgraded["notes"]  # a start leaves one
    assert restored == upgraded


async def test_nothing_is_migrated_if_the_copy_fails(database_url, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    await install(RELEASES[1], database_url)
    monkeypatch.setattr(whole_copies, "publish", full)
    with pytest.raises(Unusable, match=r"No space left.*untouched"):
        await start(database_url, backup_folder="backups")
    assert await revision(database_url) == "0007"
    assert not copies() and not [*Path().rglob(".patchwork-*")]


async def test_starts_that_keep_failing_spoil_no_copy_and_fill_no_disk(monkeypatch):
    url = "sqlite:///patchwork.db"
    await install(RELEASES[1], url)
    monkeypatch.setattr(migrate, "upgrade_file", lambda *_: 1 / 0)

    async def crash():
        with pytest.raises(ZeroDivisionError):
            await start(url)
        return {copy: copy.read_bytes() for copy in copies()}

    first = await crash()
    assert await crash() == first and len(first) == 1
    for number in range(3):  # the old release has run in between
        await db.execute(url, f"INSERT INTO notes VALUES ('{number}', '')")
        later = await crash()
    assert len(later) == 2 and first.items() <= later.items()
    assert contents(max(later)) == contents(Path("patchwork.db"))


async def test_a_new_database_needs_no_copy(database_url):
    await start(database_url, backup_folder="backups")
    assert not copies() and await revision(database_url) == migrate.revisions()[0]
