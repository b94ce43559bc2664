import asyncio
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.cli import backups
from bot.db import exporting, migrate, restoring
from bot.db.database import Database
from bot.db.errors import Unavailable
from bot.features.ratings.service import Standings
from tests.support import databases as db
from tests.support.club import ANN, by
from tests.support.organiser import Organiser

SOURCE, TARGET = "sqlite:///source.db", "sqlite:///target.db"


@pytest.fixture
def patchwork(monkeypatch):
    for module in ("sqlite_file", "exporting", "restoring"):
        monkeypatch.setattr(f"bot.db.{module}.BATCH", 7)
    return lambda url, *arguments: db.patchwork(monkeypatch, url, *arguments)


@pytest.fixture
def refused(patchwork, capsys):
    async def refused(url, *arguments):
        capsys.readouterr()
        assert await patchwork(url, *arguments) == 1
        [sentence] = capsys.readouterr().err.splitlines()
        return sentence

    return refused


_saved = []


@pytest.fixture
async def saved(patchwork):
    """The rows of a backup, which lies in backup.db."""
    if not _saved:
        rows = db.lasting(await db.filled(SOURCE))
        assert await patchwork(SOURCE, "backup", "backup.db") == 0
        _saved.extend((rows, Path("backup.db").read_bytes()))
    Path("backup.db").write_bytes(_saved[1])
    return _saved[0]


@pytest.fixture(params=["to sqlite", "to postgres"])
def target_url(request, database_url):
    if request.param == "to sqlite":
        return TARGET
    server = request.getfixturevalue("postgres_url")
    return make_url(server).update_query_dict({"schema": "other"}).render_as_string(False)


@pytest.mark.slow
async def test_every_row_comes_back_and_play_goes_on(database_url, target_url, patchwork):
    if target_url != TARGET:
        await db.execute(target_url, "CREATE SCHEMA other")
    async with db.opened(database_url) as running:
        await db.fill(running)
        assert await patchwork(database_url, "backup", "safe/b.db") == 0
    before, backup = await db.rows(database_url), Path("safe/b.db").read_bytes()
    assert all(before.values()) and len(before["games"]) < db.LAST_ID

    assert await patchwork(target_url, "restore", "safe/b.db") == 0
    assert await db.rows(target_url) == db.lasting(before)
    assert Path("safe/b.db").read_bytes() == backup
    assert [path.name for path in Path("safe").iterdir()] == ["b.db"]

    async with db.opened(target_url, now=db.THEN + 5000) as club:
        await club.bot.tick()
        game = await club.services.games.find(by(ANN, 2, db.FILLED_SERVER))
        assert game.caught_up(club.services.time.of(game)).clock.began == pytest.approx(
            db.THEN + 5000, abs=0.01
        )
        assert (await club.play(game)).outcome.ending == "played"
        assert (await db.start_game(club, 4)).id == db.LAST_ID + 1
        await club.services.of(Standings).reset(by(ANN, server=db.FILLED_SERVER))


async def test_a_backup_holds_one_moment_while_play_goes_on(database_url, saved, patchwork):
    assert await patchwork(database_url, "restore", "backup.db") == 0
    loop, played = asyncio.get_running_loop(), []
    async with db.opened(database_url) as club:

        async def new_game():
            return await club.play(await db.start_game(club, 9), 2)

        def progress(_done, _total):
            if not played:
                played.append(asyncio.run_coroutine_threadsafe(new_game(), loop).result(30))

        source = Database(database_url)
        export = exporting.export(source, Path("target.db"), progress)
        await asyncio.to_thread(backups._finish, source, export)
    assert played and await db.rows(TARGET) == saved


async def test_data_is_overwritten_only_with_replace(database_url, saved, patchwork, refused):
    async with db.opened(database_url) as club:
        for channel in range(5):
            await db.start_game(club, channel)
            await Organiser(club).create(0)
    before = await db.rows(database_url)
    assert "--replace" in await refused(database_url, "restore", "backup.db")
    assert await db.rows(database_url) == before
    assert await patchwork(database_url, "restore", "backup.db", "--replace") == 0
    assert await db.rows(database_url) == saved
    async with db.opened(database_url) as club:
        assert (await db.start_game(club, 9)).id == 6
        boss = Organiser(club)
        await boss.create(0)
        assert boss.id == 6


async def test_nothing_is_restored_under_a_running_bot(database_url, saved, patchwork, refused):
    async with db.opened(database_url) as club:
        await club.bot.tick()
        assert "stop the bot" in await refused(database_url, "restore", "backup.db", "--replace")
        assert await club.store.games.load(db.LIVE) is None
    assert await patchwork(database_url, "restore", "backup.db") == 0


async def test_a_bot_behind_a_pooler_is_known_by_its_beat(postgres_url, saved, refused):
    async with db.opened(postgres_url, now=time.time() + 3600) as club:
        await club.bot.tick()
    assert "stop the bot" in await refused(postgres_url, "restore", "backup.db", "--replace")


async def test_a_restore_that_is_cut_short_changes_nothing(database_url, saved):
    async with db.opened(database_url) as club:
        await db.start_game(club, 8)
    before = await db.rows(database_url)

    def interrupt(done, total):
        if total // 2 < done < total:
            raise InterruptedError

    database = Database(database_url)
    with pytest.raises((InterruptedError, Unavailable)):
        await restoring.load(database, Path("backup.db"), interrupt, True)
    await database.close()
    assert await db.rows(database_url) == before


