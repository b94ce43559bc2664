"""The load benchmark's players, and the count of what their moves cost.

Each game has its own dice and its fixed places in the schedule, so two bots get the same taps
however differently they keep up.
"""

import asyncio
import json
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import mean
from typing import Any, NamedTuple

import psutil

from benchmarks import reporting, usage
from benchmarks.hall import Hall
from benchmarks.match import BUY, BUYS, SEW, Match, is_shed

# The shares of patches that are adjusted 0 to 4 times, as `benchmarks.taps` finds them.
_ADJUSTED = (0.39, 0.17, 0.17, 0.16, 0.11)
_LOOKING = 0.3  # seconds for which a player looks at a preview
_LONGEST_LOOK = _LOOKING * len(_ADJUSTED)
_SOLO_PAUSE = 10.0  # seconds between a solo player's moves


class Tap(NamedTuple):
    sent_at: float
    answered_at: float  # with its picture, or with the word that it is shed
    shed: bool = False
    held: bool = False  # its picture waited out a double tap
    ends_a_move: bool = False

    @property
    def seconds(self) -> float:
        return self.answered_at - self.sent_at


class _Shed(Exception):
    pass


@dataclass
class Tally:
    moves: int = 0
    buys: int = 0
    adjustments: int = 0
    timeouts: int = 0
    touched: set[int] = field(default_factory=set)
    clicks: list[Any] = field(default_factory=list)
    held: set[Any] = field(default_factory=set)  # clicks whose answer waits out a double tap
    taps: list[Tap] = field(default_factory=list)
    pictures: dict[str, list[int]] = field(default_factory=lambda: {"table": [], "preview": []})

    @property
    def shown(self) -> list[float]:
        return [tap.seconds for tap in self.taps if not (tap.shed or tap.held)]

    def errors(self) -> int:
        """Any other reply to a tap than "busy" is a refusal or an apology."""
        replies = [reply for each in self.clicks if not is_shed(each) for reply in each.replies]
        # These players have turned pings off, which a new game rightly tells them.
        wrong = [reply.text for reply in replies if "turned pings off" not in reply.text]
        return self.timeouts + reporting.counted(wrong, "a tap was answered")


class Players:
    def __init__(self, match: Match, seed: int, tally: Tally) -> None:
        self._match = match
        self._random = Random(seed)
        self._tally = tally
        self._turn = asyncio.Lock()

    async def move(self) -> None:
        match, tally = self._match, self._tally
        async with self._turn:
            try:
                if match.table is None:
                    await self._start()
                await self._move()
            except _Shed:
                return
            except TimeoutError as error:
                reporting.note(f"a move timed out: {error}"[:2000])
                tally.timeouts += 1
            else:
                tally.moves += 1
                tally.touched.add(match.channel.id)

    async def _start(self) -> None:
        match = self._match
        first, second = match.members
        if match.channel.find(control="Accept") is None:
            asked = first.slash(match.channel, "patchwork challenge", opponent=second, first="me")
            await self._answer_to(asked)
        challenge = await match.channel.shows(control="Accept", timeout=30)
        await self._answer_to(second.click(challenge, "Accept"))
        await match.channel.until(lambda: match.table, 30)

    async def _answer_to(self, action: Any) -> None:
        if is_shed(await action):
            self._tally.taps.append(Tap(action.sent_at, time.monotonic(), shed=True))
            raise _Shed

    async def play_solo(self) -> None:
        """What is timed here is the wait from a player's move until it is their turn again."""
        await asyncio.sleep(self._random.uniform(0, _SOLO_PAUSE))
        while self._match.table is not None:
            await self.move()
            await asyncio.sleep(_SOLO_PAUSE)

    async def _move(self) -> None:
        match = self._match
        control = match.choice(match.table, self._random).custom_id
        if BUY.match(control):
            await self._tap(control, "preview")
            self._tally.buys += 1
            [adjustments] = self._random.choices(range(len(_ADJUSTED)), _ADJUSTED)
            for _ in range(0 if match.table.control("Next fit").disabled else adjustments):
                await self._tap("Next fit", "preview")
                self._tally.adjustments += 1
            control = match.table.control(SEW).custom_id
        await self._tap(control, "table")

    async def _tap(self, control: str, leads_to: str) -> None:
        match, tally, table = self._match, self._tally, self._match.table.copy()
        tally.clicks.append(click := match.mover(table).click(table, control))
        await self._answer_to(click)
        shown = await match.moved_on_from(table, 30)
        moved = leads_to == "table"
        held = moved and self._is_held(table, shown)
        tally.taps.append(Tap(click.sent_at, time.monotonic(), held=held, ends_a_move=moved))
        if held:
            tally.held.add(click)
        tally.pictures[leads_to].append(sum(file.size for file in shown.files))
        if leads_to == "preview":
            await asyncio.sleep(_LOOKING)

    def _is_held(self, before: Any, after: Any) -> bool:
        """Between people, that is a move which leads to the result, leather or Pass again."""
        match = self._match
        if len(match.members) < 2:
            return False
        if after is match.final or "sews the leather" in after.text:
            return True
        return not before.control(SEW) and match.mover(before) is match.mover(after)


