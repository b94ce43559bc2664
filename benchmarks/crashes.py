"""SIGKILL the bot again and again during many games, and count what that does to their moves.

Everything is counted from the stand-in's side. A move is lost if a message showed it and a later
message or the final record lacks it. It is doubled if the record has a move that nobody asked for
at that point. A game is stuck if it doesn't finish. A rating is wrong if the bot's commands tell of
anything but that one game, rated once. Outages of every kind come between the kills. One is
unfair if it changes what a player on a clock is charged by more than the stated tolerance.
"""

import asyncio
import math
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import Any

from benchmarks import reporting
from benchmarks.match import Match
from benchmarks.witness import Witness
from tests.standin import BotProcess, StandIn
from tests.support import outages

_MOVES_A_GAME = 35  # chosen ones, roughly
# A new process can't know how much of a rate limit the killed one had used.
_EXCUSED = ("rate limit", "global rate limit")
_PLANTED = {
    "--commit-after-post": "late-commit",
    "--repeat-actions": "doubled",
    "--charge-outages": "wall-time",
}


async def measure(
    kills: int, breaks: int, games: int, seed: int, command: list[str] | None, typed: float
) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(reporting.api_spec(), validate_every=20, keep_files=True) as standin:
            witnesses = [
                Witness(Match.seated(standin.add_guild()), Random(seed + n), typed)
                for n in range(games)
            ]
            by_channel = {witness.match.channel: witness for witness in witnesses}

            def observe(kind: str, message: Any) -> None:
                if kind != "delete" and message.channel in by_channel:
                    by_channel[message.channel].saw(message)

            standin.observe(observe)
            meters = [Match.seated(standin.add_guild()) for _ in range(breaks)]
            async with BotProcess(standin, folder, command=command) as bot:
                for witness in witnesses:
                    await witness.match.start()
                playing = [asyncio.create_task(witness.play()) for witness in witnesses]
                under_fire = await _kill_often(standin, bot, witnesses, meters, kills, Random(seed))
                for witness in witnesses:
                    witness.allow(math.inf)
                done, _ = await asyncio.wait(playing, timeout=180)
                for task in playing:
                    task.result() if task in done else task.cancel()
                await _until(lambda: all(witness.tidy for witness in witnesses), 30)
                # Time for whatever the bot wrongly does again to show.
                await asyncio.sleep(6)
                verdicts = [await witness.verdict() for witness in witnesses]
    broken = [each for each in standin.violations if each.rule not in _EXCUSED]
    return {
        "kills": kills,
        **{key: sum(verdict[key] for verdict in verdicts) for key in verdicts[0]},
        **under_fire,
        "rate_limited": len(standin.violations) - len(broken),
        "errors": reporting.startup_errors(
            *(outages.unexcused(broken, bot.log) if breaks else (broken, bot.log))
        ),
    }


async def _kill_often(
    standin: Any,
    bot: Any,
    witnesses: list[Witness],
    meters: list[Match],
    kills: int,
    random: Random,
) -> dict[str, float]:
    """Spreads the moves over the bot's lives, so that the games last until the last kill.

    There is one outage for each of the `meters`, which are spread over the lives too.
    """
    kinds, overcharges = cycle(outages.OUTAGES), list[float]()
    # Games go at different speeds, so their endings fall into many lives.
    speeds = {witness: random.uniform(1, 3) for witness in witnesses}
    mid_action = moves = ended = 0
    for left in range(kills, 0, -1):
        going = {witness: speed for witness, speed in speeds.items() if not witness.ended}
        while len(overcharges) < len(meters) * (kills - left + 1) / kills:
            meter = meters[len(overcharges)]
            overcharges.append(await _one_outage(meter, bot, next(kinds), list(going), random))
        if left > 1 and going:
            await _one_life(standin, going, left, random)
        else:
            for witness in going:
                witness.allow(math.inf)
            await _until(lambda: all(witness.ended for witness in witnesses), 120)
        mid_action += any(witness.waiting for witness in witnesses)
        moves = sum(witness.furthest for witness in witnesses)
        ended = sum(witness.ended for witness in witnesses)
        await bot.kill()
        for witness in witnesses:
            witness.note_kill()
        await bot.start()
        if left % 20 == 1:
            reporting.note(f"{kills - left + 1} kills, {moves} moves, {ended} games ended")
    return {
        "kills_mid_action": mid_action,
        "moves_before_last_kill": moves,
        "ended_before_last_kill": ended,
        "outages": len(overcharges),
        "unfair_outages": sum(abs(each) > outages.TOLERANCE for each in overcharges),
        "most_overcharged": max([0, *overcharges]),
        "most_undercharged": -min([0, *overcharges]),
    }


async def _one_outage(
    meter: Match, bot: Any, outage: outages.Outage, going: list[Witness], random: Random
) -> float:
    """Some games have a move under way as it begins. Returns the meter's overcharge."""
    thinking, lasts = random.uniform(3, 9), random.uniform(10, 20)
    for witness in random.sample(going, min(3, len(going))):
        asyncio.get_running_loop().call_later(thinking + random.uniform(0, 0.4), witness.allow, 1)
    return await outages.overcharge(meter, bot, outage, thinking, lasts)


async def _one_life(standin: Any, going: dict[Witness, float], left: int, random: Random) -> None:
    """Let this life's share of the remaining moves begin, and return while some are under way."""
    share = sum(max(2, _MOVES_A_GAME - witness.furthest) for witness in going) / left
    drawn = Counter(random.choices(list(going), list(going.values()), k=math.ceil(share) + 2))
    for witness, moves in drawn.items():
        witness.allow(moves)
    enough = sum(witness.furthest for witness in going) + int(share * random.uniform(0.5, 1))
    # An ending is over within milliseconds, so chance alone would seldom hit one.
    aiming = random.random() < 0.5

    def on_target() -> bool:
        return aiming and any(witness.ending for witness in going)

    await _until(lambda: on_target() or sum(w.furthest for w in going) >= enough, 5 + share / 10)
    if on_target():
        await asyncio.sleep(random.uniform(0, 0.06))
    else:
        await _random_moment(standin, random)


async def _until(condition: Callable[[], bool], seconds: float) -> None:
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        await asyncio.sleep(0.003)


async def _random_moment(standin: Any, random: Random) -> None:
    """Wait for a random number of requests, then up to 10 ms more."""
    enough = asyncio.Event()
    trigger = standin.inject(
        "*",
        "*",
        skip=random.randrange(4),
        after=random.random() < 0.5,
        hook=lambda _: enough.set(),
        delay=0.01,
    )
    with suppress(TimeoutError):
        await asyncio.wait_for(enough.wait(), random.uniform(0, 0.5))
    trigger.clear()
    await asyncio.sleep(random.uniform(0, 0.01))


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--outages", type=int, default=18)
    parser.add_argument("--games", type=reporting.positive, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--typed", type=reporting.share, default=0.3, help="share of actions that are commands"
    )
    faults = parser.add_mutually_exclusive_group()
    for flag, fault in _PLANTED.items():
        faults.add_argument(
            flag, dest="fault", action="store_const", const=fault, help="plant that fault"
        )
    options = parser.parse_args()
    faulty = [sys.executable, "-m", "benchmarks.planted", options.fault] if options.fault else None
    figures = asyncio.run(
        measure(options.kills, options.outages, options.games, options.seed, faulty, options.typed)
    )
    reporting.report(figures, options.json)
    wrong = "lost", "doubled", "stuck", "wrong_ratings", "unfair_outages", "errors"
    return reporting.status(figures, *wrong)


if __name__ == "__main__":
    sys.exit(main())
