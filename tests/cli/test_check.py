import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import databases as db
from tests.support.club import ANN

FILE = "sqlite:///games.db"


@pytest.fixture
def check(standin, set_up_for_standin, monkeypatch, capsys):
    async def check(url, status):
        assert await db.patchwork(monkeypatch, url, "check") == status
        said = "".join(capsys.readouterr())
        assert standin.token not in said and "secret" not in said
        return said

    return check


async def test_a_new_set_up_passes_and_nothing_is_made(check, database_url, standin):
    said = await check(database_url, 0)
    assert said.count("ok      ") == 3 + database_url.startswith("sqlite")
    assert f"client_id={standin.user.id}" in said
    assert "no tables yet" in await check(database_url, 0)
    assert list(Path().iterdir()) == [] and standin.gateway.identifies == 0


async def test_a_database_in_use_passes_and_a_newer_one_fails(check, database_url):
    async with db.opened(database_url):
        assert "is up to date" in await check(database_url, 0)
    await db.make_newer(database_url)
    said = await check(database_url, 1)
    assert "upgrade patchwork-bot" in said and "ok      Token" in said


async def test_damage_is_found_and_left_alone(check):
    async with db.opened(FILE) as club:
        await db.start_game(club, 1)
    db.damage(Path("games.db"))
    before = Path("games.db").read_bytes()
    assert "patchwork restore" in await check(FILE, 1)
    assert Path("games.db").read_bytes() == before


async def test_a_database_that_cannot_be_written_fails(check, postgres_url):
    assert "read-only" in await check(
        f"{postgres_url}?options=-c%20default_transaction_read_only%3Don", 1
    )
    Path("file").touch()
    assert "no folder" in await check("sqlite:///file/games.db", 1)


async def test_an_unreachable_database_fails(check, taken_port):
    said = await check(f"postgres://ann:secret@127.0.0.1:{taken_port}/games", 1)
    assert "see that the server is up" in said


async def test_each_fault_of_the_token_has_its_remedy(check, monkeypatch, taken_port):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert "reset it" in await check(FILE, 1)
    monkeypatch.setenv("DISCORD_API_URL", f"http://127.0.0.1:{taken_port}")
    assert "check the network" in await check(FILE, 1)
    monkeypatch.delenv("DISCORD_TOKEN")
    Path(".env").write_text("DISCORD_TOKN=secret")
    said = await check(FILE, 1)
    assert "is not set" in said and "did you mean DISCORD_TOKEN?" in said


async def test_bad_settings_fail(check):
    Path(".env").write_text("SHARD_COUNT=secret")
    assert "FAILED  Settings: SHARD_COUNT" in await check(FILE, 1)


async def test_a_game_whose_moves_are_spoilt_is_named(check, database_url):
    await db.filled(database_url)
    assert "warning" not in await check(database_url, 0)
    await db.execute(database_url, "UPDATE moves SET line = 'pasz' WHERE number = 2")
    assert "FAILED  Database: game 1 (moves) and game 2 (moves)" in await check(database_url, 1)


async def test_a_disk_that_is_wiped_fails_unless_the_host_says_that_it_lasts(check, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setattr("bot.hosting.startup_checks._mounts", dict)
    assert "FAILED  Database: The bot won't run" in await check(FILE, 1)
    monkeypatch.setenv("DISK_IS_PERSISTENT", "yes")
    assert "games-backups" in await check(FILE, 0)


async def test_the_folder_for_backups_is_checked(check, monkeypatch):
    monkeypatch.setenv("BACKUP_FOLDER", "new/backups")
    assert "ok      Backups: every 24 h" in await check(FILE, 0)
    Path("new").touch()
    assert "change BACKUP_FOLDER" in await check(FILE, 1)


async def test_a_game_that_was_deleted_by_hand_is_no_damage_and_keeps_nobody_on_record(check):
    async with db.opened(FILE) as club:
        await db.start_game(club, 1)
        await db.start_game(club, 2)
    with closing(sqlite3.connect("games.db")) as file, file:
        file.execute("UPDATE games SET circle = 'oops' WHERE id = 1")
    said = await check(FILE, 1)
    assert "game 1 (games.variant, revision, circle, reserve or handicap)" in said
    assert "restore" not in said
    async with db.opened(FILE) as club:
        assert (await club.stored(1)).position.variant == (await club.stored(2)).position.variant
    with closing(sqlite3.connect("games.db")) as file, file:
        file.execute("DELETE FROM games WHERE id = 1")
    assert "is up to date" in await check(FILE, 0)
    async with db.opened(FILE) as club:
        await club.services.forgetting.forget(ANN)
    with closing(sqlite3.connect("games.db")) as file:
        assert file.execute("SELECT * FROM seats WHERE user_id = ?", (ANN,)).fetchall() == []
