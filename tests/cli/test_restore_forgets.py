"""A restore brings back nobody who has asked to be forgotten."""

import shutil
from pathlib import Path

import pytest

from tests.support import databases as db
from tests.support.club import ANN, BOB, CAT
from tests.support.releases import RELEASES, contents


@pytest.fixture
def patchwork(monkeypatch):
    async def patchwork(url, *arguments):
        assert await db.patchwork(monkeypatch, url, *arguments, "--replace") == 0
        return str(await db.rows(url))

    return patchwork


async def forget(url, *users, now=db.THEN + 1):
    async with db.opened(url, now) as club:
        for user in users:
            await club.services.forgetting.forget(user)


async def prefer(url, *users):
    async with db.opened(url) as club:
        for user in users:
            await club.services.members.prefer(user, language="de")


@pytest.mark.slow
async def test_they_stay_forgotten_in_a_backup_that_is_older_than_the_key(migrated_url, patchwork):
    await db.filled(migrated_url)
    await prefer(migrated_url, CAT)  # who has no game by which to be known
    await patchwork(migrated_url, "backup", "backup.db")
    backup = Path("backup.db").read_bytes()
    await forget(migrated_url, BOB, CAT)
    for _ in range(2):
        assert str(CAT) not in await patchwork(migrated_url, "restore", "backup.db")
        tables = "seats", "players", "results", "ratings", "daily_attempts"
        people = " UNION ".join(f"SELECT user_id FROM {table}" for table in tables)
        assert {ANN, BOB} & {user for (user,) in await db.execute(migrated_url, people)} == {ANN}
    assert Path("backup.db").read_bytes() == backup
    assert not any(CAT.to_bytes(8) in file.read_bytes() for file in Path().glob("games.db*"))
    async with db.opened(migrated_url) as club:
        assert (await club.stored(db.LIVE)).outcome is not None


async def test_someone_who_came_back_keeps_what_they_have_done_since(sqlite_url, patchwork):
    await patchwork(sqlite_url, "backup", "empty.db")
    await prefer(sqlite_url, CAT)
    await patchwork(sqlite_url, "backup", "before.db")
    await forget(sqlite_url, CAT)
    await prefer(sqlite_url, CAT)
    await patchwork(sqlite_url, "backup", "after.db")
    for name in ("empty.db", "before.db"):
        assert str(CAT) not in await patchwork(sqlite_url, "restore", name)
    assert str(CAT) in await patchwork(sqlite_url, "restore", "after.db")


async def test_a_request_to_a_new_database_holds_for_the_lost_ones_backup(
    sqlite_url, migrated_file, patchwork
):
    await prefer(sqlite_url, ANN, BOB, CAT)
    await forget(sqlite_url, ANN)
    await patchwork(sqlite_url, "backup", "backup.db")
    new = f"sqlite:///{shutil.copy(migrated_file, 'new.db')}"
    await forget(new, CAT)
    for _ in range(2):
        stored = await patchwork(new, "restore", "backup.db")
        assert str(CAT) not in stored and str(BOB) in stored


@pytest.mark.parametrize(
    ("release", "blanking"),
    [
        (RELEASES[0], "UPDATE games SET player0 = 0 WHERE id = 1"),
        (RELEASES[1], "UPDATE seats SET kind = 'forgotten' WHERE game_id = 1 AND seat = 0"),
    ],
    ids=["1.0.0", "1.1.0"],
)
async def test_whom_an_earlier_release_forgot_is_known_by_their_seat(release, blanking, patchwork):
    url = "sqlite:///games.db"
    for name in ("games.db", "backup.db"):
        shutil.copy(release / "patchwork.db", name)
    rows = contents(Path("backup.db"))
    first = {row["seat"]: row["user_id"] for row in rows["results"] if row["game_id"] == 1}
    await db.execute(url, blanking)
    await patchwork(url, "restore", "backup.db")
    seated = {user for (user,) in await db.execute(url, "SELECT user_id FROM seats")}
    assert first[0] not in seated and first[1] in seated
