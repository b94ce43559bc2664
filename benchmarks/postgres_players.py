"""The process that `benchmarks.postgres` measures. It runs on whichever code PYTHONPATH names.

Each line that it reads is a database's address. It plays one game of Express there, and answers
with a line before the first move and a line of JSON after the last.
"""

import asyncio
import json
import sys
import time
from itertools import count
from typing import Any

from tests.support.club import Club


async def play(club: Any, game: Any) -> dict[str, Any]:
    seconds = []
    cpu = time.process_time()
    while game.live:
        began = time.perf_counter()
        game = await club.move(game)
        seconds.append(time.perf_counter() - began)
    return {"seconds": seconds, "cpu": time.process_time() - cpu}


async def serve() -> None:
    clubs: dict[str, Any] = {}
    channels = count(1)
    while url := sys.stdin.readline().strip():
        if url not in clubs:
            clubs[url] = await Club(url).__aenter__()
        game = await clubs[url].start(channel=next(channels))
        print("begun", flush=True)
        sys.stdin.readline()
        print(json.dumps(await play(clubs[url], game)), flush=True)
    for club in clubs.values():
        await club.close()


if __name__ == "__main__":
    asyncio.run(serve())