class Traffic:
    """Counts from its making until `figures`, over any number of spells of play."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._tally, self._solo = Tally(), Tally()
        self._games = [Players(m, n, self._tally) for n, m in enumerate(hall.matches)]
        self._solos = [Players(m, n, self._solo) for n, m in enumerate(hall.solos)]
        self._started = self._pings = 0
        self._seconds = 0.0
        self._process = psutil.Process(hall.bot.pid)
        self._cpu = usage.cpu_seconds(self._process)
        self._own_cpu = usage.own_cpu_seconds(self._process)
        self._counts: Counter[object] = hall.standin.counts.copy()
        hall.standin.observe(self._saw)

    @property
    def shown(self) -> list[float]:
        """The seconds from each tap so far to its picture, unless that was held back on purpose."""
        return self._tally.shown

    @property
    def taps(self) -> list[Tap]:
        return self._tally.taps

    def _next_game(self) -> Players:
        self._started += 1
        return self._games[(self._started - 1) % len(self._games)]

    async def best_rate(self, at_once: int, seconds: float) -> float:
        """The moves a second with so many under way at all times, once that has settled."""

        async def keep_moving() -> None:
            while time.monotonic() < end:
                await self._next_game().move()

        start = time.monotonic() + _LONGEST_LOOK * 2
        end = start + seconds
        await asyncio.gather(*(keep_moving() for _ in range(min(at_once, len(self._games)))))
        done = sum(tap.ends_a_move and start <= tap.answered_at <= end for tap in self.taps)
        return done / seconds

    def _saw(self, kind: str, message: Any) -> None:
        self._pings += kind == "create" and "it's your turn" in message.text

    async def play(self, rate: float, moves: int) -> None:
        """Start moves on a fixed schedule, game after game, and wait until all are done."""
        alone = [asyncio.create_task(players.play_solo()) for players in self._solos]
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for number in range(moves):
                await asyncio.sleep(began + number / rate - time.monotonic())
                group.create_task(self._next_game().move())
        self._seconds += max(moves / rate, time.monotonic() - began - _LONGEST_LOOK)
        for task in alone:
            task.result() if task.done() else task.cancel()
        # A solo player's last tap may be under way, and must not pass for a late one.
        for click in self._solo.clicks:
            await click

    def figures(self) -> dict[str, float]:
        hall, tally, solo, process = self._hall, self._tally, self._solo, self._process
        cpu = usage.cpu_seconds(process) - self._cpu
        own_cpu = usage.own_cpu_seconds(process) - self._own_cpu
        counts = hall.standin.counts - self._counts
        acks = [c.ack_seconds for c in tally.clicks if c.acknowledged and c not in tally.held]
        reactions = sum(count for key, count in counts.items() if "reactions" in str(key))
        moves, all_moves = max(1, tally.moves), max(1, tally.moves + solo.moves)
        figures = {
            "moves_per_s": tally.moves / self._seconds,
            "late": sum(not click.acknowledged for click in tally.clicks + solo.clicks),
            "errors": tally.errors() + solo.errors() + hall.startup_errors(),
            "shed": sum(tap.shed for tap in tally.taps + solo.taps),
            "reaction_429s": sum(
                each.rule == "rate limit" and "/reactions/" in each.path
                for each in hall.standin.violations
            ),
            "games_touched": len(tally.touched),
            "ack_p99_ms": 1000 * reporting.percentile(acks, 0.99),
            "shown_p99_ms": 1000 * reporting.percentile(tally.shown, 0.99),
            "held_share": len(tally.held) / max(1, len(tally.clicks)),
            "rss_mb": usage.peak_mb(process),
            "cpu_ms_per_move": 1000 * cpu / all_moves,
            "taps_per_move": len(tally.clicks) / moves,
            "adjustments_per_patch": tally.adjustments / max(1, tally.buys),
            "kb_per_move": counts["bytes"] / 1000 / all_moves,
            "global_requests_per_move": (counts["global"] - reactions) / moves,
            "global_requests_per_s": counts["global"] / self._seconds,
            "reactions_per_s": reactions / self._seconds,
            "pings_per_s": self._pings / self._seconds,
            "startup_s": hall.startup_s,
        }
        if hall.solos:
            figures["solo_moves"] = solo.moves
            figures["solo_wait_p99_ms"] = 1000 * reporting.percentile(solo.shown, 0.99)
            figures["workers_rss_mb"] = sum(map(usage.peak_mb, process.children()))
            figures["workers_cpu_ms_per_move"] = 1000 * (cpu - own_cpu) / all_moves
        return figures

    def ready_made(self) -> str:
        """What the bare bot needs, to get as many taps and to send as many bytes."""
        tally = self._tally
        sizes: dict[str, object] = {"buys": tally.buys / max(1, tally.moves) / BUYS}
        for kind, sent in tally.pictures.items():
            sizes[kind] = [round(mean(sent or [0]))]
        return json.dumps(sizes)
