"""The time that it takes to rebuild an SQLite file, as the bot does once it has forgotten someone.

`rebuild_ratio` sets that against a bare copy of the file's pages, which is the least that any
rewrite could cost.
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import reporting
from bot.db.database import Database
from tests.support import seeding

_GUILD = 1


async def _rebuild_seconds(path: Path) -> float:
    database = Database(f"sqlite:///{path}")
    await database.open()
    began = time.perf_counter()
    await database.rebuild()
    await database.wipe()
    taken = time.perf_counter() - began
    await database.close()
    return taken


def _copy_seconds(path: Path) -> float:
    began = time.perf_counter()
    with (
        closing(sqlite3.connect(path)) as file,
        closing(sqlite3.connect(path.with_name("copy.db"))) as copy,
    ):
        file.backup(copy)
    return time.perf_counter() - began


async def measure(path: Path, games: int) -> dict[str, float]:
    reporting.note(f"Storing {games:,} games")
    await seeding.create(path)
    seeding.add_finished(path, games, _GUILD)
    seconds = await _rebuild_seconds(path)
    return {
        "games": games,
        "mb": path.stat().st_size / 1e6,
        "rebuild_s": seconds,
        "rebuild_ratio": seconds / _copy_seconds(path),
    }


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=reporting.positive, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder) / "seeded.db", options.games))
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
