"""Reading, checking and copying an SQLite file as a whole, with no bot on it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.db.errors import Unavailable, Unusable

# Told how much is done, and how much there is.
Progress = Callable[[int, int], None]
BATCH = 2000  # rows or pages in memory at once


class Damaged(Unusable):
    """An SQLite file fails its integrity check."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged or is no database ({cause}), and was left untouched; "
            "run patchwork restore --replace with your latest backup."
        )
        self.cause = cause


@contextmanager
def opened(path: Path, mode: str = "ro", blame: Path | None = None) -> Iterator[sqlite3.Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as file:
            yield file
    except sqlite3.OperationalError as error:
        raise Unavailable(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise Damaged(blame or path, error) from None


def verify_pages(file: sqlite3.Connection, check: str = "integrity_check") -> None:
    """Raise `sqlite3.DatabaseError` for the first fault, which `opened` turns into `Damaged`."""
    [(verdict,)] = file.execute(f"PRAGMA {check}(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def tables_in(file: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    return [name for (name,) in file.execute(query)]


def columns_of(file: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in file.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def quoted(columns: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def revision_of(file: sqlite3.Connection) -> str | None:
    if "alembic_version" not in tables_in(file):
        return None
    found: str | None = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    return found


def drop_fleeting_rows(copy: sqlite3.Connection) -> None:
    """Restoring them could sign a browser in again that has been signed out since."""
    copy.execute("PRAGMA secure_delete=ON")
    for table in tables_in(copy):
        if table.startswith("fleeting_"):
            copy.execute(f'DELETE FROM "{table}"')


def count_games(file: sqlite3.Connection) -> int:
    return int(file.execute("SELECT count(*) FROM games").fetchone()[0])


def last_ids_in(file: sqlite3.Connection) -> dict[str, int]:
    """The highest ever given, by table. Old controls carry ids, so a deleted one stays unused."""
    if "games" not in tables_in(file):
        return {}
    return dict(file.execute("SELECT name, max(seq) FROM sqlite_sequence GROUP BY name"))


def reserve_ids(file: sqlite3.Connection, last_ids: dict[str, int]) -> None:
    given = last_ids_in(file)
    for table, last in last_ids.items():
        if last > given.get(table, 0):
            file.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    # Outside a transaction the copy would start again after each of the bot's writes.
    source.execute("BEGIN")
    tables_in(source)
    source.backup(target, pages=BATCH, progress=lambda _, left, of: progress(of - left, of))
    source.execute("COMMIT")


def copy_file(path: Path, copy: Path, progress: Progress) -> None:
    with opened(path) as source, opened(copy, "rwc", blame=path) as target:
        copy_pages(source, target, progress)
        # In WAL mode, merely reading the copy would leave two more files beside it.
        target.execute("PRAGMA journal_mode=DELETE")
