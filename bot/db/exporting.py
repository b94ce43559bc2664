"""Writing one moment of a database to an SQLite file, in whichever schema it has."""

import logging
import math
import sqlite3
from pathlib import Path

from sqlalchemy import text

from bot.db import migrate, sqlite_file
from bot.db.database import Database
from bot.db.errors import Unusable
from bot.db.examining import id_counter, served_revision
from bot.db.sqlite_file import BATCH, Progress, opened, revision_of, tables_in

log = logging.getLogger(__name__)

_EMPTY = "There is nothing to back up in {}; run this where the bot runs, with its DATABASE_URL."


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
    sqlite_file.copy_file(path, copy, progress)
    return _checked(copy, path)


def _checked(copy: Path, source: Path) -> int:
    with opened(copy, "rw", blame=source) as file:
        sqlite_file.verify_pages(file)
        _drop_orphans(file)
        sqlite_file.drop_fleeting_rows(file)
        migrate.check_revision(revision_of(file), tables_in(file))
        if revision_of(file) is None:
            raise Unusable(_EMPTY.format(source))
        return sqlite_file.count_games(file)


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


async def _export_postgres(database: Database, copy: Path, progress: Progress) -> None:
    async with database.writing(slow=True) as server:
        await server.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
        await server.execute(text("SET LOCAL statement_timeout = 0"))
        revision = await served_revision(server)
        if revision is None:
            raise Unusable(_EMPTY.format(database.address))
        with opened(copy, "rwc") as file:
            migrate.upgrade_file(file, revision, progress)
            tables = [name for name in tables_in(file) if name != "alembic_version"]
            done = total = 0
            for table in tables:
                total += await server.scalar(text(f"SELECT count(*) FROM {table}"))
            file.execute("BEGIN")
            for table in tables:
                columns = sqlite_file.columns_of(file, table)
                names = sqlite_file.quoted(columns)
                slots = ", ".join("?" * len(columns))
                cursor = f"DECLARE all_{table} CURSOR FOR SELECT {names} FROM {table}"
                await server.execute(text(cursor))
                while batch := (await server.execute(text(f"FETCH {BATCH} all_{table}"))).all():
                    # SQLite would store NaN as NULL, and one such value would fail the backup.
                    rows = [[math.inf if v != v else v for v in row] for row in batch]
                    file.executemany(f"INSERT INTO {table} ({names}) VALUES ({slots})", rows)
                    done += len(rows)
                    progress(done, total)
            numbered = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
            for (table,) in file.execute(numbered).fetchall():
                sqlite_file.reserve_ids(file, {table: (await id_counter(server, table))[1]})
            file.execute("COMMIT")
