"""What joining the queue costs with 1,000 and with 10,000 people waiting in it.

All wait for the same variant and pace, which is the hardest case, and one in ten avoids someone.
Each join finds a partner and makes a game; that partner is then replaced, so the length holds.
The baseline is the same join at the smaller size, in the same run. Most of a join is its two
commits, which could hide a slow search, so the search for a partner is also timed alone.
"""

import asyncio
import tempfile
import time
from itertools import count
from random import Random
from statistics import median

from sqlalchemy import insert

from benchmarks import reporting
from bot.db.database import Database
from bot.db.schema import metadata
from bot.features.queue.queries import QueueQueries
from bot.features.queue.rules import QueueEntry
from bot.features.queue.service import Queue
from bot.features.ratings.rules import skill
from bot.game.model.intent import Intent
from bot.game.model.pace import DAY, Pace
from bot.game.model.terms import QUEUE_POOL
from bot.game.services import Services
from bot.hosting.features import store_on

_JOINS = 300


class Crowd:
    def __init__(self, url: str) -> None:
        self.store, self._random, self._ids = store_on(Database(url)), Random(1), count(1 << 40)
        self.services = Services(self.store, time.time, self._random)
        self._queries = QueueQueries(self.store.database, self.store.actions)

    def _rating(self) -> int:
        return round(self._random.gauss(1500, 200))

    async def wait(self, people: int) -> None:
        now, users = time.time(), [next(self._ids) for _ in range(people)]
        wish = {"variant": "classic", "pace": Pace.ONE_DAY, "joined_at": now, "due_at": now + DAY}
        rows = [
            wish
            | {"user_id": user, "rating": self._rating(), "channel_id": user, "message_id": user}
            for user in users
        ]
        async with self.store.database.writing(slow=True) as connection:
            await connection.execute(insert(metadata.tables["seekers"]), rows)
            if pairs := [
                {"user_id": u, "other_id": self._random.choice(users)} for u in users[9::10]
            ]:
                await connection.execute(insert(metadata.tables["avoided"]), pairs)

    async def search(self) -> float:
        seeker = QueueEntry(1, "classic", Pace.ONE_DAY, self._rating(), 1, 1, time.time())
        began = time.perf_counter()
        found = await self._queries.nearest(seeker, time.time())
        return time.perf_counter() - began if found else -1

    async def join(self) -> float:
        """Returns the seconds that it took, or -1 if it found nobody."""
        user, mu = next(self._ids), skill.NEW.mu + (self._rating() - 1500) / 30
        rated = {"pool": QUEUE_POOL, "box": "classic", "user_id": user, "mu": mu}
        async with self.store.database.writing() as connection:
            await connection.execute(
                insert(metadata.tables["ratings"]), rated | {"sigma": 3, "games": 20}
            )
        pairing, intent = self.services.of(Queue), Intent(user, None, user, action=str(user))
        began = time.perf_counter()
        await pairing.check(user)
        joined = await pairing.join(intent, "classic", Pace.ONE_DAY, user, user)
        taken = time.perf_counter() - began
        if joined.change:
            await self.wait(1)
        return taken if joined.change else -1


async def measure(urls: list[str], sizes: tuple[int, int]) -> dict[str, float]:
    crowds = [Crowd(url) for url in urls]
    for crowd, size in zip(crowds, sizes, strict=True):
        await crowd.services.open()
        await crowd.wait(size)
    figures: dict[str, float] = {}
    for work in (Crowd.join, Crowd.search):
        # Turn about, so that both sizes meet the same noise.
        rounds = [[await work(crowd) for crowd in crowds] for _ in range(_JOINS)]
        paired, name = [both for both in rounds if min(both) > 0], work.__name__
        if len(paired) < 0.9 * _JOINS:
            raise SystemExit(f"too often, a {name} found nobody")
        small, large = (1000 * median(taken) for taken in zip(*paired, strict=True))
        figures |= {f"{name}_{sizes[0]}_ms": small, f"{name}_{sizes[1]}_ms": large}
        figures[f"{name}_ratio"] = large / small
    for crowd in crowds:
        await crowd.services.close()
    return figures


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("--waiting", type=int, default=1000, help="the smaller size")
    parser.add_argument(
        "--databases", nargs=2, metavar="URL", help="empty ones, in place of SQLite"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        urls = options.databases or [f"sqlite:///{folder}/{n}.db" for n in range(2)]
        figures = asyncio.run(measure(urls, (options.waiting, 10 * options.waiting)))
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
