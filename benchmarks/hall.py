"""A running bot with many games under way, each with its table posted.

Halls with the same plan hold the same games, whichever bot runs them.
"""

import asyncio
import gc
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Literal

from benchmarks import reporting
from benchmarks.match import Match
from tests.standin import BotProcess
from tests.support import seeding

Which = Literal["bot", "bare"]

CLOCKS = {"none": 0.4, "2m": 0.15, "10m": 0.15, "24h": 0.2, "3d": 0.1}
_SERVERS = 100
_AT_ONCE = 10  # tables being posted
# Set-up takes minutes, which must not run out on anybody's clock.
_GRACE = 3600.0


@dataclass(frozen=True)
class Plan:
    games: int
    solo: int = 0
    stored: int = 0
    pinged: float = 0  # the share of players who are pinged for every turn; the rest never are
    turn_seconds: float = 0  # the time between one game's moves


@dataclass
class Hall:
    which: Which
    standin: Any
    bot: Any
    matches: list[Match]
    solos: list[Match]
    startup_s: float

    def startup_errors(self) -> int:
        return reporting.startup_errors(self.standin.violations, self.bot.log, self.which)


@asynccontextmanager
async def opened(
    standin: Any, plan: Plan, which: Which, pictures: str = "", env: dict[str, str] | None = None
) -> AsyncIterator[Hall]:
    """Starts the stand-in too. `pictures` tells the bare bot what to send."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, command = Path(scratch), None
        async with standin:
            guilds = [standin.add_guild() for _ in range(_SERVERS)]
            matches = [Match.seated(guilds[n % _SERVERS]) for n in range(plan.games)]
            solos = [Match.seated(guilds[n % _SERVERS], 1) for n in range(plan.solo)]
            if which == "bare":
                command = [sys.executable, "-m", "benchmarks.bare_bot"]
                env = {"BARE_PICTURES": pictures}
            else:
                await _seat(folder / "patchwork.db", matches + solos, plan)
                # The day's backup would take a core while the run is measured.
                env = {"BACKUP_FOLDER": "off"} | (env or {})
            began = time.monotonic()
            async with BotProcess(standin, folder, command=command, env=env) as bot:
                hall = Hall(which, standin, bot, matches, solos, time.monotonic() - began)
                await _set_up(hall)
                # A full collection here would pause the stand-in, and pass for the bot's delay.
                gc.freeze()
                gc.set_threshold(50_000, 10, 1000)
                yield hall


def _clock(random: Random, turn_seconds: float) -> str:
    """People take the next longer clock if one would nag them at every turn."""
    [drawn] = random.choices(list(CLOCKS), list(CLOCKS.values()))
    least = max(seeding.FIRST_ALARM[drawn], 1.5 * turn_seconds)
    return next((name for name, alarm in seeding.FIRST_ALARM.items() if alarm >= least), "none")


async def _seat(path: Path, matches: list[Match], plan: Plan) -> None:
    """Store a game for each match, each at some point of its first two thirds."""
    records = [seeding.plausible_game(seed) for seed in range(min(200, len(matches)))]
    positions = [record.positions() for record in records]
    random, games = Random(1), []
    for number, match in enumerate(matches):
        record, line = records[number % len(records)], positions[number % len(records)]
        made = random.choice([n for n in range(30) if not line[n].leather_owed])
        players, clock = match.ids, _clock(random, plan.turn_seconds)
        if len(players) == 1:
            players, clock = [*players, seeding.COMPUTER][:: 1 - 2 * line[made].mover], "none"
        place = match.channel.guild.id, match.channel.id
        moves = record.moves[:made]
        games.append(seeding.SeededGame(record.deal, *place, players, moves, clock, _GRACE))
    await seeding.create(path)
    seeding.add_finished(path, plan.stored, matches[0].channel.guild.id)
    seeding.add_live(path, games)
    # With the default, "when away", the length of the set-up would decide who is pinged.
    people = (user for match in matches for user in match.ids)
    seeding.set_pings(
        path, ((user, "always" if random.random() < plan.pinged else "never") for user in people)
    )


async def _set_up(hall: Hall) -> None:
    """Discord's rate limits are lifted for this, though a bot may keep to them all the same."""
    limits = dict(hall.standin.rates)
    hall.standin.rates.clear()
    await _post_tables(hall.which, hall.matches + hall.solos)
    if hall.solos and hall.which != "bare":
        # The first search starts a worker and may compile, which happens only once.
        match = hall.solos[0]
        await match.members[0].click(match.table, "Hint").reply("💡", 300)
    # The bot notes what it has shown within seconds; that must not count as load.
    await asyncio.sleep(5)
    hall.standin.rates.update(limits)


async def _post_tables(which: Which, matches: list[Match]) -> None:
    waiting, noted_at = enumerate(matches), time.monotonic()

    async def post() -> None:
        nonlocal noted_at
        for number, match in waiting:
            match.members[0].slash(match.channel, "board")
            await match.channel.until(lambda match=match: match.table, 120)
            if time.monotonic() - noted_at > 10:
                noted_at = time.monotonic()
                reporting.note(f"{which}: {number:,} of {len(matches):,} tables are posted")

    async with asyncio.TaskGroup() as group:
        for _ in range(_AT_ONCE):
            group.create_task(post())
