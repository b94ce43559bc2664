import asyncio
import sqlite3
import traceback
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, make_url, select
from sqlalchemy.exc import IntegrityError

from bot.db.database import Database
from bot.db.errors import ChannelTaken, Unavailable, Unusable
from bot.db.prepared import Prepared, Write
from bot.db.schema import metadata
from bot.game.store.schema import posts
from tests.support.club import ANN, Club, by
from tests.support.relay import Relay


@pytest.fixture
async def club(database_url):
    club = Club(database_url)
    await club.open(patience=0.3)
    yield club
    await club.close()


on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


async def test_the_migrations_build_the_schema(club):
    async with club.store.database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_whole_game_reads_back_as_it_was_played(club):
    game = await club.play(await club.start(variant="classic"))
    stored = await club.stored()
    assert game.position.finished and stored == replace(game, version=stored.version)


@on_sqlite
async def test_sqlite_runs_in_wal_mode_and_syncs_every_commit(club):
    await club.store.actions.claim("a commit that is not synced", 0)
    async with club.store.database.writing() as connection:
        assert (await connection.exec_driver_sql("PRAGMA journal_mode")).scalar() == "wal"
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2


async def refused_and_then_played(club, game, clear):
    with pytest.raises(Unavailable):
        await club.services.turns.advance(by(game.mover))
    await clear()
    assert (await club.services.games.load(1)).game == game == await club.stored()
    assert (await club.services.turns.advance(by(game.mover))).game.turn.step == game.turn.step + 1


async def test_a_lock_held_too_long_refuses_the_move_whole_and_play_goes_on(club):
    game, other = await club.start(), await club.open()
    holding = other.store.database.writing()
    await (await holding.__aenter__()).exec_driver_sql("UPDATE games SET step = step")
    await refused_and_then_played(club, game, lambda: holding.__aexit__(None, None, None))


@on_sqlite
async def test_a_full_disk_halfway_through_a_move_writes_none_of_it(club):
    game, database = await club.start(), club.store.database
    with closing(sqlite3.connect(database.path)) as file:
        # The game's row is updated first; then storing the move needs pages that can't be had.
        file.executescript(
            "CREATE TABLE ballast (data); CREATE TRIGGER heavy AFTER INSERT ON moves "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
        )

    async def allow(pages):
        async with database.writing() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    await allow(1)
    await refused_and_then_played(club, game, lambda: allow(1_000_000))


@on_postgres
async def test_play_goes_on_when_the_server_is_back(club):
    game, url = await club.start(), make_url(club.url)
    server = url.set(database="postgres").render_as_string(False)
    admin = await psycopg.AsyncConnection.connect(server, autocommit=True)
    await admin.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
        [url.database],
    )
    reopen = f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true"
    await refused_and_then_played(club, game, lambda: admin.execute(reopen))
    await admin.close()


async def test_a_database_from_a_newer_release_is_refused(club):
    await club.start()
    async with club.store.database.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unusable, match="newer release"):
        await club.open()
    assert (await club.stored()).users[0] == ANN


@on_sqlite
@pytest.mark.parametrize("damage", ["header", "page", "cut"])
async def test_a_damaged_file_is_refused_untouched(club, damage):
    await club.play(await club.start())
    path = club.store.database.path
    await club.close()
    data = path.read_bytes()
    damaged = {
        "header": b"my notes" + data[8:],
        "page": data[:20_480] + b"\xff" * 40_960 + data[61_440:],
        "cut": data[: len(data) // 2],
    }[damage]
    path.write_bytes(damaged)
    with pytest.raises(Unusable, match="damaged"):
        await club.open()
    assert path.read_bytes() == damaged


async def test_only_the_channels_constraint_means_that_a_channel_is_taken(club):
    await club.start()
    database = club.store.database
    async with database.reading() as connection:
        held = select(posts).where(posts.c.held_channel.is_not(None))
        table = dict((await connection.execute(held)).mappings().one())
    free = table | {"number": 77, "held_channel": None, "message_id": 123456789}

    async def by_commit(row):
        await database.commit([Write(Prepared(insert(posts)), row)])

    async def by_transact(row):
        await database.transact(lambda connection: connection.execute(insert(posts), row))

    for write in (by_commit, by_transact):
        with pytest.raises(ChannelTaken):
            await write(table | {"number": 77})
        for wrong in ({"number": table["number"]}, {"game_id": 99}, {"kind": None}):
            with pytest.raises(IntegrityError) as bug:
                await write(free | wrong)
            assert "123456789" not in "".join(traceback.format_exception(bug.value))


@pytest.mark.parametrize("trouble", ["frozen", "cut"])
async def test_every_wait_on_a_lost_server_ends(migrated_postgres_url, trouble):
    async with Relay(migrated_postgres_url) as relay, asyncio.timeout(60):
        club = Club(relay.url)
        await club.open(patience=0.5)
        game = await club.start()
        with pytest.raises(Unavailable):
            async with club.store.database.writing() as connection:
                await connection.exec_driver_sql("UPDATE games SET step = 99")
                relay.flowing.clear() if trouble == "frozen" else relay.cut()
        relay.flowing.clear()

        async def mend():
            relay.cut()
            relay.flowing.set()

        await refused_and_then_played(club, game, mend)
        await club.close()


async def test_a_statement_that_is_given_up_is_cancelled_on_the_server(migrated_postgres_url):
    database = Database(migrated_postgres_url, patience=0.3)
    with pytest.raises(Unavailable, match="in time"):
        async with database.reading() as connection:
            await connection.exec_driver_sql("SELECT pg_sleep(600)")
    sleeping = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = "
    async with database.reading(slow=True) as connection:
        assert not (await connection.exec_driver_sql(f"{sleeping} current_database()")).all()
    await database.close()
