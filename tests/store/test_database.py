import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, make_url

from bot.store.errors import Refused, Unavailable
from bot.store.schema import metadata
from tests.sessions.table import ANN, Table, by


@pytest.fixture
async def table(database_url):
    table = Table(database_url)
    await table.open(patience=0.3)
    yield table
    await table.close()


on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


async def test_the_migrations_build_the_schema(table):
    async with table.club.store.database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_whole_game_reads_back_as_it_was_played(table):
    game = await table.play_out(await table.start(variant="classic"))
    assert game.position.finished and await table.stored() == game


@on_sqlite
async def test_sqlite_runs_in_wal_mode_and_syncs_every_commit(table):
    async with table.club.store.database.reading() as connection:
        assert (await connection.exec_driver_sql("PRAGMA journal_mode")).scalar() == "wal"
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2


async def refused_and_then_played(table, game, clear):
    with pytest.raises(Unavailable):
        await table.club.turns.advance(by(game.mover))
    await clear()
    assert await table.club.ledger.load(1) == game == await table.stored()
    assert (await table.club.turns.advance(by(game.mover))).row.step == game.row.step + 1


async def test_a_lock_held_too_long_refuses_the_move_whole_and_play_goes_on(table):
    game, other = await table.start(), await table.open()
    holding = other.store.database.writing()
    await (await holding.__aenter__()).exec_driver_sql("UPDATE games SET stage = stage")
    await refused_and_then_played(table, game, lambda: holding.__aexit__(None, None, None))


@on_sqlite
async def test_a_full_disk_halfway_through_a_move_writes_none_of_it(table):
    game, database = await table.start(), table.club.store.database
    with closing(sqlite3.connect(database.path)) as file:
        # The game's row is updated first; then storing the move needs pages that can't be had.
        file.executescript(
            "CREATE TABLE ballast (data); CREATE TRIGGER heavy AFTER INSERT ON moves "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
        )

    def no_more_pages(connection, *_):
        connection.cursor().execute("PRAGMA max_page_count = 1")

    async def make_room():
        event.remove(database.engine.sync_engine, "checkout", no_more_pages)
        await database.close()

    await database.close()
    event.listen(database.engine.sync_engine, "checkout", no_more_pages)
    await refused_and_then_played(table, game, make_room)


@on_postgres
async def test_play_goes_on_when_the_server_is_back(table):
    import asyncpg

    game, url = await table.start(), make_url(table.url)
    admin = await asyncpg.connect(url.set(database="postgres").render_as_string(False))
    await admin.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1",
        url.database,
    )
    reopen = f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true"
    await refused_and_then_played(table, game, lambda: admin.execute(reopen))
    await admin.close()


async def test_a_database_from_a_newer_release_is_refused(table):
    await table.start()
    async with table.club.store.database.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refused, match="newer release"):
        await table.open()
    assert (await table.stored()).row.players[0] == ANN


@on_sqlite
@pytest.mark.parametrize("damage", ["header", "page", "cut"])
async def test_a_damaged_file_is_refused_untouched(table, damage):
    await table.play_out(await table.start())
    await table.close()
    path = table.club.store.database.path
    data = path.read_bytes()
    damaged = {
        "header": b"my notes" + data[8:],
        "page": data[:20_480] + b"\xff" * 8192 + data[28_672:],
        "cut": data[: len(data) // 2],
    }[damage]
    path.write_bytes(damaged)
    with pytest.raises(Refused, match="damaged"):
        await table.open()
    assert path.read_bytes() == damaged
