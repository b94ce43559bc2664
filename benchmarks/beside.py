"""What a round of 128 players, and a corrected result, cost the live games of the same process.

Live games run at a steady rate throughout. The baseline for the time from a tap to its picture
is the spells before and after the work. That for a recount is openskill alone on as many games.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable
from statistics import median
from typing import Any

import psutil

from benchmarks import hall, reporting, usage
from benchmarks.hall import Hall, Plan
from benchmarks.traffic import Traffic
from bot.features.ratings.rules import skill
from bot.features.tournaments.rules.format import MOST_ENTRANTS
from tests.standin import StandIn

_GAMES, _RATE, _SPELL = 100, 8, 15
_PATIENCE = 600


async def _beside(opened: Hall, work: Awaitable[object]) -> dict[str, float]:
    traffic = Traffic(opened)
    await traffic.play(_RATE, 5 * _RATE)  # so that no spell pays for a cold start
    warm = len(traffic.shown)
    await traffic.play(_RATE, _SPELL * _RATE)
    first, began, ended = len(traffic.shown), time.monotonic(), []
    task = asyncio.ensure_future(work)
    task.add_done_callback(lambda _: ended.append((time.monotonic(), len(traffic.shown))))
    while not task.done():
        await traffic.play(_RATE, 5 * _RATE)
    await task
    await traffic.play(_RATE, _SPELL * _RATE)
    [(done, last)], live = ended, traffic.figures()
    alone, during = traffic.shown[warm:first] + traffic.shown[last:], traffic.shown[first:last]
    return {
        "seconds": done - began,
        "taps_meanwhile": len(during),
        "alone_median_ms": 1000 * median(alone),
        "alone_slowest_ms": 1000 * max(alone),
        "meanwhile_ratio": median(during) / median(alone),
        "meanwhile_slowest_ms": 1000 * max(during),
        "rss_mb": usage.peak_mb(psutil.Process(opened.bot.pid)),
        "late": live["late"],
        "errors": live["errors"],
    }


async def _round(opened: Hall) -> dict[str, float]:
    guild = opened.matches[0].channel.guild
    channel, admin = guild.add_channel(), guild.add_member("admin", "manage_guild")
    admin.slash(channel, "patchwork-event create", name="Open", format="swiss", clock="10m")
    sign_up = await channel.shows(control="Join")
    for number in range(MOST_ENTRANTS):
        await guild.add_member(f"entrant{number}").click(sign_up, "Join").reply("joined")
        await asyncio.sleep(0.1)

    def all_tables_are_up() -> bool:
        return sum(bool(each.find("to move")) for each in channel.threads) == MOST_ENTRANTS // 2

    async def start() -> None:
        admin.slash(channel, "patchwork-event start")
        while not all_tables_are_up():
            await asyncio.sleep(0.5)

    return await _beside(opened, asyncio.wait_for(start(), _PATIENCE))


async def _correction(opened: Hall, later_games: int) -> dict[str, float]:
    guild = opened.matches[0].channel.guild
    channel, admin = guild.add_channel(), guild.add_member("admin", "manage_guild")

    async def correct() -> None:
        options: dict[str, Any] = {"game": 1, "action": "reverse", "reason": "A benchmark"}
        question = await admin.slash(channel, "patchwork-admin correct", **options).reply("Reverse")
        admin.click(question, "Yes, reverse it")
        await opened.bot.logged("ratings are counted again", _PATIENCE)

    figures, began = await _beside(opened, correct()), time.monotonic()
    for _ in range(later_games):
        skill.rate(skill.NEW, skill.NEW)
    return figures | {"ratio_to_openskill": figures["seconds"] / (time.monotonic() - began)}


async def run(later_games: int | None) -> dict[str, float]:
    standin = StandIn(reporting.api_spec(), validate_every=50)
    plan = Plan(_GAMES, stored=later_games + 1 if later_games else 0, turn_seconds=_GAMES / _RATE)
    async with hall.opened(standin, plan, "bot") as opened:
        return await (_correction(opened, later_games) if later_games else _round(opened))


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("work", choices=("round", "correction"))
    parser.add_argument("--games", type=reporting.positive, default=10_000, help="after that one")
    options = parser.parse_args()
    figures = asyncio.run(run(options.games if options.work == "correction" else None))
    reporting.report(figures, options.json)
    return reporting.status(figures, "late", "errors")


if __name__ == "__main__":
    sys.exit(main())
