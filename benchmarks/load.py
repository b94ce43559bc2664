"""Many games at a steady rate of moves, against one real process and then a bare baseline.

Moves start on a fixed schedule, whether or not earlier ones are done. A move is a tap on Pass, or
on Buy and then on Sew. The stand-in counts times and requests; the system, CPU and memory.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import psutil

from benchmarks import reporting, seeding
from benchmarks.match import BUY, SEW, Match
from bot.store.rows import COMPUTER
from tests.standin import BotProcess, StandIn

_SERVERS = 100
_LOOKING = 0.3  # seconds for which a player looks at a preview
_SOLO_PAUSE = 10.0  # seconds between a solo player's moves


@dataclass
class Tally:
    moves: int = 0
    buys: int = 0
    errors: int = 0
    clicks: list[Any] = field(default_factory=list)
    shown: list[float] = field(default_factory=list)
    pictures: dict[str, list[list[int]]] = field(
        default_factory=lambda: {"table": [], "preview": []}
    )


async def one_move(match: Match, random: Random, tally: Tally) -> None:
    try:
        while True:
            table = match.table.copy()
            control = match.choice(table, random).custom_id
            tally.clicks.append(click := match.mover(table).click(table, control))
            shown = await match.changed_from(table, 30)
            tally.shown.append(time.monotonic() - click.sent_at)
            tally.errors += len(click.replies)
            sizes = [file.size for file in shown.files]
            tally.pictures["preview" if BUY.match(control) else "table"].append(sizes)
            if not BUY.match(control):
                tally.moves += 1
                return
            tally.buys += bool(shown.control(SEW))
            await asyncio.sleep(_LOOKING)
    except TimeoutError:
        tally.errors += 1


async def play(matches: list[Match], rate: float, seconds: float) -> tuple[Tally, float]:
    random, tally, idle = Random(1), Tally(), deque(matches)

    async def turn(match: Match) -> None:
        await one_move(match, random, tally)
        if match.table is None:
            await match.start()
        idle.append(match)

    began = time.monotonic()
    async with asyncio.TaskGroup() as group:
        for number in range(int(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            if idle:
                group.create_task(turn(idle.popleft()))
    return tally, time.monotonic() - began


async def play_solo(match: Match, seed: int, tally: Tally) -> None:
    """What is timed here is the wait from a player's move until it is their turn again."""
    random = Random(seed)
    await asyncio.sleep(random.uniform(0, _SOLO_PAUSE))
    while match.table is not None:
        await one_move(match, random, tally)
        await asyncio.sleep(_SOLO_PAUSE)


async def seat_games(path: Path, matches: list[Match], stored: int) -> None:
    """Store a game for each match, each at some point of its first two thirds."""
    records = [seeding.plausible_game(seed) for seed in range(min(200, len(matches)))]
    positions = [record.positions() for record in records]
    random, games = Random(1), []
    for number, match in enumerate(matches):
        record, line = records[number % len(records)], positions[number % len(records)]
        made = random.choice([n for n in range(30) if not line[n].leather_owed])
        players = (
            match.ids
            if len(match.ids) == 2
            else [*match.ids, COMPUTER][:: 1 - 2 * line[made].mover]
        )
        row = seeding.live_row(record.deal, match.channel.guild.id, match.channel.id, players)
        games.append((row, list(map(str, record.moves[:made]))))
    await seeding.create(path)
    seeding.add_finished(path, stored, matches[0].channel.guild.id)
    seeding.add_games(path, games)


async def post_tables(standin: Any, matches: list[Match]) -> None:
    """Set-up only, so Discord's rate limits are lifted for it."""
    limits = dict(standin.rates)
    standin.rates.clear()
    for start in range(0, len(matches), 10):
        for match in matches[start : start + 10]:
            match.members[0].slash(match.channel, "board")
        for match in matches[start : start + 10]:
            await match.channel.until(lambda match=match: match.table, 60)
    # The bot notes what it has shown within seconds; that must not count as load.
    await asyncio.sleep(5)
    standin.rates.update(limits)


