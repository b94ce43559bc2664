"""Checking a database and migrating it with Alembic."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bot.store.errors import Refused

_ADVISORY_LOCK = 0x7061746368

# Reading every page takes about a second for each 100 MB, so start-up does it only for small
# files, and otherwise reads the schema. `patchwork check` always reads them all.
_CHECK_WHOLE_BELOW = 8_000_000


def _config() -> Config:
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache
def revisions() -> tuple[str, ...]:
    """The schema revisions that this release knows, newest first."""
    scripts = ScriptDirectory.from_config(_config())
    return tuple(script.revision for script in scripts.walk_revisions())


def check_file(path: Path, *, thorough: bool = False) -> None:
    """Raise `Refused` for an SQLite file that is damaged, newer or foreign. Only reads."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            tables = [
                n for (n,) in file.execute("SELECT name FROM sqlite_master WHERE type='table'")
            ]
            if thorough or path.stat().st_size < _CHECK_WHOLE_BELOW:
                [(verdict,)] = file.execute("PRAGMA quick_check(1)").fetchall()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            found = None
            if "alembic_version" in tables:
                found = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Refused(
            f"{path} is damaged or is no database ({error}), and was left untouched; "
            "run patchwork restore --replace with your latest backup, which sets it aside."
        ) from None
    check_revision(found, tables)


def check_revision(found: str | None, tables: list[str]) -> None:
    if found is None and "games" in tables:
        raise Refused(
            "The database holds another program's tables, and was left untouched; "
            "point DATABASE_URL at an empty one."
        )
    if found is not None and found not in revisions():
        raise Refused(
            f"The database was written by a newer release (schema {found}), and was left "
            "untouched; upgrade patchwork-bot, or restore a backup made by this release."
        )


def prepare_file(path: Path) -> None:
    if path.exists():
        check_file(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA journal_mode=WAL")


def upgrade(connection: Connection, to: str = "head") -> None:
    """Migrate, inside the caller's transaction. Of processes that start together, one does it."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    found = MigrationContext.configure(connection).get_current_revision()
    if found != revisions()[0]:
        check_revision(found, inspect(connection).get_table_names())
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, to)
