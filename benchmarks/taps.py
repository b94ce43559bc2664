"""The fewest taps that the games in ../shared/games can take, played through the real bot.

This is a lower bound: a perfect player knows each placement beforehand, takes the shortest way to
it, and never looks at another patch. People take more taps, and so cause more requests to Discord.
A button is one tap and a menu is two.
"""

import asyncio
import heapq
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import reporting, seeding
from benchmarks.match import PASS, SEW, Match
from engine import records
from engine.fitting import Fitting
from engine.moves import Buy, Pass
from tests.standin import BotProcess, StandIn

Route = list[tuple[str, int]]

# A posted control carries an index into this, so its order holds in every release.
_ADJUSTMENTS = ("left", "up", "down", "right", "rotate", "flip", "previous", "next", "face")


def shortest(fitting: Fitting, goal: int) -> tuple[int, Route]:
    """The taps and the adjustments that take an open preview's ghost to a placement."""
    queue: list[tuple[int, Route, int]] = [(0, [], fitting.ghost)]
    seen = set()
    while True:
        taps, route, ghost = heapq.heappop(queue)
        if ghost == goal:
            return taps, route
        if ghost in seen:
            continue
        seen.add(ghost)
        here = fitting.at(ghost)
        ways = [(1, how, 0) for how in _ADJUSTMENTS[:8]]
        ways += [(1, "face", number) for number in fitting.spots]
        ways += [(2, "spot", goal)] * (goal in fitting.spots.get(here.orientation, ()))
        for cost, how, value in ways:
            step = taps + cost, [*route, (how, value)], here.adjusted(how, value).ghost
            heapq.heappush(queue, step)


async def play(
    match: Match, record: records.Record, taps: Counter[int], adjustments: Counter[int]
) -> int:
    """Play a record, counting taps and adjustments for each patch. Returns all other taps."""
    others = 0

    async def act(control: object, *choice: str) -> None:
        table = match.table.copy()
        mover = match.mover(table)
        mover.select(table, control, *choice) if choice else mover.click(table, control)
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
        count, route = shortest(
            Fitting(position, position.mover, patch, True).opened(), move.squares
        )
        for how, value in route:
            if how == "spot":
                menu = next(
                    c
                    for c in match.table.controls
                    if f"{value:x}" in c.options and "Pin" in c.label
                )
                await act(menu.custom_id, f"{value:x}")
            else:
                game, step = match.table.control(SEW).custom_id.split(":")[2:4]
                await act(
                    f"pw:fit:{game}:{step}:{patch.id:x}:{_ADJUSTMENTS.index(how):x}:{value:x}"
                )
        await act(SEW)
        if patch.id:
            taps[count + 2] += 1
            adjustments[len(route)] += 1
        else:
            others += count + 1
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
                row = seeding.live_row(
                    game.deal, match.channel.guild.id, match.channel.id, match.ids
                )
                forced = next(n for n, p in enumerate(game.positions()) if not p.must_pass)
                seeding.add_games(path, [(row, ["pass"] * forced)])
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
                errors = reporting.troubles(standin.violations, bot.log)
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
