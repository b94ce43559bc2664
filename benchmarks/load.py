"""Many games at a steady rate of moves, against one real process and then a bare baseline.

Moves start on a fixed schedule, whether or not other games' are done. A move is a tap on Pass, or
on Buy, up to four times on Next fit, and on Sew. Most games have a clock, and some players are
pinged for every turn. The stand-in counts times and requests; the system, CPU (with the workers')
and memory.
"""

import asyncio
import sys
from contextlib import AbstractAsyncContextManager
from dataclasses import replace

from benchmarks import hall, overload, reporting
from benchmarks.hall import Hall, Plan, Which
from benchmarks.traffic import Traffic
from tests.standin import StandIn

_SETTLING = 2.5  # seconds; a preview's eight reactions take two

Figures = dict[str, float]


def _opened(plan: Plan, which: Which, pictures: str = "") -> AbstractAsyncContextManager[Hall]:
    return hall.opened(StandIn(reporting.api_spec(), validate_every=50), plan, which, pictures)


async def run(plan: Plan, rate: float, moves: int, bare: str = "") -> tuple[Figures, str]:
    """The figures, and the sizes of the pictures for a baseline to send."""
    async with _opened(plan, "bare" if bare else "bot", bare) as opened:
        reporting.note(f"{opened.which}: {moves:,} moves in {plan.games:,} games")
        traffic = Traffic(opened)
        await traffic.play(rate, moves)
        await asyncio.sleep(_SETTLING)
        return traffic.figures(), traffic.ready_made()


async def overloaded(plan: Plan, rate: float, seconds: float) -> Figures:
    async with _opened(plan, "bot") as opened:
        reporting.note(f"bot: four times its best rate, for {seconds:g} s")
        found = await overload.measure(opened, rate, seconds)
    return _prefixed("overload", found, *found)


def _prefixed(prefix: str, figures: Figures, *names: str) -> Figures:
    return {f"{prefix}_{name}": figures[name] for name in names}


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=reporting.positive, default=1000)
    parser.add_argument("--rate", type=float, default=40, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--stored", type=int, default=10_000, help="finished games in the database")
    parser.add_argument("--solo", type=int, default=0, help="games against the expert, on top")
    parser.add_argument(
        "--pinged", type=reporting.share, default=0.2, help="share of players with turn pings"
    )
    parser.add_argument("--tenfold", action="store_true", help="also run ten times the games")
    parser.add_argument("--overload", action="store_true", help="also offer four times too much")
    options = parser.parse_args()
    games, rate, moves = options.games, options.rate, int(options.rate * options.seconds)
    if rate <= 0 or moves < 1:
        parser.error("--rate and --seconds must allow at least one move")
    plan = Plan(games, options.solo, options.stored, options.pinged, turn_seconds=games / rate)
    ours, sizes = asyncio.run(run(plan, rate, moves))
    # The search is the same for any bot, so solo games say nothing about another bot.
    people = replace(plan, solo=0)
    bare, _ = asyncio.run(run(people, rate, moves, bare=sizes))
    figures = ours | {"pinged_share": options.pinged}
    figures |= _prefixed(
        "bare", bare, "cpu_ms_per_move", "taps_per_move", "kb_per_move", "late", "errors"
    )
    figures["cpu_ratio"] = ours["cpu_ms_per_move"] / bare["cpu_ms_per_move"]
    if options.overload:
        figures |= asyncio.run(overloaded(people, rate, options.seconds))
    if options.tenfold:
        plan = replace(
            plan, games=10 * games, stored=10 * plan.stored, turn_seconds=10 * games / rate
        )
        large, _ = asyncio.run(run(plan, rate, max(moves, plan.games)))
        names = ("moves_per_s", "games_touched", "late", "errors", "reaction_429s", "rss_mb")
        figures |= _prefixed("tenfold", large, *names, "shed", "shown_p99_ms")
        figures |= {
            f"tenfold_{k}_ratio": large[k] / ours[k] for k in ("cpu_ms_per_move", "startup_s")
        }
    reporting.report(figures, options.json)
    runs = ("", "bare_", "tenfold_", "overload_")
    faults = [run + fault for run in runs for fault in ("late", "errors", "lost")]
    return reporting.status(figures, *faults)


if __name__ == "__main__":
    sys.exit(main())
