"""The peak memory of the bot and all its processes, in games against the expert.

A first start, which compiles the search, is followed by a second, which loads it. Each has a whole
game of every variant at once, with hints and reviews. The figure is the largest sum of resident
sets. That includes libraries' code, which Linux drops and reads again when memory is short; the
`private` figures leave it out.
"""

import asyncio
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks import reporting
from benchmarks.match import Match
from bot.game.runtime.workers import IDLE_SECONDS
from engine import variants
from tests.standin import BotProcess, StandIn

_SAMPLE_SECONDS = 0.02
_PATIENCE = 600.0


@dataclass
class Peaks:
    total: int = 0
    private: int = 0
    bot: int = 0
    child: int = 0
    idle: int = 0  # the sum at the end, and no peak

    def sample(self, bot: psutil.Process) -> None:
        with suppress(psutil.NoSuchProcess):
            sizes = [each.memory_info() for each in (bot, *bot.children(recursive=True))]
            self.total = max(self.total, sum(size.rss for size in sizes))
            private = sum(size.rss - getattr(size, "shared", 0) for size in sizes)
            self.private = max(self.private, private)
            self.bot = max(self.bot, sizes[0].rss)
            self.child = max([self.child, *(size.rss for size in sizes[1:])])


@contextmanager
def _watched(pid: int) -> Iterator[Peaks]:
    peaks, bot, done = Peaks(), psutil.Process(pid), threading.Event()

    def watch() -> None:
        while not done.wait(_SAMPLE_SECONDS):
            peaks.sample(bot)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()


async def _play(match: Match, variant: str) -> None:
    [player], channel, random = match.members, match.channel, Random(0)
    player.slash(channel, "patchwork solo", level="10", variant=variant)
    await channel.until(lambda: match.table, _PATIENCE)
    await player.click(match.table, "Hint").reply("💡", _PATIENCE)
    while match.final is None:
        table = match.table.copy()
        player.click(table, match.choice(table, random).custom_id)
        await match.moved_on_from(table, _PATIENCE)
        # Faster taps would be refused as a flood.
        await asyncio.sleep(0.3)
    review = player.click(match.final, "Review")
    await channel.until(lambda: any(reply.files for reply in review.replies), _PATIENCE)


async def _start(bot: Any, matches: dict[str, Match], idle_for: float) -> Peaks:
    await bot.start(ready=False)
    try:
        with _watched(bot.pid) as peaks:
            await bot.ready()
            await asyncio.gather(*(_play(match, variant) for variant, match in matches.items()))
        await asyncio.sleep(idle_for)
        last = Peaks()
        last.sample(psutil.Process(bot.pid))
        peaks.idle = last.total
    finally:
        await bot.kill()
    return peaks


async def measure(workers: int, idle: bool) -> dict[str, float]:
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        async with StandIn() as standin:
            standin.rates.update(edit=None, send=None, webhook=None)
            guild = standin.add_guild()
            starts = {
                name: {variant: Match.seated(guild, 1) for variant in variants.NAMES}
                for name in ("cold", "warm")
            }
            env = {"NUMBA_CACHE_DIR": Path(scratch) / "cache", "ENGINE_WORKERS": workers}
            bot = BotProcess(standin, scratch, env=env)
            for name, matches in starts.items():
                reporting.note(f"Playing from a {name} start")
                peaks = await _start(
                    bot, matches, IDLE_SECONDS + 10 if idle and name == "warm" else 0
                )
                figures[f"{name}_mb"] = peaks.total / 1e6
                figures[f"{name}_private_mb"] = peaks.private / 1e6
                figures[f"{name}_bot_mb"] = peaks.bot / 1e6
                figures[f"{name}_worker_mb"] = peaks.child / 1e6
            if idle:
                figures["idle_mb"] = peaks.idle / 1e6
            figures["errors"] = reporting.startup_errors(standin.violations, bot.log)
    return figures


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--limit", type=reporting.positive, default=512, help="in MB")
    parser.add_argument("--workers", type=reporting.positive, default=1, help="ENGINE_WORKERS")
    parser.add_argument("--idle", action="store_true", help="then wait for the worker to exit")
    options = parser.parse_args()
    figures = asyncio.run(measure(options.workers, options.idle))
    figures["over_limit_mb"] = max(0, max(figures["cold_mb"], figures["warm_mb"]) - options.limit)
    reporting.report(figures, options.json)
    return reporting.status(figures, "errors", "over_limit_mb")


if __name__ == "__main__":
    sys.exit(main())
