"""What a move costs on PostgreSQL, direct and through PgBouncer, without Discord or pictures.

The baseline is SQLite, in the same run. Each database gets one game in turn, with the same deals,
so all meet the same noise. A move includes choosing its patch and noting that it was shown. CPU
is that of the bot's process. Round trips are counted in games of their own, through a relay.
"""

import asyncio
import json
import os
import secrets
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import psycopg
from sqlalchemy import make_url

from benchmarks import reporting
from tests.support.pgbouncer import pooler
from tests.support.relay import Relay

_PLAYERS = Path(__file__).resolve().with_name("postgres_players.py")


@contextmanager
def _new_database(server: str) -> Iterator[str]:
    name = f"patchwork_benchmark_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Players:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    @asynccontextmanager
    async def on(cls, code: Path) -> AsyncIterator["Players"]:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", _PLAYERS),
            env=os.environ | {"PYTHONPATH": str(code)},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            yield cls(process)
        finally:
            await process.communicate(b"\n")

    async def _ask(self, line: str) -> bytes:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{line}\n".encode())
        if answer := await self._process.stdout.readline():
            return answer
        raise SystemExit("a game failed")

    async def game(self, url: str) -> Any:
        await self._ask(url)
        return json.loads(await self._ask("play"))

    async def trips(self, url: str) -> float:
        async with Relay(url) as relay:
            await self.game(relay.url)
            await self._ask(relay.url)
            before = relay.trips
            moves = len(json.loads(await self._ask("play"))["seconds"])
            return float(relay.trips - before) / moves


async def measure(subjects: dict[str, tuple[Path, str]], games: int) -> dict[str, float]:
    figures = {}
    played = defaultdict(list)
    async with AsyncExitStack() as stack:
        codes = {code for code, _ in subjects.values()}
        players = {code: await stack.enter_async_context(Players.on(code)) for code in codes}
        for _ in range(games + 1):
            for name, (code, url) in subjects.items():
                played[name].append(await players[code].game(url))
        for name, (code, url) in subjects.items():
            # The first game fills the caches.
            warm = played[name][1:]
            seconds = [each for game in warm for each in game["seconds"]]
            figures["moves"] = float(len(seconds))
            figures[f"{name}_median_ms"] = 1000 * median(seconds)
            figures[f"{name}_cpu_ms"] = 1000 * sum(game["cpu"] for game in warm) / len(seconds)
            if not url.startswith("sqlite"):
                figures[f"{name}_trips"] = await players[code].trips(url)
    return figures


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("server", metavar="URL", help="a server on which it may create databases")
    parser.add_argument("--games", type=reporting.positive, default=10)
    parser.add_argument("--before", type=Path, metavar="FOLDER", help="another checkout to measure")
    options = parser.parse_args()
    codes = {"": _PLAYERS.parents[1]}
    if options.before:
        codes["before_"] = options.before.resolve()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        subjects = {}
        for way in ("sqlite", "direct", "pooled"):
            for prefix, code in codes.items():
                url = f"sqlite:///{folder}/{prefix}games.db"
                if way != "sqlite":
                    url = stack.enter_context(_new_database(options.server))
                if way == "pooled":
                    url = stack.enter_context(pooler(url))
                subjects[prefix + way] = code, url
        figures = asyncio.run(measure(subjects, options.games))
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
