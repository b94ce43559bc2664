"""Looking at a database or a backup without changing or migrating it."""

import os
from contextlib import suppress
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db import migrate
from bot.db.database import Database
from bot.db.errors import Unavailable, Unusable
from bot.db.sqlite_file import Damaged, opened, revision_of, tables_in, verify_pages


def check_folder(folder: Path, setting: str) -> None:
    """Raises `Unusable` unless this user may write there, or make the folder."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise Unusable(f"{nearest} is no folder that this user may write; change {setting}.")


async def examine(database: Database) -> str | None:
    """The schema revision, or None for an empty database. Refuses one that the bot can't use."""
    if path := database.path:
        check_folder(path.parent, "DATABASE_URL")
        if not path.exists():
            return None
        if not path.is_file() or not os.access(path, os.W_OK):
            raise Unusable(f"{path} is no file that this user may write; change its owner or name.")
        with opened(path) as file:
            verify_pages(file)
            found = revision_of(file)
            tables = tables_in(file)
        migrate.check_revision(found, tables)
        return found
    async with database.reading() as server:
        migrate.check_schema(await server.scalar(text("SELECT current_schema")))
        found = await served_revision(server)
        if not await _may_write(server, found):
            raise Unusable(
                f"{database.address} is read-only for this user; use the primary server, as the "
                "owner of the database."
            )
        return found


def is_damaged(database: Database) -> bool:
    """Whether it is an SQLite file that fails its integrity check."""
    try:
        if database.path:
            with opened(database.path) as file:
                verify_pages(file)
    except Damaged:
        return True
    return False


def applications_in(backup: Path) -> set[int]:
    """The Discord applications that have run on a backup's database, if it can be read."""
    query = "SELECT substr(name, 10) FROM notes WHERE name GLOB 'commands [0-9]*'"
    with suppress(Unusable, Unavailable, ValueError), opened(backup) as file:
        return {int(application) for (application,) in file.execute(query)}
    return set()


async def served_revision(server: AsyncConnection) -> str | None:
    query = text("SELECT tablename FROM pg_tables WHERE schemaname = ANY(current_schemas(false))")
    tables = [*await server.scalars(query)]
    found: str | None = None
    if "alembic_version" in tables:
        found = await server.scalar(text("SELECT max(version_num) FROM alembic_version"))
    migrate.check_revision(found, tables)
    return found


async def _may_write(server: AsyncConnection, revision: str | None) -> bool:
    if await server.scalar(text("SHOW transaction_read_only")) == "on":
        return False
    if revision != migrate.revisions()[0]:
        query = text("SELECT has_schema_privilege(current_schema, 'CREATE')")
        return bool(await server.scalar(query))
    query = text(
        "SELECT bool_and(has_table_privilege(name, deed)) FROM unnest(CAST(:all AS text[])) name, "
        "unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) deed"
    )
    return bool(await server.scalar(query, {"all": [t.name for t in migrate.current_tables()]}))


async def id_counter(server: AsyncConnection, table: str) -> tuple[str, int]:
    """The sequence of a table's ids, and the last id that it gave."""
    name = await server.scalar(text(f"SELECT pg_get_serial_sequence('{table}', 'id')"))
    return name, await server.scalar(text(f"SELECT last_value - (NOT is_called)::int FROM {name}"))
