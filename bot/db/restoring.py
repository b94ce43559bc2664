"""Putting a backup in the place of a database."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import Boolean, Integer, exc, text

from bot.db import addresses, files, migrate, sqlite_file
from bot.db.database import Database
from bot.db.errors import Unusable
from bot.db.examining import id_counter
from bot.db.notes import REBUILD
from bot.db.presence import NOTE, SILENCE, has_heartbeat
from bot.db.session import Session
from bot.db.sqlite_file import BATCH, Damaged, Progress, last_ids_in, opened, revision_of, tables_in

# A bot that was started but never used has written only these.
_BOOKKEEPING = ("shards", "notes", "actions")

_RUNNING = "The database is in use, and was left untouched; stop the bot, then restore again."
_HOLDS_DATA = (
    "The database holds data, and was left untouched; save it with patchwork backup, then "
    "overwrite it with --replace."
)


def stage(backup: Path, copy: Path, progress: Progress) -> int:
    """Make a checked and migrated copy of a backup. Returns the number of games."""
    try:
        sqlite_file.copy_file(backup, copy, progress)
        with opened(copy) as file:
            sqlite_file.verify_pages(file)
            if orphan := file.execute("PRAGMA foreign_key_check").fetchone():
                raise Damaged(copy, f"a row of {orphan[0]} has no game")
            found = revision_of(file)
            tables = tables_in(file)
    except Damaged as error:
        raise Unusable(
            f"{backup} is damaged or is no backup ({error.cause}); try another."
        ) from None
    if found is None or not {"games", "moves"} <= {*tables}:
        raise Unusable(f"{backup} is no Patchwork backup; give a file from patchwork backup.")
    if found not in migrate.revisions():
        raise Unusable(f"{backup} is from a newer release (schema {found}); upgrade patchwork-bot.")
    with opened(copy, "rw") as file:
        try:
            migrate.upgrade_file(file, "head", progress)
        except exc.SQLAlchemyError:
            raise Unusable(f"{backup} has a changed or missing table; try another.") from None
        for table in migrate.current_tables():
            if {*sqlite_file.columns_of(file, table.name)} != {*table.c.keys()}:
                raise Unusable(
                    f"{backup} has a changed or missing {table.name} table; try another."
                )
        # The process that held a shard is gone. Its playable time stays, for the clocks.
        file.execute("UPDATE shards SET owner = NULL")
        file.execute("DELETE FROM notes WHERE name GLOB ?", (f"{NOTE}*",))
        sqlite_file.drop_fleeting_rows(file)
        return sqlite_file.count_games(file)


def compact(staged: Path) -> None:
    """Write a staged backup anew, without a trace of deleted rows."""
    with opened(staged, "rw") as file:
        file.execute("PRAGMA journal_mode=DELETE")
        file.execute("DELETE FROM notes WHERE name = ?", (REBUILD,))
        file.execute("VACUUM")


async def load(database: Database, staged: Path, progress: Progress, replace: bool) -> Path | None:
    """Put a staged backup in the database's place. Returns where a damaged file was moved."""
    if database.path:
        return _load_sqlite(database.path, staged, progress, replace)
    with opened(staged) as file:
        await _load_postgres(database, file, progress, replace)
    return None


def _load_sqlite(path: Path, staged: Path, progress: Progress, replace: bool) -> Path | None:
    try:
        _overwrite(path, staged, progress, replace)
        return None
    except Damaged:
        if not replace:
            raise
    aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    for suffix in ("-wal", "-shm", "-journal", ""):
        if os.path.exists(f"{path}{suffix}"):
            os.rename(f"{path}{suffix}", f"{aside}{suffix}")
            os.chmod(f"{aside}{suffix}", 0o600)
    _overwrite(path, staged, progress, replace)
    return aside


def _overwrite(path: Path, staged: Path, progress: Progress, replace: bool) -> None:
    """Copy in one transaction, and in place, so that the file keeps its owner and its mode."""
    files.create_private(path)
    with opened(path, "rwc") as target:
        if not migrate.lock_out_others(target, seconds=0.2):
            raise Unusable(_RUNNING)
        tables = tables_in(target)
        if tables and (revision_of(target) is None or "games" not in tables):
            migrate.check_revision(None, ["games"])
        # First, because the counter is worth saving from a file that is damaged elsewhere.
        last_ids = last_ids_in(target)
        with opened(staged, "rw") as source:
            sqlite_file.reserve_ids(source, last_ids)
        sqlite_file.verify_pages(target)
        data = (name for name in tables if name not in (*_BOOKKEEPING, "alembic_version"))
        if not replace and any(target.execute(f'SELECT 1 FROM "{n}"').fetchone() for n in data):
            raise Unusable(_HOLDS_DATA)
        with opened(staged) as source:
            sqlite_file.copy_pages(source, target, progress)


async def _load_postgres(
    database: Database, file: sqlite3.Connection, progress: Progress, replace: bool
) -> None:
    tables = migrate.current_tables()
    async with database.writing(slow=True) as server:
        await server.execute(text("SET LOCAL statement_timeout = 0"))
        await server.run_sync(migrate.upgrade)
        # A pooler hides who is connected, so there only the heartbeat tells.
        connected = text(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = :name AND pid <> pg_backend_pid()"
        )
        if await server.scalar(connected, {"name": addresses.APPLICATION}):
            raise Unusable(_RUNNING)
        if await has_heartbeat(server):
            raise Unusable(f"{_RUNNING} After a crash, wait {SILENCE:.0f} seconds.")
        every = ", ".join(table.name for table in tables)
        await server.execute(text(f"LOCK TABLE {every}"))
        data = [table.name for table in tables if table.name not in _BOOKKEEPING]
        first_rows = (text(f"SELECT 1 FROM {name} LIMIT 1") for name in data)
        if not replace and any([await server.scalar(query) for query in first_rows]):
            raise Unusable(_HOLDS_DATA)
        await server.execute(text(f"TRUNCATE {every}"))
        await _fill_postgres(Session(server), file, progress)
        for table in tables:
            if "id" in table.c and isinstance(table.c.id.type, Integer):
                name, last = await id_counter(server, table.name)
                highest = await server.scalar(text(f"SELECT max(id) FROM {table.name}")) or 0
                last = max(last, highest, last_ids_in(file).get(table.name, 0))
                # Unlike setval, this is undone with the transaction.
                await server.execute(text(f"ALTER SEQUENCE {name} RESTART WITH {last + 1}"))


async def _fill_postgres(server: Session, file: sqlite3.Connection, progress: Progress) -> None:
    tables = migrate.current_tables()
    total = sum(file.execute(f"SELECT count(*) FROM {t.name}").fetchone()[0] for t in tables)
    done = 0
    for table in tables:
        columns = table.c.keys()
        flags = [isinstance(column.type, Boolean) for column in table.c]
        found = file.execute(f"SELECT {sqlite_file.quoted(columns)} FROM {table.name}")
        while rows := found.fetchmany(BATCH):
            if any(flags):
                rows = [_with_booleans(row, flags) for row in rows]
            try:
                await server.copy_rows(table.name, columns, rows)
            except (TypeError, OverflowError) as error:
                raise Unusable(
                    f"The backup has a wrong value in {table.name} ({error}); try another."
                ) from None
            done += len(rows)
            progress(done, total)


def _with_booleans(row: tuple[Any, ...], flags: list[bool]) -> list[Any]:
    return [bool(v) if flag and v is not None else v for v, flag in zip(row, flags, strict=True)]
