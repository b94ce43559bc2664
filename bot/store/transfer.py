"""The database as a whole: examining it, and copying it to and from one SQLite file.

Nothing here migrates the database that it reads, so a backup can be taken before an upgrade.
"""

import logging
import math
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Boolean, exc

from bot.model.refusals import Unavailable
from bot.store import addresses, files, migrate, schema
from bot.store.database import Database
from bot.store.errors import Unusable
from bot.store.heartbeats import SILENCE
from bot.store.migrate import Progress
from bot.store.notes import REBUILD
from bot.store.presence import NOTE, has_heartbeat
from bot.store.session import Session

log = logging.getLogger(__name__)

BATCH = 2000  # rows or pages in memory at once
_TABLES = schema.metadata.sorted_tables
# A bot that was started but never used has written only these.
_BOOKKEEPING = ("shards", "notes", "actions")
_DATA = [table.name for table in _TABLES if table.name not in _BOOKKEEPING]

_RUNNING = "The database is in use, and was left untouched; stop the bot, then restore again."
_HOLDS_DATA = (
    "The database holds data, and was left untouched; save it with patchwork backup, then "
    "overwrite it with --replace."
)
_EMPTY = "There is nothing to back up in {}; run this where the bot runs, with its DATABASE_URL."


class Damaged(Unusable):
    """An SQLite file fails its integrity check."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged or is no database ({cause}), and was left untouched; "
            "run patchwork restore --replace with your latest backup."
        )
        self.cause = cause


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
        with _opened(path) as file:
            _verify(file, path)
            found, tables = _revision(file), _tables(file)
        migrate.check_revision(found, tables)
        return found
    async with database.reading() as connection:
        server = Session(connection)
        migrate.check_schema(await server.fetchval("SELECT current_schema"))
        found = await _served_revision(server)
        if not await _may_write(server, found):
            raise Unusable(
                f"{database.address} is read-only for this user; use the primary server, as the "
                "owner of the database."
            )
        return found


async def export(database: Database, copy: Path, progress: Progress) -> int:
    """Write one moment of the database to a new file. Returns the number of games."""
    if database.path:
        return export_file(database.path, copy, progress)
    await _export_postgres(database, copy, progress)
    return _checked(copy, copy)


def export_file(path: Path, copy: Path, progress: Progress) -> int:
    """As `export`, for SQLite. It only reads the file, which a bot may be writing."""
    if not path.is_file():
        raise Unusable(_EMPTY.format(path))
    _copy_file(path, copy, progress)
    return _checked(copy, path)


def _checked(copy: Path, source: Path) -> int:
    with _opened(copy, "rw", blame=source) as file:
        _verify_pages(file, source)
        _drop_orphans(file)
        migrate.check_revision(_revision(file), _tables(file))
        if _revision(file) is None:
            raise Unusable(_EMPTY.format(source))
        return _games(file)


def is_damaged(database: Database) -> bool:
    """Whether it is an SQLite file that fails its integrity check."""
    try:
        if database.path:
            with _opened(database.path) as file:
                _verify(file, database.path)
    except Damaged:
        return True
    return False


def applications_in(backup: Path) -> set[int]:
    """The Discord applications that have run on a backup's database, if it can be read."""
    query = "SELECT substr(name, 10) FROM notes WHERE name GLOB 'commands [0-9]*'"
    with suppress(Unusable, Unavailable, ValueError), _opened(backup) as file:
        return {int(application) for (application,) in file.execute(query)}
    return set()


def stage(backup: Path, copy: Path, progress: Progress) -> int:
    """Make a checked and migrated copy of a backup. Returns the number of games."""
    try:
        _copy_file(backup, copy, progress)
        with _opened(copy) as file:
            _verify(file, copy)
            found, tables = _revision(file), _tables(file)
    except Damaged as error:
        raise Unusable(
            f"{backup} is damaged or is no backup ({error.cause}); try another."
        ) from None
    if found is None or not {"games", "moves"} <= {*tables}:
        raise Unusable(f"{backup} is no Patchwork backup; give a file from patchwork backup.")
    if found not in migrate.revisions():
        raise Unusable(f"{backup} is from a newer release (schema {found}); upgrade patchwork-bot.")
    with _opened(copy, "rw") as file:
        try:
            migrate.upgrade_file(file, "head", progress)
        except exc.SQLAlchemyError:
            raise Unusable(f"{backup} has a changed or missing table; try another.") from None
        for table in _TABLES:
            if {*_columns(file, table.name)} != {*table.c.keys()}:
                raise Unusable(
                    f"{backup} has a changed or missing {table.name} table; try another."
                )
        # The process that held a shard is gone. Its playable time stays, for the clocks.
        file.execute("UPDATE shards SET owner = NULL")
        file.execute("DELETE FROM notes WHERE name GLOB ?", (f"{NOTE}*",))
        return _games(file)


