"""Taps in Discord while the bot's own board is flooded on loopback, against taps without that."""

import asyncio
import multiprocessing
import os
import time
from contextlib import suppress
from itertools import count
from statistics import median

import psutil

from benchmarks import hall, reporting, usage
from benchmarks.hall import Hall, Plan
from benchmarks.traffic import Traffic
from tests.standin import StandIn
from tests.support.board import settings

_GAMES = 100
_RATE = 10  # moves a second
_AT_ONCE = 200  # connections
_PATHS = "/", "/files/x/main.js", "/game/1-x/socket", "/nothing"


def _flood(port: int) -> None:
    """Each request claims another address, as a crowd behind a proxy would."""
    # A real flood comes from other machines, and takes none of this one's processor.
    os.nice(19)
    numbers = count()

    async def ask() -> None:
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                try:
                    while True:
                        n = next(numbers)
                        writer.write(
                            f"GET {_PATHS[n // 500 % len(_PATHS)]} HTTP/1.1\r\nHost: x\r\n"
                            f"X-Forwarded-For: 198.18.{n >> 8 & 255}.{n & 255}\r\n\r\n".encode()
                        )
                        if not await reader.read(65536):
                            break
                finally:
                    writer.close()

    async def all_at_once() -> None:
        await asyncio.gather(*(ask() for _ in range(_AT_ONCE)))

    asyncio.run(all_at_once())


async def _taps(opened: Hall, seconds: float) -> tuple[float, float, float, float]:
    """Return a tap's median and slow seconds, the bot's share of a core, and the errors."""
    traffic, process = Traffic(opened), psutil.Process(opened.bot.pid)
    cpu, began = usage.cpu_seconds(process), time.monotonic()
    await traffic.play(_RATE, int(_RATE * seconds))
    share = (usage.cpu_seconds(process) - cpu) / (time.monotonic() - began)
    figures = traffic.figures()
    errors = figures["errors"] + figures["late"] + figures["shed"]
    return median(traffic.shown), reporting.percentile(traffic.shown, 0.99), share, errors


async def measure(seconds: float) -> dict[str, float]:
    env = settings()
    standin = StandIn(reporting.api_spec(), validate_every=10)
    async with hall.opened(standin, Plan(_GAMES), "bot", env=env) as opened:
        await _taps(opened, seconds / 2)  # the first pictures still have sprites to draw
        calm = await _taps(opened, seconds)
        spawning = multiprocessing.get_context("spawn")
        flooder = spawning.Process(target=_flood, args=(int(env["BOARD_PORT"]),))
        flooder.start()
        try:
            await asyncio.sleep(3)
            flooded = await _taps(opened, seconds)
        finally:
            flooder.kill()
            flooder.join()
    return {
        "calm_tap_median_ms": 1000 * calm[0],
        "flooded_tap_median_ms": 1000 * flooded[0],
        "flooded_to_calm_median": flooded[0] / calm[0],
        "flooded_to_calm_p99": flooded[1] / calm[1],
        "calm_tap_p99_ms": 1000 * calm[1],
        "flooded_tap_p99_ms": 1000 * flooded[1],
        "flood_share_of_a_core": flooded[2] - calm[2],
        "flood_errors": calm[3] + flooded[3],
    }
