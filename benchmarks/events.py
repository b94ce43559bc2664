"""An event from its sign-up to its champion, through the real bot, which is killed again and again.

The players know only what their threads show. Afterwards the channel is searched for anything
doubled, and the exported standings are compared with a count from the exported records.
A league has a quick clock, and so rounds. `seasons` is a monthly league, for three seasons.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks import reporting
from benchmarks.seasons import Series
from tests.standin import BotProcess, StandIn
from tests.support import quick_seasons
from tests.support.tournament_players import Event


async def run(kind: str, players: int, kill_every: float, seed: int) -> dict[str, float]:
    matches = players * (players - 1) // 2 if kind == "league" else players - 1
    command = quick_seasons.COMMAND if kind == "seasons" else None
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(reporting.api_spec(), keep_files=True, validate_every=20) as standin:
            guild, began = standin.add_guild(), time.monotonic()
            async with BotProcess(standin, Path(folder), command=command) as bot:
                if kind == "seasons":
                    event: Event = (series := Series(guild, players, Random(seed)))
                    await series.run(bot, kill_every)
                    figures = dict(sorted(series.figures.items()))
                else:
                    event = Event(guild, players, Random(seed), resigning=0.003)
                    await event.begin(format=kind, variant="express", clock="10m")
                    await event.play(bot, kill_every)
                    figures = await event.faults(matches)
    # A new process can't know how much of an allowance the killed one had used.
    broken = [each for each in standin.violations if not each.rule.endswith("rate limit")]
    return {
        **figures,
        "kills": event.kills,
        "rate_limited": len(standin.violations) - len(broken),
        "errors": reporting.startup_errors(broken, bot.log),
        "seconds": time.monotonic() - began,
    }


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("format", choices=("league", "knockout", "seasons"))
    parser.add_argument("players", type=reporting.positive, help="for a knockout, a power of two")
    parser.add_argument("--kill-every", type=reporting.positive, default=8, help="mean seconds")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    figures = asyncio.run(run(options.format, options.players, options.kill_every, options.seed))
    reporting.report(figures, options.json)
    faults = (name for name in figures if name.startswith(("doubled", "wrong")))
    return reporting.status(figures, "errors", *faults)


if __name__ == "__main__":
    sys.exit(main())