def compact(staged: Path) -> None:
    """Write a staged backup anew, without a trace of deleted rows."""
    with _opened(staged, "rw") as file:
        file.execute("PRAGMA journal_mode=DELETE")
        file.execute("DELETE FROM notes WHERE name = ?", (REBUILD,))
        file.execute("VACUUM")


async def load(database: Database, staged: Path, progress: Progress, replace: bool) -> Path | None:
    """Put a staged backup in the database's place. Returns where a damaged file was moved."""
    if database.path:
        return _load_sqlite(database.path, staged, progress, replace)
    with _opened(staged) as file:
        await _load_postgres(database, file, progress, replace)
    return None


@contextmanager
def _opened(
    path: Path, mode: str = "ro", blame: Path | None = None
) -> Iterator[sqlite3.Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as file:
            yield file
    except sqlite3.OperationalError as error:
        raise Unavailable(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise Damaged(blame or path, error) from None


def _verify_pages(file: sqlite3.Connection, path: Path) -> None:
    [(verdict,)] = file.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise Damaged(path, verdict.splitlines()[-1])


def _drop_orphans(copy: sqlite3.Connection) -> None:
    """A game that was deleted by hand leaves rows behind, which must not stop every backup."""
    links = 'SELECT "from", "to" FROM pragma_foreign_key_list(?) WHERE id = ?'
    while orphan := copy.execute("PRAGMA foreign_key_check").fetchone():
        table, _, parent, key = orphan
        pairs = copy.execute(links, (table, key)).fetchall()
        given = " AND ".join(f'"{own}" IS NOT NULL' for own, _ in pairs)
        same = " AND ".join(f'parent."{theirs}" = "{table}"."{own}"' for own, theirs in pairs)
        found = f'SELECT 1 FROM "{parent}" AS parent WHERE {same}'
        gone = copy.execute(f'DELETE FROM "{table}" WHERE {given} AND NOT EXISTS ({found})')
        if not gone.rowcount:
            raise sqlite3.DatabaseError(f"a row of {table} has no game")
        log.warning("The backup leaves out %d rows of %s that have no game", gone.rowcount, table)


def _verify(file: sqlite3.Connection, path: Path) -> None:
    _verify_pages(file, path)
    if orphan := file.execute("PRAGMA foreign_key_check").fetchone():
        raise Damaged(path, f"a row of {orphan[0]} has no game")


def _tables(file: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    return [name for (name,) in file.execute(query)]


def _columns(file: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in file.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _revision(file: sqlite3.Connection) -> str | None:
    if "alembic_version" not in _tables(file):
        return None
    found: str | None = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    return found


def _games(file: sqlite3.Connection) -> int:
    return int(file.execute("SELECT count(*) FROM games").fetchone()[0])


def _last_ids(file: sqlite3.Connection) -> dict[str, int]:
    """The highest ever given, by table. Old controls carry ids, so a deleted one stays unused."""
    if "games" not in _tables(file):
        return {}
    return dict(file.execute("SELECT name, max(seq) FROM sqlite_sequence GROUP BY name"))


def _reserve_ids(file: sqlite3.Connection, last_ids: dict[str, int]) -> None:
    given = _last_ids(file)
    for table, last in last_ids.items():
        if last > given.get(table, 0):
            file.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def _copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    # Outside a transaction the copy would start again after each of the bot's writes.
    source.execute("BEGIN")
    _tables(source)
    source.backup(target, pages=BATCH, progress=lambda _, left, of: progress(of - left, of))
    source.execute("COMMIT")


def _copy_file(path: Path, copy: Path, progress: Progress) -> None:
    with _opened(path) as source, _opened(copy, "rwc", blame=path) as target:
        _copy_pages(source, target, progress)
        # In WAL mode, merely reading the copy would leave two more files beside it.
        target.execute("PRAGMA journal_mode=DELETE")


def _load_sqlite(path: Path, staged: Path, progress: Progress, replace: bool) -> Path | None:
    try:
        _overwrite(path, staged, progress, replace)
    except Damaged:
        if not replace:
            raise
    else:
        return None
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
    with _opened(path, "rwc") as target:
        if not migrate.lock_out_others(target, seconds=0.2):
            raise Unusable(_RUNNING)
        tables = _tables(target)
        if tables and (_revision(target) is None or "games" not in tables):
            migrate.check_revision(None, ["games"])
        # First, because the counter is worth saving from a file that is damaged elsewhere.
        last_ids = _last_ids(target)
        with _opened(staged, "rw") as source:
            _reserve_ids(source, last_ids)
        _verify(target, path)
        data = (name for name in tables if name not in (*_BOOKKEEPING, "alembic_version"))
        if not replace and any(target.execute(f'SELECT 1 FROM "{n}"').fetchone() for n in data):
            raise Unusable(_HOLDS_DATA)
        with _opened(staged) as source:
            _copy_pages(source, target, progress)


async def _served_revision(server: Any) -> str | None:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = ANY(current_schemas(false))"
    tables = [name for (name,) in await server.fetch(query)]
    found: str | None = None
    if "alembic_version" in tables:
        found = await server.fetchval("SELECT max(version_num) FROM alembic_version")
    migrate.check_revision(found, tables)
    return found


async def _may_write(server: Any, revision: str | None) -> bool:
    if await server.fetchval("SHOW transaction_read_only") == "on":
        return False
    if revision != migrate.revisions()[0]:
        return bool(await server.fetchval("SELECT has_schema_privilege(current_schema, 'CREATE')"))
    query = (
        "SELECT bool_and(has_table_privilege(name, deed)) FROM unnest($1::text[]) name, "
        "unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) deed"
    )
    return bool(await server.fetchval(query, [table.name for table in _TABLES]))


async def _counter(server: Any, table: str) -> tuple[str, int]:
    """The sequence of a table's ids, and the last id that it gave."""
    name = await server.fetchval("SELECT pg_get_serial_sequence($1, 'id')", table)
    return name, await server.fetchval(f"SELECT last_value - (NOT is_called)::int FROM {name}")


async def _export_postgres(database: Database, copy: Path, progress: Progress) -> None:
    async with database.writing(slow=True) as connection:
        server = Session(connection)
        await server.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        await server.execute("SET LOCAL statement_timeout = 0")
        revision = await _served_revision(server)
        if revision is None:
            raise Unusable(_EMPTY.format(database.address))
        with _opened(copy, "rwc") as file:
            migrate.upgrade_file(file, revision, progress)
            tables = [name for name in _tables(file) if name != "alembic_version"]
            done = total = 0
            for table in tables:
                total += await server.fetchval(f"SELECT count(*) FROM {table}")
            file.execute("BEGIN")
            for table in tables:
                columns = _columns(file, table)
                names, slots = _listed(columns), ", ".join("?" * len(columns))
                await server.execute(f"DECLARE all_{table} CURSOR FOR SELECT {names} FROM {table}")
                while rows := await server.fetch(f"FETCH {BATCH} all_{table}"):
                    # SQLite would store NaN as NULL, and one such value would fail the backup.
                    rows = [[math.inf if v != v else v for v in row] for row in rows]
                    file.executemany(f"INSERT INTO {table} ({names}) VALUES ({slots})", rows)
                    done += len(rows)
                    progress(done, total)
            for table in {"games", "tournaments"} & {*tables}:
                _reserve_ids(file, {table: (await _counter(server, table))[1]})
            file.execute("COMMIT")


async def _load_postgres(
    database: Database, file: sqlite3.Connection, progress: Progress, replace: bool
) -> None:
    async with database.writing(slow=True) as connection:
        server = Session(connection)
        await server.execute("SET LOCAL statement_timeout = 0")
        await connection.run_sync(migrate.upgrade)
        # A pooler hides who is connected, so there only the heartbeat tells.
        connected = (
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = $1 AND pid <> pg_backend_pid()"
        )
        if await server.fetchval(connected, addresses.APPLICATION):
            raise Unusable(_RUNNING)
        if await has_heartbeat(connection):
            raise Unusable(f"{_RUNNING} After a crash, wait {SILENCE:.0f} seconds.")
        every = ", ".join(table.name for table in _TABLES)
        await server.execute(f"LOCK TABLE {every}")
        if not replace and any([await server.fetch(f"SELECT FROM {n} LIMIT 1") for n in _DATA]):
            raise Unusable(_HOLDS_DATA)
        await server.execute(f"TRUNCATE {every}")
        await _fill_postgres(server, file, progress)
        for table in _TABLES:
            if table.autoincrement_column is not None:
                name, last = await _counter(server, table.name)
                highest = await server.fetchval(f"SELECT max(id) FROM {table.name}") or 0
                last = max(last, highest, _last_ids(file).get(table.name, 0))
                # Unlike setval, this is undone with the transaction.
                await server.execute(f"ALTER SEQUENCE {name} RESTART WITH {last + 1}")


async def _fill_postgres(server: Any, file: sqlite3.Connection, progress: Progress) -> None:
    total = sum(file.execute(f"SELECT count(*) FROM {t.name}").fetchone()[0] for t in _TABLES)
    done = 0
    for table in _TABLES:
        columns = table.c.keys()
        flags = [isinstance(column.type, Boolean) for column in table.c]
        found = file.execute(f"SELECT {_listed(columns)} FROM {table.name}")
        while rows := found.fetchmany(BATCH):
            if any(flags):
                rows = [_with_booleans(row, flags) for row in rows]
            try:
                await server.copy_records_to_table(table.name, records=rows, columns=columns)
            except (TypeError, OverflowError) as error:
                raise Unusable(
                    f"The backup has a wrong value in {table.name} ({error}); try another."
                ) from None
            done += len(rows)
            progress(done, total)


def _with_booleans(row: tuple[Any, ...], flags: list[bool]) -> list[Any]:
    return [bool(v) if flag and v is not None else v for v, flag in zip(row, flags, strict=True)]
