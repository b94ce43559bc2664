"""How soon a study has its first answer, and what studies cost a game against the computer."""

import asyncio
import tempfile
import time
from random import Random
from statistics import median

import aiohttp

from benchmarks import reporting
from benchmarks.match import Match
from tests.standin import BotProcess, StandIn
from tests.support.board import Board, link_for, settings, some_move

_POSITIONS = 30
_STUDENTS = 3
_LEVEL = "6"  # it answers within milliseconds, so any wait shows


async def _branch(board: Board, random: Random) -> float:
    """Make a move that is new to the study, and return the seconds until it has best moves."""
    await board.do("study", place={"at": random.randrange(board.state["study"]["total"] - 8)})
    at = board.state["study"]["at"]
    fits = [f for c in board.state["choices"]["patches"].values() for f in c.get("suggestions", ())]
    if len(fits) < 4:
        return await _branch(board, random)
    line = "".join("0123456789abcdefghijklmnopqrstuvwxyz"[n] for n in random.choice(fits[3:]))
    await asyncio.sleep(0.5)
    began = time.perf_counter()
    await board.do("study", place={"at": at, "line": line})
    await board.until(lambda: board.state["study"]["best"], 40)
    return time.perf_counter() - began


async def _study_on(board: Board, random: Random) -> None:
    while True:
        await _branch(board, random)
        for _ in range(5):
            await board.look()
            await asyncio.sleep(0.5)


async def _replies(match: Match, http: aiohttp.ClientSession, first_game: int) -> list[float]:
    """Return the seconds for each of the computer's moves. A game is played to its end."""
    player, random, times = match.members[0], Random(1), list[float]()
    for game in range(first_game, first_game + 3):
        await player.slash(match.channel, "patchwork solo", level=_LEVEL)
        await match.channel.until(lambda: match.table, 30)
        board = await Board(http, await link_for(player, match.channel, game)).open()
        await _play(board, random, times)
        await board.close()
        await match.channel.until(lambda: not match.table, 30)
    return times


async def _play(board: Board, random: Random, times: list[float]) -> None:
    while await board.until(lambda: board.state["choices"] or board.state["result"]):
        if board.state["result"]:
            return
        await asyncio.sleep(0.3)
        await board.do(**some_move(board.state, random))
        began, made = time.perf_counter(), board.state["moves"]
        await board.until(lambda: board.state["choices"] or board.state["result"], 60)
        if replies := board.state["moves"] - made:
            times.append((time.perf_counter() - began) / replies)


async def measure() -> dict[str, float]:
    http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
    async with http, StandIn(rate_limits=False) as standin:
        match = Match.seated(standin.add_guild(), 1 + _STUDENTS)
        with tempfile.TemporaryDirectory() as folder:
            async with BotProcess(standin, folder, env=settings()):
                calm = await _replies(match, http, 1)
                links = [await link_for(member, match.channel) for member in match.members[1:]]
                boards = [Board(http, link.replace("/game/", "/study/")) for link in links]
                await boards[0].open()
                await boards[0].until(lambda: boards[0].state["study"]["margins"], 300)
                random = Random(0)
                first = [await _branch(boards[0], random) for _ in range(_POSITIONS)]
                for board in boards[1:]:
                    await board.open()
                studies = [asyncio.create_task(_study_on(board, random)) for board in boards]
                busy = await _replies(match, http, 4)
                failed = sum(task.done() for task in studies)
                for task in studies:
                    task.cancel()
    return {
        "first_answer_median_ms": 1000 * median(first),
        "first_answer_slowest_ms": 1000 * max(first),
        "calm_reply_median_ms": 1000 * median(calm),
        "reply_beside_studies_median_ms": 1000 * median(busy),
        "reply_beside_studies_to_calm": median(busy) / median(calm),
        "calm_reply_p90_ms": 1000 * reporting.percentile(calm, 0.9),
        "reply_beside_studies_p90_ms": 1000 * reporting.percentile(busy, 0.9),
        "study_errors": failed,
    }
