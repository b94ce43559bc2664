"""The time and memory that it takes to bring the first release's database up to date.

What is timed is `Database.open()`, in a process of its own. `ratio` sets that against the
release's `patchwork backup` of the same database, which a host runs before an upgrade anyway;
`copy_ratio` against a bare copy of its pages, which is the least that any rewrite could cost.
`rebuild_ratio` sets the rebuild that follows a person's being forgotten against such a copy.
"""

import asyncio
import multiprocessing
import os
import secrets
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
from sqlalchemy import make_url

from benchmarks import release, reporting, seeding, usage
from bot.store.database import Database

TABLES = ("games", "moves", "results", "tallies", "ratings")
_GUILD = 1
_LIVE = 0.01


class SQLite:
    name = "sqlite"

    def __init__(self, path: Path) -> None:
        self._path = path
        self.url = f"sqlite:///{path}"

    def ask(self, query: str) -> Any:
        with closing(sqlite3.connect(self._path)) as file:
            return file.execute(query).fetchone()[0]

    def megabytes(self) -> float:
        return self._path.stat().st_size / 1e6

    def copy_seconds(self) -> float:
        copy, began = self._path.with_name("copy.db"), time.perf_counter()
        with closing(sqlite3.connect(self._path)) as file, closing(sqlite3.connect(copy)) as new:
            file.backup(new)
        taken = time.perf_counter() - began
        copy.unlink()
        return taken


class Postgres:
    name = "postgres"

    def __init__(self, server: str, database: str) -> None:
        self._server, self._database = server, database
        self.url = make_url(server).set(database=database).render_as_string(hide_password=False)

    @classmethod
    @contextmanager
    def created(cls, server: str, template: str = "template0") -> Iterator["Postgres"]:
        database = f"patchwork_benchmark_{secrets.token_hex(6)}"
        _ask(server, f"CREATE DATABASE {database} TEMPLATE {template}")
        try:
            yield cls(server, database)
        finally:
            _ask(server, f"DROP DATABASE {database} WITH (FORCE)")

    def ask(self, query: str) -> Any:
        return _ask(self.url, query)

    def megabytes(self) -> float:
        return int(self.ask("SELECT pg_database_size(current_database())")) / 1e6

    def copy_seconds(self) -> float:
        began = time.perf_counter()
        with self.created(self._server, template=self._database):
            return time.perf_counter() - began


def _ask(url: str, query: str) -> Any:
    # The driver is an extra, which a run on SQLite alone must not need.
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        found = connection.execute(query.encode())
        return found.fetchall()[0][0] if found.description else None


async def seed(path: Path, games: int) -> None:
    live, records = round(games * _LIVE), [seeding.plausible_game(seed) for seed in range(20)]
    clocks = list(seeding.FIRST_ALARM)

    def under_way(number: int) -> tuple[seeding.GameRow, list[str]]:
        record, first = records[number % len(records)], seeding.REGULAR + 2 * number
        made = next(
            n for n, at in enumerate(record.positions()) if n >= number % 29 and not at.leather_owed
        )
        clock = clocks[number % len(clocks)]
        row = seeding.live_row(record.deal, _GUILD, 2 + number, (first, first + 1), clock=clock)
        return row, list(map(str, record.moves[:made]))

    await seeding.create(path)
    seeding.add_finished(path, games - live, _GUILD)
    seeding.add_games(path, map(under_way, range(live)))


def _run_release(folder: Path, url: str, *arguments: str) -> float:
    """One of the release's commands, away from this machine's settings. Returns its seconds."""
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    env = kept | {"PYTHONPATH": str(folder / "release"), "HOME": str(folder), "DATABASE_URL": url}
    began = time.perf_counter()
    command = [sys.executable, "-m", "bot", *arguments]
    subprocess.run(command, cwd=folder, env=env, stdout=sys.stderr, check=True)
    return time.perf_counter() - began


async def _opening(url: str) -> dict[str, float]:
    database, process = Database(url), psutil.Process()
    idle, began = usage.peak_mb(process), time.perf_counter()
    await database.open()
    # SQLite moves what was written from its log into the file at the latest on closing.
    await database.close()
    return {"s": time.perf_counter() - began, "rss_mb": usage.peak_mb(process), "idle_rss_mb": idle}


async def _rebuilding(url: str) -> float:
    database = Database(url)
    await database.open()
    began = time.perf_counter()
    await database.rebuild()
    await database.wipe()
    taken = time.perf_counter() - began
    await database.close()
    return taken


def _open(url: str) -> dict[str, float]:
    return asyncio.run(_opening(url))


def _counts(database: SQLite | Postgres) -> dict[str, int]:
    return {table: database.ask(f"SELECT count(*) FROM {table}") for table in TABLES}


def measure(database: SQLite | Postgres, folder: Path, seeded: dict[str, int]) -> dict[str, object]:
    reporting.note(f"{database.name}: timing a copy, a backup and the migration")
    size, copy = database.megabytes(), database.copy_seconds()
    backup = _run_release(folder, database.url, "backup", "backup.db")
    (folder / "backup.db").unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        opened = fresh.submit(_open, database.url).result()
    changed = {table: n for table, n in _counts(database).items() if n != seeded[table]}
    for table, count in changed.items():
        reporting.note(f"{database.name}: {table} had {seeded[table]} rows, and has {count}")
    figures = {
        **opened,
        "backup_s": backup,
        "ratio": opened["s"] / backup,
        "copy_s": copy,
        "copy_ratio": opened["s"] / copy,
        "mb_before": size,
        "mb_after": database.megabytes(),
        "revision": database.ask("SELECT max(version_num) FROM alembic_version"),
        "wrong_counts": len(changed),
    }
    return {f"{database.name}_{name}": value for name, value in figures.items()}


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=reporting.positive, default=100_000, help="1%% are live")
    parser.add_argument("--postgres", metavar="URL", help="a server on which to create a database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release.install(folder / "release")
        reporting.note(f"Storing {options.games:,} games")
        asyncio.run(seed(path := folder / "seeded.db", options.games))
        seeded = _counts(file := SQLite(path))
        figures: dict[str, object] = dict(seeded)
        # PostgreSQL goes first, because the release can't restore a file that has been migrated.
        if options.postgres:
            with Postgres.created(options.postgres) as served:
                _run_release(folder, served.url, "restore", str(path))
                # A database in service has been vacuumed, and the planner knows its tables.
                served.ask("VACUUM ANALYZE")
                figures |= measure(served, folder, seeded)
        figures |= measure(file, folder, seeded)
        rebuilt = asyncio.run(_rebuilding(file.url))
        figures |= {"rebuild_s": rebuilt, "rebuild_ratio": rebuilt / file.copy_seconds()}
    reporting.report(figures, options.json)
    return reporting.status(figures, "sqlite_wrong_counts", "postgres_wrong_counts")


if __name__ == "__main__":
    sys.exit(main())