def change(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as file:
            file.executescript(statement)

    return spoil


@pytest.mark.slow
async def test_a_game_deleted_by_hand_stops_no_backup(patchwork):
    await db.filled(SOURCE)
    [(games,)] = await db.execute(SOURCE, "SELECT count(*) FROM games")
    change("DELETE FROM games WHERE id = 1")(Path("source.db"))
    assert await patchwork(SOURCE, "backup", "backup.db") == 0
    assert await patchwork(TARGET, "restore", "backup.db") == 0
    assert await db.execute(TARGET, "SELECT count(*) FROM games") == [(games - 1,)]
    seats = "SELECT count(*) FROM seats"
    assert await db.execute(TARGET, seats) == [(2 * games - 2,)]
    assert await db.execute(SOURCE, seats) == [(2 * games,)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (db.damage, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: path.write_text("-- PostgreSQL database dump\n" * 9), "is no backup"),
        (lambda path: path.write_text(""), "no Patchwork backup"),
        (lambda path: path.unlink(), "no file"),
        (change("DROP TABLE alembic_version"), "no Patchwork backup"),
        (change("DROP TABLE ratings"), "missing ratings table"),
        (change("DELETE FROM games"), "has no game"),
        (change("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ],
)
async def test_a_bad_backup_is_refused(saved, refused, spoil, cause):
    spoil(Path("backup.db"))
    assert cause in await refused(TARGET, "restore", "backup.db", "--replace")
    assert not Path("target.db").exists() and not list(Path().glob(".patchwork-*"))


@pytest.mark.parametrize("spoil", [db.damage, lambda path: path.write_bytes(b"\1" * 5000)])
async def test_a_damaged_database_is_set_aside(saved, patchwork, refused, spoil):
    target = shutil.copy(Path("backup.db"), Path("target.db"))
    spoil(target)
    spoilt, good = target.read_bytes(), Path("backup.db").read_bytes()
    assert "is damaged" in await refused(TARGET, "backup", "backup.db", "--replace")
    assert Path("backup.db").read_bytes() == good
    assert "--replace" in await refused(TARGET, "restore", "backup.db")
    assert await patchwork(TARGET, "restore", "backup.db", "--replace") == 0
    assert await db.rows(TARGET) == saved
    assert [path.read_bytes() for path in Path().glob("target.db.damaged-*")] == [spoilt]


async def test_an_upgrade_is_undone_by_restoring_over_it(saved, patchwork):
    shutil.copy("backup.db", "target.db")
    await db.make_newer(TARGET)
    assert await patchwork(TARGET, "restore", "backup.db", "--replace") == 0
    assert await db.execute(TARGET, "SELECT * FROM alembic_version") == [migrate.revisions()[:1]]


async def test_another_programs_database_is_never_replaced(database_url, saved, refused):
    await db.execute(database_url, "CREATE TABLE games (title text)")
    assert "another program" in await refused(database_url, "restore", "backup.db", "--replace")
    assert await db.execute(database_url, "SELECT title FROM games") == []


async def test_a_backup_overwrites_nothing_unasked(saved, patchwork, refused):
    shutil.copy("backup.db", "target.db")
    Path("link.db").hardlink_to("target.db")
    for command, name in [
        ("backup", "target.db-wal"),
        ("backup", "link.db"),
        ("restore", "target.db"),
    ]:
        assert "DATABASE_URL names" in await refused(TARGET, command, name, "--replace")
    assert "--replace" in await refused(TARGET, "backup", "backup.db")
    assert "not a file" in await refused(TARGET, "backup", ".", "--replace")
    assert "can't be written" in await refused(TARGET, "backup", "backup.db/b.db")
    assert await patchwork(TARGET, "backup", "backup.db", "--replace") == 0
    assert await db.rows(TARGET) == saved


async def test_an_empty_database_gives_no_backup(database_url, refused):
    assert "nothing to back up" in await refused(database_url, "backup", "backup.db")
    assert list(Path().iterdir()) == []


async def test_a_later_release_takes_and_restores_an_older_schema(
    database_url, saved, patchwork, monkeypatch, request
):
    assert await patchwork(database_url, "restore", "backup.db") == 0
    old, config = migrate.revisions()[0], migrate._config()
    later = shutil.copytree(config.get_main_option("script_location"), "migrations")
    Path(later, "versions", "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', '{old}'\n"
        "def upgrade():\n    op.execute(\"UPDATE notes SET value = 'migrated'\")\n"
    )
    config.set_main_option("script_location", str(Path(later).resolve()))
    monkeypatch.setattr(migrate, "_config", lambda: config)
    migrate.revisions.cache_clear()
    request.addfinalizer(migrate.revisions.cache_clear)

    assert await patchwork(database_url, "backup", "old.db") == 0
    assert await patchwork(TARGET, "restore", "old.db") == 0
    assert await db.rows(TARGET) == saved | {"notes": [("commands", "migrated")]}
    assert await db.rows(database_url) == await db.rows("sqlite:///old.db") == saved


async def test_a_long_run_shows_its_progress(saved, patchwork, monkeypatch, capsys):
    monkeypatch.setattr("bot.hosting.reports._BAR_AFTER", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert await patchwork(TARGET, "restore", "backup.db") == 0
    assert "Restoring: 100%" in capsys.readouterr().err


async def test_a_backup_with_a_spoilt_live_game_is_restored_with_a_warning(
    saved, patchwork, capsys
):
    change(f"UPDATE moves SET line = 'pasz' WHERE game_id = {db.LIVE}")(Path("backup.db"))
    assert await patchwork(TARGET, "restore", "backup.db") == 0
    assert f"Warning: game {db.LIVE} (moves) can't be read" in capsys.readouterr().out
