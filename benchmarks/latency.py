"""The wait from an action until its picture is up, in round trips.

Every request is slowed by one round trip. The wait ends when the answer to the request that put
the picture up is back, which stands for the picture's way to the player. So one request costs 1.0
round trips, however the delay is split, and the bot's own work comes on top.
"""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

from benchmarks import hall, reporting
from benchmarks.hall import Hall, Plan
from benchmarks.match import BUY, SEW, Match, sewing, type_instead
from engine.ghost import shifted
from engine.squares import MAX_SIDE
from tests.standin import StandIn

GOAL = 1.3
WAYS = ("tap", "typed", "reaction")
_BEFORE = {"half": 0.5, "before": 1.0, "after": 0.0}  # the share of the delay before the effect
# Seconds. A channel takes five edits in five seconds, and a typed move or a reaction needs one.
_THINKING = (1.1, 1.9)
_ROTATES, _SEWS = "🔄", "✅"

_Handler = Callable[[Any], Awaitable[Any]]


@dataclass
class Network:
    """Delays every request on both sides of its effect, which one injected fault can't do."""

    before: float = 0
    after: float = 0

    def standin(self) -> Any:
        standin = StandIn(reporting.api_spec(), validate_every=10)
        plain = standin.rest.handler
        standin.rest.handler = lambda endpoint: self._slowed(plain(endpoint))
        return standin

    def _slowed(self, handle: _Handler) -> _Handler:
        async def slowly(request: Any) -> Any:
            await asyncio.sleep(self.before)
            response = await handle(request)
            await asyncio.sleep(self.after)
            return response

        return slowly


@dataclass
class Tally:
    """`waits` are the seconds until each picture took effect, by the way of acting."""

    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    interactions: list[Any] = field(default_factory=list)
    errors: int = 0


@dataclass
class Players:
    match: Match
    random: Random
    tally: Tally
    until: float

    async def play(self, first_way: int) -> None:
        """Each move is made in another way than the last."""
        await asyncio.sleep(self.random.uniform(0, _THINKING[1]))
        try:
            for number in count(first_way):
                if time.monotonic() > self.until:
                    return
                if self.match.table is None:
                    await self.match.start()
                await self._move(WAYS[number % len(WAYS)])
        except TimeoutError as error:
            reporting.note(str(error))
            self.tally.errors += 1

    async def _move(self, way: str) -> None:
        match = self.match
        control = match.choice(match.table, self.random).custom_id
        if BUY.match(control):
            await self._use(control, way)
            control = match.table.control(SEW).custom_id
        if way == "reaction" and SEW.match(control):
            await self._sew_by_reactions(control)
        else:
            await self._use(control, way)

    async def _use(self, control: str, way: str) -> None:
        table = self.match.table
        mover = self.match.mover(table)
        if way == "typed":
            await self._timed(way, partial(type_instead, mover, table.channel, control))
        else:
            await self._timed("tap", partial(mover.click, table, control))

    async def _sew_by_reactions(self, control: str) -> None:
        """One square up or down and back, which ends on a legal spot again."""
        table, ghost = self.match.table, sewing(control).squares
        if _ROTATES not in table.reactions:
            try:
                await table.channel.until(lambda: _ROTATES in table.reactions, 10)
            except TimeoutError:
                # A busy bot may leave a preview without reactions until a later tap.
                return await self._use(control, "tap")
        down = shifted(ghost, 0, 1, MAX_SIDE) != ghost
        for emoji in (*("⬇️", "⬆️")[:: 1 if down else -1], _SEWS):
            await self._timed("reaction", partial(self.match.mover(table).tap, table, emoji))
        return None

    async def _timed(self, way: str, act: Callable[[], Any]) -> None:
        await asyncio.sleep(self.random.uniform(*_THINKING))
        before, began = self.match.table.copy(), time.monotonic()
        if interaction := act():
            self.tally.interactions.append(interaction)
        shown = await self.match.changed_from(before, 30)
        self.tally.waits[way].append(time.monotonic() - began)
        # New words over the old pictures would stop the watch too early.
        self.tally.errors += not {f.id for f in shown.files} - {f.id for f in before.files}


async def _play(opened: Hall, seconds: float, network: Network) -> dict[str, float]:
    tally, until = Tally(), time.monotonic() + seconds
    await asyncio.gather(
        *(Players(match, Random(n), tally, until).play(n) for n, match in enumerate(opened.matches))
    )
    late = sum([not (await each).acknowledged for each in tally.interactions])
    figures: dict[str, float] = {}
    for way in WAYS:
        trips = [(w + network.after) / (network.before + network.after) for w in tally.waits[way]]
        if not trips:
            reporting.note(f"{opened.which}: no {way} was timed; give more games or seconds")
            tally.errors += 1
            continue
        figures[f"{way}_round_trips"] = median(trips)
        figures[f"{way}_p90_round_trips"] = reporting.percentile(trips, 0.9)
        figures[f"{way}_samples"] = len(trips)
    return figures | {"late": late, "errors": tally.errors + opened.startup_errors()}


async def measure(games: int, seconds: float, delay: float, before: float) -> dict[str, float]:
    network = Network()
    async with hall.opened(network.standin(), Plan(games), "bot") as opened:
        network.before = delay * before
        network.after = delay * (1 - before)
        figures = await _play(opened, seconds, network)
        # Requests that are still being delayed would be cut off when the stand-in stops.
        network.before = 0
        network.after = 0
        await asyncio.sleep(delay)
    met = all(figures.get(f"{way}_round_trips", GOAL + 1) <= GOAL for way in WAYS)
    return figures | {"goal_met": met}


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--games", type=reporting.positive, default=6)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--delay-ms", type=reporting.positive, default=300, help="a round trip")
    parser.add_argument(
        "--delay-at",
        choices=_BEFORE,
        default="half",
        help="all of it before a request takes effect, all after, or half on each side",
    )
    options = parser.parse_args()
    delay, before = options.delay_ms / 1000, _BEFORE[options.delay_at]
    figures = asyncio.run(measure(options.games, options.seconds, delay, before))
    setting = {"delay_ms": options.delay_ms, "delay_at": options.delay_at}
    reporting.report(setting | figures, options.json)
    return reporting.status(figures, "late", "errors")


if __name__ == "__main__":
    sys.exit(main())
