"""The ways in which nobody can play for a while, and a game that shows what one of them costs.

Each is a context manager, given the stand-in and a bot on SQLite.
"""

import asyncio
import os
import re
import signal
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from typing import Any

from bot.game.model.pace import MINUTE, Pace
from bot.game.model.playable_time import LEEWAY, QUICK_BEAT
from renderers import SEAT_EMOJI
from tests.support.match import PASS, Match

Outage = Callable[[Any, Any], AbstractAsyncContextManager[None]]

TOLERANCE = QUICK_BEAT + LEEWAY + 1  # a table shows whole seconds
# An answer comes too late, or follows an acknowledgement that may or may not have arrived.
FORCED = "deadline", "unknown token"


@asynccontextmanager
async def dead_bot(_standin: Any, bot: Any) -> AsyncIterator[None]:
    await bot.kill()
    yield
    await bot.start()


@asynccontextmanager
async def frozen_host(_standin: Any, bot: Any) -> AsyncIterator[None]:
    os.kill(bot.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(bot.pid, signal.SIGCONT)


@asynccontextmanager
async def locked_database(_standin: Any, bot: Any) -> AsyncIterator[None]:
    with closing(sqlite3.connect(bot.folder / "patchwork.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def failing_api(standin: Any, _bot: Any) -> AsyncIterator[None]:
    fault = standin.inject("*", "*", status=503, rate=1)
    yield
    fault.clear()


@asynccontextmanager
async def lost_gateway(standin: Any, _bot: Any) -> AsyncIterator[None]:
    with standin.gateway.held():
        standin.gateway.drop()
        yield
    await standin.until(lambda: standin.gateway.connected, 60)


@asynccontextmanager
async def silent_gateway(standin: Any, _bot: Any) -> AsyncIterator[None]:
    standin.gateway.silence()
    yield
    standin.gateway.drop()
    await standin.until(lambda: standin.gateway.connected, 60)


OUTAGES: tuple[Outage, ...] = (
    silent_gateway,
    locked_database,
    failing_api,
    dead_bot,
    frozen_host,
    lost_gateway,
)


async def overcharge(
    match: Match, bot: Any, outage: Outage, thinking: float, lasts: float
) -> float:
    """The seconds too many that a player is charged, who thinks until an outage and then passes."""
    table = (await match.start(clock=Pace.RAPID.value)).copy()
    await asyncio.sleep(thinking)
    async with outage(table.channel.standin, bot):
        await asyncio.sleep(lasts)
    bank = Pace.RAPID.bank
    assert bank is not None
    for _ in range(30):
        match.mover(table).click(table, PASS)
        with suppress(TimeoutError):
            left = banks(await table.channel.shows("passed", timeout=2))[0]
            return bank.start + bank.increment - left - thinking
    raise TimeoutError("the game doesn't go on")


def banks(table: Any) -> list[int]:
    """The seconds that a table shows for each seat."""
    found = re.findall(rf"(?:{'|'.join(SEAT_EMOJI)}) (\d+):(\d\d)", table.text)
    return [int(minutes) * MINUTE + int(seconds) for minutes, seconds in found]


def unexcused(violations: list[Any], log: str) -> tuple[list[Any], str]:
    """Without what an outage forces on a bot, nor the line that it logs for a locked database."""
    lines = (line for line in log.splitlines() if "the database is unavailable" not in line)
    return [each for each in violations if each.rule not in FORCED], "\n".join(lines)
