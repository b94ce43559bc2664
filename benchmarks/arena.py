"""Play two engine commands against each other: fresh deals, each twice with seats swapped.

python -m benchmarks.arena "patchwork engine --seconds 0.05" "python -m benchmarks.greedy"
"""

import argparse
import math
import secrets
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import psutil

from engine import records, variants
from engine.moves import IllegalMove, Move
from engine.position import Deal, Position
from engine.records import Record
from engine.variants import Variant

Z_95 = 1.96


class EngineFailed(Exception):
    """A command gave no legal move."""


class Engine:
    """A running command, and the time that it has taken."""

    def __init__(self, command: str, timeout: float) -> None:
        self.command, self._timeout = command, timeout
        self.moves, self.wall, self._cpu_before = 0, 0.0, 0.0
        try:
            self._process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        except (OSError, ValueError, IndexError) as error:
            raise EngineFailed(f"'{command}' could not be started: {error}") from None

    def _family(self) -> list[psutil.Process]:
        """A command may be a script around the real engine."""
        process = psutil.Process(self._process.pid)
        return [process, *process.children(recursive=True)]

    @property
    def cpu(self) -> float:
        return float(sum(sum(each.cpu_times()[:4]) for each in self._family())) - self._cpu_before

    def warm(self, deal: Deal) -> None:
        """Ask for one move off the clock, so that starting and compiling are not counted."""
        self.ask(Record(deal), deal.start())
        self.moves, self.wall, self._cpu_before = 0, 0.0, self.cpu

    def ask(self, record: Record, position: Position) -> Move:
        assert self._process.stdin and self._process.stdout
        if position.reserve:
            record = replace(record, deal=replace(record.deal, reserve=position.as_seen().reserve))
        watchdog = threading.Timer(self._timeout, self._kill)
        watchdog.start()
        start = time.perf_counter()
        try:
            print(f"{record}go", file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        except BrokenPipeError:
            line = ""
        finally:
            watchdog.cancel()
        self.moves, self.wall = self.moves + 1, self.wall + time.perf_counter() - start
        if not line:
            raise EngineFailed(f"'{self.command}' ended, or took over {self._timeout:g} s")
        try:
            move = records.parse_move(line, position.variant.side)
            position.play(move)
        except (records.BadMove, IllegalMove) as error:
            raise EngineFailed(f"'{self.command}' failed: {error}\n{record}{line}") from None
        return move

    def _kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in self._family():
                process.kill()

    def close(self) -> None:
        try:
            self._process.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            self._kill()
            self._process.wait()


@dataclass(frozen=True)
class Outcome:
    """One game, as the first command saw it."""

    record: Record
    won: bool
    margin: int


def play(deal: Deal, seats: Sequence[Engine]) -> tuple[Record, Position]:
    headers = {f"player {seat + 1}": engine.command for seat, engine in enumerate(seats)}
    record, position = Record(deal), deal.start()
    while not position.finished:
        move = seats[position.mover].ask(record, position)
        record, position = Record(deal, (*record.moves, move)), position.play(move)
    return replace(record, headers=headers), position


def match(
    first: Engine, second: Engine, variant: Variant, deals: int, seed: int
) -> Iterator[Outcome]:
    random = Random(seed)
    for engine in (first, second):
        engine.warm(Deal.shuffled(variant, Random(seed - 1)))
    for _ in range(deals):
        deal = Deal.shuffled(variant, random)
        for seat, seats in enumerate([(first, second), (second, first)]):
            record, end = play(deal, seats)
            yield Outcome(record, end.winner == seat, end.score(seat) - end.score(1 - seat))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share of wins."""
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    middle, weight = wins + Z_95**2 / 2, games + Z_95**2
    return max(0.0, (middle - spread) / weight), min(1.0, (middle + spread) / weight)


def report(outcomes: Sequence[Outcome], engines: Sequence[Engine]) -> str:
    games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
    low, high = wilson(wins, games)
    # The two games of a deal share its luck, so the margin's error is taken over deals.
    deals = [(a.margin + b.margin) / 2 for a, b in zip(outcomes[::2], outcomes[1::2], strict=True)]
    error = f" ± {Z_95 * stdev(deals) / math.sqrt(len(deals)):.1f}" if len(deals) > 1 else ""
    lines = [
        f"first command won {wins} of {games}: {wins / games:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})",
        f"mean margin {fmean(deals):+.1f}{error} points",
    ]
    lines += [
        f"{engine.cpu / engine.moves:.4f} s CPU and {engine.wall / engine.moves:.4f} s wall a move "
        f"over {engine.moves} moves: {engine.command}"
        for engine in engines
    ]
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("commands", nargs=2, metavar="COMMAND")
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--games", type=int, default=200, help="an even number")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="of the deals")
    parser.add_argument("--timeout", type=float, default=300, help="seconds allowed for a move")
    parser.add_argument("--records", type=Path, help="a file to write the games to")
    options = parser.parse_args(arguments)
    if options.games < 2 or options.games % 2:
        parser.error("--games must be even and at least 2, since each deal is played twice")
    print(f"{options.games} games of {options.variant}, seed {options.seed}", flush=True)
    outcomes: list[Outcome] = []
    try:
        with ExitStack() as stack:
            file = options.records and stack.enter_context(options.records.open("w"))
            first, second = (
                stack.enter_context(closing(Engine(command, options.timeout)))
                for command in options.commands
            )
            variant = variants.load(options.variant)
            for outcome in match(first, second, variant, options.games // 2, options.seed):
                outcomes.append(outcome)
                if file:
                    print(outcome.record, file=file, flush=True)
                if len(outcomes) % 20 == 0:
                    wins = sum(each.won for each in outcomes)
                    print(f"{wins}–{len(outcomes) - wins}", file=sys.stderr)
            print(report(outcomes, (first, second)))
    except (EngineFailed, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
