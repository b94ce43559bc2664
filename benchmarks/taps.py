"""The fewest taps that the games in ../shared/games can take, played through the real bot.

This is a lower bound: a perfect player knows each placement beforehand, takes the shortest way to
it, and never looks at another patch. People take more taps, and so cause more requests to Discord.
"""

import asyncio
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import reporting
from benchmarks.match import PASS, SEW, Match
from bot.front.pages import controls
from bot.front.pages.control import parse
from bot.front.pages.controls import Adjustment
from bot.front.pages.placing import Placing, adjusted
from bot.game.model.pad import Pad, first_pad
from engine import records
from engine.fitting import Fitting
from engine.moves import Buy, Pass
from tests.standin import BotProcess, StandIn
from tests.support import seeding

Route = list[tuple[Adjustment, int]]


def _taps(fitting: Fitting, pad: Pad) -> Iterator[controls.Fit]:
    """Each enabled control of a pad, as the bot lays it out."""
    target = partial(controls.Fit, 0, 0, 0)
    for row in Placing(fitting, pad, target).rows({"disabled": True}):
        for key in row["components"]:
            if not key["disabled"] and isinstance(tap := parse(key["custom_id"]), controls.Fit):
                yield tap


def shortest(fitting: Fitting, goal: int) -> Route:
    """The fewest taps that take an open preview's ghost to a placement."""
    queue: deque[tuple[Fitting, Pad, Route]] = deque([(fitting, first_pad(fitting), [])])
    seen = set()
    while True:
        here, pad, route = queue.popleft()
        if here.ghost == goal:
            return route
        if (here.ghost, here.pivot, pad) not in seen:
            seen.add((here.ghost, here.pivot, pad))
            for tap in _taps(here, pad):
                queue.append((*adjusted(here, tap.how, tap.value), [*route, (tap.how, tap.value)]))


async def play(
    match: Match, record: records.Record, taps: Counter[int], adjustments: Counter[int]
) -> int:
    """Play a record, counting taps and adjustments for each patch. Returns all other taps."""
    others = 0

    async def act(control: object) -> None:
        table = match.table.copy()
        match.mover(table).click(table, control)
        await match.changed_from(table)

    for position, move in zip(record.positions(), record.moves, strict=False):
        if isinstance(move, Pass):
            if not position.must_pass:
                others += 1
                await act(PASS)
            continue
        patch = position.variant.patch(move.patch if isinstance(move, Buy) else 0)
        if patch.id:
            await act(f"Buy {position.circle.index(patch.id) + 1}")
        route = shortest(Fitting(position, position.mover, patch, True).opened(), move.squares)
        for how, value in route:
            game, step = (int(n, 16) for n in match.table.control(SEW).custom_id.split(":")[2:4])
            await act(str(controls.Fit(game, step, patch.id, how, value)))
        await act(SEW)
        if patch.id:
            taps[len(route) + 2] += 1
            adjustments[len(route)] += 1
        else:
            others += len(route) + 1
    return others


async def measure(games: list[records.Record]) -> dict[str, object]:
    taps: Counter[int] = Counter()
    adjustments: Counter[int] = Counter()
    others = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(rate_limits=False, keep_files=True) as standin:
            matches = [Match.seated(standin.add_guild()) for _ in games]
            path = Path(folder) / "patchwork.db"
            await seeding.create(path)
            for match, game in zip(matches, games, strict=True):
                place = match.channel.guild.id, match.channel.id
                forced = next(n for n, p in enumerate(game.positions()) if not p.must_pass)
                seeded = seeding.SeededGame(game.deal, *place, match.ids, game.moves[:forced])
                seeding.add_live(path, [seeded])
            async with BotProcess(standin, folder) as bot:
                counts: Counter[object] = Counter()
                for match, game in zip(matches, games, strict=True):
                    # Both are present, as in quick play, so nobody needs a ping.
                    for member in match.members:
                        await member.slash(
                            match.channel, "patchwork settings", pings="never"
                        ).reply()
                    before = standin.counts.copy()
                    match.members[0].slash(match.channel, "board")
                    await match.channel.until(lambda match=match: match.table)
                    others += await play(match, game, taps, adjustments)
                    await match.channel.until(lambda match=match: len(match.channel.messages) == 1)
                    counts += standin.counts - before
                    wrong += (await match.exported()).moves != game.moves
                errors = reporting.startup_errors(standin.violations, bot.log)
    patches, placing_taps = taps.total(), sum(count * n for count, n in taps.items())
    return {
        "player": "perfect, so every count is a lower bound",
        "games": len(games),
        "moves_per_game": sum(len(game.moves) for game in games) / len(games),
        "taps_per_game": (placing_taps + others) / len(games),
        "taps_per_patch": placing_taps / patches,
        **{f"share_in_{count}_taps": taps[count] / patches for count in sorted(taps)},
        "adjustments_per_patch": sum(adjustments.elements()) / patches,
        **{f"share_with_{n}_adjustments": adjustments[n] / patches for n in sorted(adjustments)},
        "interaction_requests_per_game": counts["exempt"] / len(games),
        "global_requests_per_game": counts["global"] / len(games),
        "mb_uploaded_per_game": counts["bytes"] / 1e6 / len(games),
        "wrong_records": wrong,
        "errors": errors,
    }


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=reporting.positive, help="play only the first so many")
    options = parser.parse_args()
    files = [reporting.SHARED / f"games/{name}-games.txt" for name in ("course", "engine")]
    if not all(file.exists() for file in files):
        sys.exit("This benchmark needs the reference games in ../shared/games.")
    read = (game for file in files for game in records.read(file.read_text()))
    games = [game for game in read if isinstance(game, records.Record)]
    figures = asyncio.run(measure(games[: options.games]))
    reporting.report(figures, options.json)
    return reporting.status(figures, "wrong_records", "errors")


if __name__ == "__main__":
    sys.exit(main())
