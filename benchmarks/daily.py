"""What a day of the daily deal costs the live games of the same process.

Live games run at a steady rate throughout. First a whole day's players play the deal within a few
minutes: the rush. It lasts until those who were told "busy" have come back and played. Then more
come at the pace of all of them in one hour, in spells that take turns with spells of no daily play.
Those are the baseline for the time from a live tap to its picture.
"""

import asyncio
import sys
import time
from collections.abc import Sequence
from statistics import median

import psutil

from benchmarks import hall, reporting, usage
from benchmarks.hall import Hall, Plan
from benchmarks.match import is_shed
from benchmarks.traffic import Traffic
from tests.standin import StandIn
from tests.support.daily_player import Attempt

_LOOKING = 0.25  # seconds between one player's taps
_SPELL, _SPELLS = 20.0, 2


async def _crowd(attempts: Sequence[Attempt], seconds: float) -> None:
    async def attend(attempt: Attempt, delay: float) -> None:
        await asyncio.sleep(delay)
        await attempt.open()
        await attempt.play()

    async with asyncio.TaskGroup() as group:
        for number, attempt in enumerate(attempts):
            group.create_task(attend(attempt, seconds * number / len(attempts)))


async def _measured(opened: Hall, players: int, seconds: float, rate: float) -> dict[str, float]:
    places = [match.channel for match in opened.matches[:100]]
    each_spell = max(1, round(players * _SPELL / 3600))
    attempts = [
        Attempt(place.guild.add_member(f"daily{n}"), place, n, _LOOKING)
        for n in range(1 + players + _SPELLS * each_spell)
        for place in [places[n % len(places)]]
    ]
    began = time.monotonic()
    await attempts[0].open()
    dealing, traffic, process = (
        time.monotonic() - began,
        Traffic(opened),
        psutil.Process(opened.bot.pid),
    )
    waits: dict[str, list[float]] = {"alone": [], "hour": [], "rush": []}

    async def spell(name: str, crowd: Sequence[Attempt], length: float) -> None:
        before = len(traffic.shown)
        playing = asyncio.create_task(_crowd(crowd, length))
        await traffic.play(rate, round(rate * length))
        while name == "rush" and not playing.done():
            await traffic.play(rate, round(rate * _SPELL / 2))
        await playing
        waits[name] += traffic.shown[before:]

    await traffic.play(rate, round(rate * _SPELL / 2))  # so that no spell pays for a cold start
    began = time.monotonic()
    await spell("rush", attempts[1 : 1 + players], seconds)
    rush = time.monotonic() - began
    for first in range(1 + players, len(attempts), each_spell):
        await spell("alone", [], _SPELL)
        await spell("hour", attempts[first : first + each_spell], _SPELL)
    live, clicks = traffic.figures(), [click for each in attempts for click in each.clicks]
    figures = {
        "finished": sum(bool(each.table.control("Share")) for each in attempts),
        "daily_taps": len(clicks),
        "dealing_s": dealing,
        "late": live["late"] + sum(not click.acknowledged for click in clicks),
        "errors": live["errors"] + sum(len(each.replies) for each in clicks if not is_shed(each)),
        "shed_live": live["shed"],
        "shed_daily_taps": sum(map(is_shed, clicks)),
        "shed_starts": sum(each.shed_starts for each in attempts),
        "start_wait_median_s": median(each.waited for each in attempts),
        "start_wait_max_s": max(each.waited for each in attempts),
        "rush_s": rush,
        "rss_mb": usage.peak_mb(process),
    }
    for name, times in waits.items():
        figures[f"{name}_median_ms"] = 1000 * median(times)
        figures[f"{name}_p99_ms"] = 1000 * reporting.percentile(times, 0.99)
    for name in ("hour", "rush"):
        figures[f"{name}_ratio"] = figures[f"{name}_median_ms"] / figures["alone_median_ms"]
    return figures


async def run(games: int, players: int, seconds: float, rate: float) -> dict[str, float]:
    standin = StandIn(reporting.api_spec(), validate_every=50)
    async with hall.opened(standin, Plan(games, turn_seconds=games / rate), "bot") as opened:
        reporting.note(f"{players:,} players in {seconds:g} s, beside {games:,} live games")
        return await _measured(opened, players, seconds, rate)


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--players", type=reporting.positive, default=1000)
    parser.add_argument("--seconds", type=reporting.positive, default=360, help="of the rush")
    parser.add_argument("--games", type=reporting.positive, default=200, help="live ones")
    parser.add_argument("--rate", type=reporting.positive, default=8, help="their moves a second")
    options = parser.parse_args()
    figures = asyncio.run(run(options.games, options.players, options.seconds, options.rate))
    reporting.report(figures, options.json)
    return reporting.status(figures, "late", "errors")


if __name__ == "__main__":
    sys.exit(main())
