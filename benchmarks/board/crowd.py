"""Many open boards at a steady rate of moves, against the same games tapped in Discord."""

import asyncio
import secrets
import sqlite3
import time
from contextlib import closing
from ipaddress import IPv4Address
from random import Random
from typing import Any

import aiohttp
import psutil

from benchmarks import hall, reporting, usage
from benchmarks.hall import Hall, Plan
from benchmarks.match import step_of
from benchmarks.traffic import Traffic
from bot.features.board import rules
from tests.standin import StandIn
from tests.support.board import Board, settings, some_move

_OPENED_A_SECOND = 60  # within the bot's limit on new sockets
_LOOK_EVERY = 6.0  # as the page does
_IDLE_FOR = 15.0
_FIRST_ADDRESS = IPv4Address("198.18.0.0")  # the range for benchmarks, in X-Forwarded-For only


def _standin() -> Any:
    return StandIn(reporting.api_spec(), validate_every=10)


def _rss_mb(opened: Hall) -> float:
    return usage.peak_mb(psutil.Process(opened.bot.pid))


async def _idle_share(opened: Hall) -> float:
    """Of a core, while nobody moves."""
    process = psutil.Process(opened.bot.pid)
    cpu = usage.cpu_seconds(process)
    await asyncio.sleep(_IDLE_FOR)
    return (usage.cpu_seconds(process) - cpu) / _IDLE_FOR


def _signed_in(opened: Hall, url: str, http: aiohttp.ClientSession) -> list[list[Board]]:
    """Store a cookie for each player, which is quicker than signing them in."""
    pairs: list[list[Board]] = []
    with closing(sqlite3.connect(opened.bot.folder / "patchwork.db", timeout=30)) as file, file:
        [(secret,)] = file.execute("SELECT value FROM notes WHERE name = 'board secret'")
        for game, match in enumerate(opened.matches, 1):
            link = f"{url}/game/{rules.address_of(game, secret)}"
            pairs.append([])
            for seat, user in enumerate(match.ids):
                cookie = secrets.token_urlsafe(32)
                row = rules.digest(cookie), user, time.time() + rules.COOKIE_LASTS
                file.execute("INSERT INTO fleeting_board_keys VALUES (?, ?, false, ?)", row)
                source = str(_FIRST_ADDRESS + 2 * game + seat)
                board = Board(http, link, cookie=f"seat={cookie}", X_Forwarded_For=source)
                board.heard = None
                pairs[-1].append(board)
    return pairs


async def _keep_looking(board: Board) -> None:
    while not board.closed:
        await board.look()
        await asyncio.sleep(_LOOK_EVERY)


async def _on_boards(
    opened: Hall, pairs: list[list[Board]], rate: int, moves: int
) -> dict[str, float]:
    random = Random(1)
    answers: list[float] = []
    tables: list[float] = []

    async def move(number: int) -> None:
        pair, match = pairs[number % len(pairs)], opened.matches[number % len(pairs)]
        if (seat := pair[0].state["mover"]) is None:
            return
        began = time.monotonic()
        await pair[seat].do(**some_move(pair[seat].state, random))
        step = pair[seat].state["step"]
        await pair[1 - seat].until(lambda: pair[1 - seat].state["step"] >= step)
        answers.append(time.monotonic() - began)
        await match.channel.until(lambda: match.final or (step_of(match.table) or 0) >= step, 120)
        tables.append(time.monotonic() - began)

    process = psutil.Process(opened.bot.pid)
    cpu, began = usage.cpu_seconds(process), time.monotonic()
    async with asyncio.TaskGroup() as group:
        for number in range(moves):
            await asyncio.sleep(began + number / rate - time.monotonic())
            group.create_task(move(number))
        rate_reached = len(answers) / (time.monotonic() - began)
    return {
        "board_moves_per_s": rate_reached,
        "board_cpu_ms_per_move": 1000 * (usage.cpu_seconds(process) - cpu) / len(answers),
        "opponents_board_p99_ms": 1000 * reporting.percentile(answers, 0.99),
        "table_median_ms": 1000 * reporting.percentile(tables, 0.5),
        "table_p99_ms": 1000 * reporting.percentile(tables, 0.99),
        "board_rss_mb": _rss_mb(opened),
    }


async def measure(boards: int, rate: int, seconds: int) -> dict[str, float]:
    plan = Plan(boards // 2, turn_seconds=boards / 2 / rate)
    async with hall.opened(_standin(), plan, "bot") as opened:
        idle_without = await _idle_share(opened)
        traffic = Traffic(opened)
        await traffic.play(rate, rate * seconds)
        tapped = traffic.figures()
    env = settings()
    options: dict[str, Any] = {"cookie_jar": aiohttp.DummyCookieJar()}
    async with (
        hall.opened(_standin(), plan, "bot", env=env) as opened,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), **options) as http,
    ):
        pairs = _signed_in(opened, env["BOARD_URL"], http)
        everyone = [board for pair in pairs for board in pair]
        looking, began = [], time.monotonic()
        for number, board in enumerate(everyone):
            await asyncio.sleep(began + number / _OPENED_A_SECOND - time.monotonic())
            looking.append(asyncio.create_task(_keep_looking(await board.open())))
        idle = await _idle_share(opened)
        figures = await _on_boards(opened, pairs, rate, rate * seconds)
        errors = sum(board.closed for board in everyone) + opened.startup_errors()
        for task in looking:
            task.cancel()
        await asyncio.gather(*(board.close() for board in everyone))
    move_alone = figures["board_cpu_ms_per_move"] - 1000 * idle / rate
    taps_alone = tapped["cpu_ms_per_move"] - 1000 * idle_without / rate
    return figures | {
        "idle_boards_share_of_a_core": idle - idle_without,
        "cpu_to_tapped_less_idling": move_alone / taps_alone,
        "tapped_cpu_ms_per_move": tapped["cpu_ms_per_move"],
        "taps_per_move": tapped["taps_per_move"],
        "cpu_to_tapped": figures["board_cpu_ms_per_move"] / tapped["cpu_ms_per_move"],
        "more_memory_mb": figures["board_rss_mb"] - tapped["rss_mb"],
        "crowd_errors": errors + tapped["errors"] + tapped["late"],
    }
