"""Checking a database and migrating it with Alembic."""

import logging
import sqlite3
import threading
from contextlib import closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, StaticPool, Table, create_engine, inspect

from bot.db.errors import Unusable
from bot.db.sqlite_file import Progress, revision_of, tables_in, verify_pages
from bot.db.upgrade_copies import UpgradeCopies

log = logging.getLogger(__name__)

_ADVISORY_LOCK = 0x7061746368
_one_at_a_time = threading.Lock()  # Alembic keeps its state in globals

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


@cache
def current_tables() -> list[Table]:
    """Return every table that the migrations make, each after those that it refers to."""
    with _one_at_a_time, closing(sqlite3.connect(":memory:", isolation_level=None)) as file:
        upgrade_file(file, "head", lambda *_: None)
        found = MetaData()
        found.reflect(create_engine("sqlite://", creator=lambda: file, poolclass=StaticPool))
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _check_file(path: Path) -> str | None:
    """An SQLite file's revision. Raises `Unusable` if it is damaged, newer or foreign."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            tables = tables_in(file)
            if path.stat().st_size < _CHECK_WHOLE_BELOW:
                verify_pages(file, "quick_check")
            found = revision_of(file)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Unusable(
            f"{path} is damaged or is no database ({error}), and was left untouched; "
            "run patchwork restore --replace with your latest backup, which sets it aside."
        ) from None
    check_revision(found, tables)
    return found


def check_revision(found: str | None, tables: list[str]) -> None:
    if found is None and "games" in tables:
        raise Unusable(
            "The database holds another program's tables, and was left untouched; "
            "point DATABASE_URL at an empty one."
        )
    if found is not None and found not in revisions():
        raise Unusable(
            f"The database was written by a newer release (schema {found}), and was left "
            "untouched; upgrade patchwork-bot, or restore a backup made by this release."
        )


def check_schema(current: str | None) -> None:
    if current is None:
        raise Unusable(
            "The schema for the tables is missing, or closed to this user; make it with CREATE "
            "SCHEMA, or name another in DATABASE_URL."
        )


def prepare_file(path: Path, progress: Progress) -> None:
    """Make an SQLite file ready for a bot: checked, in WAL mode, and copied if it is upgraded."""
    with _one_at_a_time:
        found = _check_file(path) if path.exists() else None
        with closing(sqlite3.connect(path, isolation_level=None)) as file:
            file.execute("PRAGMA journal_mode=WAL")
            if found == revisions()[0]:
                return
            if found is not None:
                if not lock_out_others(file, seconds=2):
                    raise Unusable(
                        f"{path} needs an upgrade, but an older bot or another program is still "
                        "running on it, so it was left untouched; stop that, then start again."
                    )
                UpgradeCopies.beside(path).take(file, found)
            upgrade_file(file, "head", progress)


def lock_out_others(file: sqlite3.Connection, seconds: float) -> bool:
    """Keep a file to this connection until it closes. False if another has it open."""
    # In WAL mode every open connection, even an idle one, stands in the way of this lock.
    try:
        file.execute(f"PRAGMA busy_timeout={int(1000 * seconds)}")
        for statement in ("PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE", "ROLLBACK"):
            file.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise
    return True


def upgrade_file(file: sqlite3.Connection, to: str, progress: Progress) -> None:
    """Migrate an SQLite file in one transaction."""
    # SQLite alters a table by replacing it, which would cascade to the rows that refer to it.
    file.execute("PRAGMA foreign_keys=OFF")
    # What a migration drops may hold the ids of people who will later ask to be forgotten.
    file.execute("PRAGMA secure_delete=ON")
    engine = create_engine(
        "sqlite://", creator=lambda: file, poolclass=StaticPool, isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        upgrade(connection, to, progress)
        connection.exec_driver_sql("COMMIT")


def upgrade(connection: Connection, to: str = "head", progress: Progress | None = None) -> None:
    """Migrate, inside the caller's transaction. Of processes that start together, one does it."""
    if connection.dialect.name == "postgresql":
        _wait_for_others(connection)
    found = MigrationContext.configure(connection).get_current_revision()
    if found != revisions()[0]:
        check_revision(found, inspect(connection).get_table_names())
        config = _config()
        config.attributes["connection"] = connection
        config.attributes["progress"] = progress if found and progress else lambda *_: None
        command.upgrade(config, to)


def hold_if_older(connection: Connection) -> str | None:
    """PostgreSQL's revision, if it needs an upgrade. None can begin until this transaction ends."""
    _wait_for_others(connection)
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    found = MigrationContext.configure(connection).get_current_revision()
    return found if found in revisions()[1:] else None


def _wait_for_others(connection: Connection) -> None:
    check_schema(connection.exec_driver_sql("SELECT current_schema").scalar())
    connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")


class LoggedProgress:
    """Writes a line to the log for each tenth of an upgrade."""

    def __init__(self) -> None:
        self._tenths = -1

    def __call__(self, done: int, total: int) -> None:
        if (tenths := 10 * done // total) != self._tenths:
            self._tenths = tenths
            log.info("Upgrading the database: %d%%", 10 * tenths)