async def run(
    games: int, rate: float, seconds: float, *, stored: int = 0, solo: int = 0, bare: str = ""
) -> tuple[dict[str, float], str]:
    """The figures, and the sizes of the pictures for a baseline to send."""
    command = [sys.executable, "-m", "benchmarks.bare_bot"] if bare else None
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(reporting.api_spec(), validate_every=50) as standin:
            guilds = [standin.add_guild() for _ in range(_SERVERS)]
            matches = [Match.seated(guilds[n % _SERVERS]) for n in range(games)]
            solos = [Match.seated(guilds[n % _SERVERS], 1) for n in range(solo)]
            if not bare:
                await seat_games(Path(folder) / "patchwork.db", matches + solos, stored)
            began = time.monotonic()
            async with BotProcess(
                standin, folder, command=command, env={"BARE_PICTURES": bare}
            ) as bot:
                startup = time.monotonic() - began
                # A game that gets no move in the time needs no message.
                matches = matches[: int(rate * seconds)]
                await post_tables(standin, matches + solos)
                process, solo_tally = psutil.Process(bot.pid), Tally()
                counts, cpu = standin.counts.copy(), sum(process.cpu_times()[:2])
                alone = [
                    asyncio.create_task(play_solo(m, n, solo_tally)) for n, m in enumerate(solos)
                ]
                tally, taken = await play(matches, rate, seconds)
                cpu, counts = sum(process.cpu_times()[:2]) - cpu, standin.counts - counts
                for task in alone:
                    task.cancel()
                peak, workers = _peak_mb(process), sum(map(_peak_mb, process.children()))
                errors = tally.errors + solo_tally.errors + bot.log.count(" ERROR ")
            errors += len(standin.violations)
            for violation in standin.violations[:5]:
                print(violation, file=sys.stderr)
    acks = [click.ack_seconds for click in tally.clicks if click.acknowledged]
    reactions = sum(count for key, count in counts.items() if "reactions" in str(key))
    figures = {
        "moves_per_s": tally.moves / max(seconds, taken - _LOOKING),
        "late": len(tally.clicks) - len(acks),
        "errors": errors,
        "ack_p99_ms": 1000 * reporting.percentile(acks, 0.99),
        "shown_p99_ms": 1000 * reporting.percentile(tally.shown, 0.99),
        "rss_mb": peak,
        "cpu_ms_per_move": 1000 * cpu / (tally.moves + solo_tally.moves),
        "taps_per_move": len(tally.clicks) / tally.moves,
        "kb_per_move": counts["bytes"] / 1000 / (tally.moves + solo_tally.moves),
        "global_requests_per_move": (counts["global"] - reactions) / tally.moves,
        "reactions_per_s": reactions / taken,
        "startup_s": startup,
    }
    if solo:
        figures["solo_moves"] = solo_tally.moves
        figures["solo_wait_p99_ms"] = 1000 * reporting.percentile(solo_tally.shown, 0.99)
        figures["workers_rss_mb"] = workers
    return figures, _ready_made(tally)


def _ready_made(tally: Tally) -> str:
    sizes: dict[str, object] = {"buys": tally.buys / tally.moves / 0.85}
    for kind, count in (("table", 3), ("preview", 1)):
        sizes[kind] = [round(mean(map(sum, tally.pictures[kind])) / count)] * count
    return json.dumps(sizes)


def _peak_mb(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss / 1e6
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=40, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--stored", type=int, default=10_000, help="finished games in the database")
    parser.add_argument("--solo", type=int, default=0, help="games against the expert, on top")
    parser.add_argument("--tenfold", action="store_true", help="also run ten times the games")
    options = parser.parse_args()
    pace = options.rate, options.seconds
    ours, sizes = asyncio.run(run(options.games, *pace, stored=options.stored, solo=options.solo))
    bare, _ = asyncio.run(run(options.games, *pace, bare=sizes))
    figures = ours | {
        f"bare_{k}": bare[k] for k in ("cpu_ms_per_move", "taps_per_move", "kb_per_move")
    }
    figures["cpu_ratio"] = ours["cpu_ms_per_move"] / bare["cpu_ms_per_move"]
    if options.tenfold:
        large, _ = asyncio.run(run(10 * options.games, *pace, stored=10 * options.stored))
        figures |= {f"tenfold_{k}": large[k] for k in ("late", "errors", "rss_mb")}
        figures |= {
            f"tenfold_{k}_ratio": large[k] / ours[k] for k in ("cpu_ms_per_move", "startup_s")
        }
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
