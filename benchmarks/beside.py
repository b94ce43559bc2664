"""What a round or a season of 128 players, or a corrected result, costs the process's live games.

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
from tests.standin import NEW_THREADS, StandIn

_GAMES, _RATE, _SPELL = 100, 8, 15
_PATIENCE = 900
_SEASONS_TABLES = 55  # more than Discord allows at one go. The other 255 follow at the same pace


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


async def _signed_up(opened: Hall, **terms: str) -> tuple[Any, Any]:
    """Return the channel and the organiser."""
    guild = opened.matches[0].channel.guild
    channel, admin = guild.add_channel(), guild.add_member("admin", "manage_guild")
    admin.slash(channel, "patchwork-event create", name="Open", **terms)
    sign_up = await channel.shows(control="Join")
    for number in range(MOST_ENTRANTS):
        await guild.add_member(f"entrant{number}").click(sign_up, "Join").reply("joined")
        await asyncio.sleep(0.1)
    return channel, admin


async def _opening(opened: Hall, tables: int, **terms: str) -> dict[str, float]:
    channel, admin = await _signed_up(opened, **terms)

    async def start() -> None:
        admin.slash(channel, "patchwork-event start")
        while sum(bool(each.find("to move")) for each in channel.threads) < tables:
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


async def run(work: str, later_games: int) -> dict[str, float]:
    standin = StandIn(reporting.api_spec(), validate_every=50)
    stored = later_games + 1 if work == "correction" else 0
    plan = Plan(_GAMES, stored=stored, turn_seconds=_GAMES / _RATE)
    async with hall.opened(standin, plan, "bot") as opened:
        if work == "correction":
            return await _correction(opened, later_games)
        if work == "round":
            return await _opening(opened, MOST_ENTRANTS // 2, format="swiss", clock="10m")
        standin.rates["thread"] = NEW_THREADS
        return await _opening(opened, _SEASONS_TABLES, format="league")


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("work", choices=("round", "season", "correction"))
    parser.add_argument("--games", type=reporting.positive, default=10_000, help="after that one")
    options = parser.parse_args()
    figures = asyncio.run(run(options.work, options.games))
    reporting.report(figures, options.json)
    return reporting.status(figures, "late", "errors")


if __name__ == "__main__":
    sys.exit(main())
