"""The load benchmark's `--overload`: four times the moves that the process can carry.

The best rate is found by keeping the process busy with fewer players than would make it shed. That
is measured before the overload and again after it, which cancels a drift in the machine's speed.
A player whose tap is shed gives up, and goes on at the game's next place in the schedule.
"""

import asyncio
import sqlite3
import time
from contextlib import closing

from benchmarks import reporting
from benchmarks.hall import Hall
from benchmarks.match import step_of
from benchmarks.traffic import Tap, Traffic

_TIMES = 4
_AT_ONCE = 100  # moves under way while the best rate is measured
_SPELL = 15.0  # seconds
_NORMAL = 0.5  # seconds within which a picture comes when all is well


async def measure(hall: Hall, normal_rate: float, seconds: float) -> dict[str, float]:
    traffic = Traffic(hall)
    await traffic.play(normal_rate, round(normal_rate * _SPELL / 2))  # to warm up
    before = await traffic.best_rate(_AT_ONCE, _SPELL)
    offered = _TIMES * before
    began = time.monotonic()
    ended = began + seconds

    async def afterwards() -> None:
        await asyncio.sleep(seconds)
        await traffic.play(normal_rate, round(normal_rate * _SPELL))

    await asyncio.gather(traffic.play(offered, round(offered * seconds)), afterwards())
    taps = [tap for tap in traffic.taps if tap.sent_at >= began]
    after = await traffic.best_rate(_AT_ONCE, _SPELL)
    during = [tap for tap in taps if tap.sent_at < ended]
    rate = sum(tap.ends_a_move and tap.answered_at <= ended for tap in during) / seconds
    troubled = [tap.sent_at for tap in taps if _is_troubled(tap)]
    refusals = [tap.seconds for tap in during if tap.shed]
    pictures = [tap.seconds for tap in during if not tap.shed]
    totals = traffic.figures()
    return {
        "best_moves_per_s": (before + after) / 2,
        "offered_per_s": offered,
        "moves_per_s": rate,
        "share_of_best": rate / ((before + after) / 2),
        "shown_p99_ms": 1000 * reporting.percentile(pictures, 0.99),
        "shown_max_ms": 1000 * max(pictures),
        "refusal_p99_ms": 1000 * reporting.percentile(refusals, 0.99),
        "recovery_s": max([ended, *troubled]) - ended,
        "lost": _lost(hall),
        **{name: totals[name] for name in ("shed", "late", "errors", "rss_mb")},
    }


def _is_troubled(tap: Tap) -> bool:
    return tap.shed or (tap.seconds > _NORMAL and not tap.held)


def _lost(hall: Hall) -> int:
    """The live tables that show another position than the database holds."""
    query = (
        "SELECT channel_id, step FROM games JOIN posts ON game_id = id "
        "WHERE held_channel IS NOT NULL"
    )
    address = (hall.bot.folder / "patchwork.db").as_uri() + "?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as file:
        stored = dict(file.execute(query))
    tables = ((match.channel.id, match.table) for match in hall.matches)
    return sum(stored.get(channel) != step_of(table) for channel, table in tables if table)
