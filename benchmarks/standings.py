"""The queries behind leaderboard, stats and history, at 10,000 and 100,000 stored games."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import reporting
from bot.db.database import Database
from bot.features.ratings.service import Standings
from bot.game.services import Services
from bot.hosting.features import store_on
from tests.support import seeding
from tests.support.seeding import REGULAR

GUILD = 1


async def leaderboard(standings: Standings) -> object:
    return await standings.leaderboard(GUILD, "classic", 0, 11)


async def stats(standings: Standings) -> object:
    found = await standings.stats(GUILD, REGULAR, asker=REGULAR)
    return found.tallies and found.rivals and found.courses.get("classic")


async def history(standings: Standings) -> object:
    return await standings.history(GUILD, REGULAR, 0, 6)


async def measure(folder: Path, sizes: tuple[int, int]) -> dict[str, float]:
    stores = []
    for size in sizes:
        path = folder / f"{size}.db"
        await seeding.create(path)
        seeding.add_finished(path, size, GUILD)
        stores.append(store_on(Database(f"sqlite:///{path}")))
    figures: dict[str, float] = {}
    queries: list[Callable[[Standings], Awaitable[object]]] = [leaderboard, stats, history]
    for query in queries:
        times: list[list[float]] = [[], []]
        # Turn about, so that both sizes meet the same noise.
        for _ in range(200):
            for store, taken in zip(stores, times, strict=True):
                began = time.perf_counter()
                if not await query(Services(store, time.time, Random()).of(Standings)):
                    raise SystemExit(f"{query.__name__} found nothing")
                taken.append(time.perf_counter() - began)
        small, large = (1000 * median(taken) for taken in times)
        name = query.__name__
        figures |= {f"{name}_{sizes[0]}_ms": small, f"{name}_{sizes[1]}_ms": large}
        figures[f"{name}_ratio"] = large / small
    for store in stores:
        await store.database.close()
    return figures


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="the smaller size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), (options.games, 10 * options.games)))
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
