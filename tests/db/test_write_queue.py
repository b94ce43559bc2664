"""SQLite has one writer, with one queue, and its files are private."""

import asyncio
import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import insert, select

from bot.db import examining, exporting
from bot.db.database import Database
from bot.db.errors import Unavailable
from bot.db.prepared import Prepared, Write
from bot.db.presence import is_in_use
from bot.db.schema import notes
from bot.db.write_queue import WriteQueue
from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.seats import Open
from bot.game.services.venue import Venue
from bot.game.store.damage import unreadable
from bot.hosting.features import store_on
from tests.support.club import CAT, Club, by

NOTE = Prepared(insert(notes))


@pytest.fixture
async def database(sqlite_url):
    database = Database(sqlite_url, patience=0.2)
    await database.open()
    yield database
    await database.close()


def note(name):
    return {"name": name, "value": ""}


def written(database):
    """In the order of their commits."""
    with closing(sqlite3.connect(f"{database.path.as_uri()}?mode=ro", uri=True)) as file:
        return [name for (name,) in file.execute("SELECT name FROM notes ORDER BY rowid")]


async def test_a_move_outwaits_another_write_that_takes_longer_than_its_patience(sqlite_url):
    club = Club(sqlite_url)
    await club.open(patience=0.1)
    game = await club.start()
    async with club.store.database.writing() as connection:
        move = asyncio.create_task(club.services.turns.advance(by(game.mover)))
        for number in range(8):
            await connection.execute(NOTE.statement, note(str(number)))
            await asyncio.sleep(0.05)
        assert not move.done()
    assert (await move).game.turn.step == game.turn.step + 1
    await club.close()


async def test_writes_of_every_kind_are_made_in_order_while_the_loop_stands_still(database):
    done = threading.Event()

    async def twice(connection):
        await connection.execute(NOTE.statement, note("b"))
        found = await connection.scalar(select(notes.c.name).filter_by(name="b"))
        await connection.execute(NOTE.statement, note(found * 2))

    async def alone():
        async with database.writing(one_statement=True) as connection:
            await connection.execute(NOTE.statement, note("c"))

    async def last(_):
        done.set()

    writes = asyncio.gather(
        database.commit([Write(NOTE, note("a"))]),
        database.transact(twice),
        alone(),
        database.wipe(),
        database.commit([Write(NOTE, note("d"))], durable=False),
        database.transact(last),
    )
    await asyncio.sleep(0)
    assert done.wait(30)
    assert written(database) == ["a", "b", "bb", "c", "d"]
    await writes


async def test_a_challenge_a_game_and_the_scheduler_never_hold_the_queue(small_club, monkeypatch):
    held = []
    hold = WriteQueue.held
    monkeypatch.setattr(WriteQueue, "held", lambda queue: held.append(queue) or hold(queue))
    await small_club.services.of(Challenges).challenge(by(CAT, 5), Venue(), Proposal(Open()))
    game = await small_club.start(clock="2m")
    await small_club.run_for(30)
    assert (await small_club.play(game)).outcome
    assert not held


async def test_a_transaction_that_fails_or_is_cancelled_leaves_nothing(database):
    begun = asyncio.Event()

    async def failing(connection):
        await connection.execute(NOTE.statement, note("failed"))
        raise KeyError

    async def straying(connection):
        await connection.execute(NOTE.statement, note("strayed"))
        await asyncio.sleep(0)

    async def holding():
        async with database.writing() as connection:
            await connection.execute(NOTE.statement, note("cancelled"))
            begun.set()
            await asyncio.Event().wait()

    with pytest.raises(KeyError):
        await database.transact(failing)
    with pytest.raises(RuntimeError, match="awaited"):
        await database.transact(straying)
    holders = [asyncio.create_task(holding()) for _ in range(2)]
    await begun.wait()
    for holder in holders:
        holder.cancel()
    await database.commit([Write(NOTE, note("kept"))])
    assert written(database) == ["kept"]


async def test_a_transaction_that_falls_silent_loses_its_turn(database):
    with pytest.raises(Unavailable):
        async with database.writing() as connection:
            await connection.execute(NOTE.statement, note("silent"))
            await database.commit([Write(NOTE, note("waiting"))])
    assert written(database) == ["waiting"]


async def test_a_reader_can_neither_write_nor_checkpoint(database):
    await database.commit([Write(NOTE, note("in the journal"))])
    before = database.path.read_bytes()
    with pytest.raises(Unavailable, match="readonly"):
        async with database.reading() as connection:
            await connection.execute(NOTE.statement, note("by a reader"))
    with suppress(Unavailable):
        async with database.reading() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint")
    assert database.path.read_bytes() == before
    await database.close()
    assert database.path.read_bytes() != before
    assert not os.path.exists(f"{database.path}-wal")


async def test_backup_and_check_do_not_checkpoint_even_as_the_last_to_close(database, tmp_path):
    await database.commit([Write(NOTE, note("in the journal"))])
    crashed = tmp_path / "odd #1 %41.db"
    for ending in ("", "-wal"):
        shutil.copy(f"{database.path}{ending}", f"{crashed}{ending}")
    before = crashed.read_bytes(), Path(f"{crashed}-wal").read_bytes()
    other = Database(f"sqlite:///{str(crashed).replace('%', '%25')}")
    assert await examining.examine(other)
    assert not await unreadable(store_on(other), lambda *_: None, ended_too=True)
    await exporting.export(other, tmp_path / "copy.db", lambda *_: None)
    await other.close()
    assert (crashed.read_bytes(), Path(f"{crashed}-wal").read_bytes()) == before


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("umask", [0, 0o277])
async def test_a_new_database_is_private_from_the_start(tmp_path, monkeypatch, umask):
    monkeypatch.setattr("bot.db.files.make_private", lambda _: None)
    database = Database(f"sqlite:///{tmp_path}/new.db")
    usual = os.umask(umask)
    try:
        await database.open()
        await database.commit([Write(NOTE, note("a"))])
        assert await is_in_use(database)
    finally:
        os.umask(usual)
    assert modes(tmp_path) == {f"new.db{end}": 0o600 for end in ("", "-wal", "-shm", ".lock")}
    await database.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
async def test_older_files_are_made_private_and_no_others(sqlite_url, tmp_path):
    database = Database(sqlite_url)
    for name in ("games.db.lock", "games.db.damaged-1", "games.db.txt"):
        (tmp_path / name).touch()
    with closing(sqlite3.connect(database.path)) as reader:
        reader.execute("SELECT * FROM notes").fetchall()
        for file in tmp_path.iterdir():
            file.chmod(0o664)
        await database.open()
        found = modes(tmp_path)
    await database.close()
    assert found.pop("games.db.txt") == 0o664
    assert [*found.values()] == [0o600] * 5
