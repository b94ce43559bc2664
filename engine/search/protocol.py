"""The engine as a program: a game record, then a line `go`, is answered by one move."""

import math
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from typing import TextIO

from engine import records
from engine.moves import GameOver, Move
from engine.position import Position
from engine.search.answers import LEVELS

_BANK = 8  # moves' worth of time that may be saved or owed
_SPREAD = 4  # moves over which savings are spent


class Allowance:
    """Keeps the mean time per move: what forced moves and solved endings save goes to others."""

    def __init__(self, mean: float) -> None:
        self._mean = mean
        self._saved = 0.0

    def next(self) -> float:
        return max(self._mean + self._saved / _SPREAD, self._mean / _SPREAD)

    def spend(self, seconds: float) -> None:
        limit = _BANK * self._mean
        self._saved = max(-limit, min(self._saved + self._mean - seconds, limit))


def serve(
    level: str,
    seconds: float,
    stdin: TextIO,
    stdout: TextIO,
    clock: Callable[[], float] = time.perf_counter,
) -> int:
    """Answer records until the input ends. Returns the exit status, as `converse` does, or 2."""
    if level not in LEVELS:
        print(f"error: there is no level '{level}'; choose {', '.join(LEVELS)}", file=sys.stderr)
        return 2
    if not 0 < seconds < math.inf:
        print(f"error: the seconds per move must be above 0, not {seconds}", file=sys.stderr)
        return 2
    # Imported late, so that the command line can import this module without loading numba.
    from engine.search import player

    player.warm()
    allowance = Allowance(seconds)

    def answer(text: str) -> Move:
        start = clock()
        position = position_in(text)
        # The seed leaves out the reserve, whose order must not sway a move in any way.
        seed = zlib.crc32(f"{position.circle} {position.players}".encode())
        move = player.choose(position, level, allowance.next(), seed, clock)
        allowance.spend(clock() - start)
        return move

    return converse(answer, stdin, stdout)


def converse(answer: Callable[[str], Move], stdin: TextIO, stdout: TextIO) -> int:
    """Print one line for each `go`: a move, or `error: ...`. Returns 1 after any error, else 0."""
    status = 0
    for text, complete in _requests(stdin):
        try:
            if not complete:
                raise records.Unreadable("it is not followed by a line 'go'")
            line = str(answer(text))
        except records.Unreadable as error:
            line, status = f"error: the record can't be played: {error}", 1
        except (records.BadRecord, GameOver) as error:
            line, status = f"error: {error}", 1
        print(line, file=stdout, flush=True)
    return status


def _requests(stdin: TextIO) -> Iterator[tuple[str, bool]]:
    lines: list[str] = []
    for line in iter(stdin.readline, ""):
        if line.strip().lower() == "go":
            yield "".join(lines), True
            lines.clear()
        else:
            lines.append(line)
    if any(line.partition("#")[0].strip() for line in lines):
        yield "".join(lines), False


def position_in(text: str) -> Position:
    """Where an unfinished record stands. Raises `Unreadable`, `BadRecord` or `GameOver`."""
    record, *more = records.read(text)
    if more:
        raise records.Unreadable("it holds several games; put a line 'go' after each")
    if isinstance(record, records.BadRecord):
        raise record
    position = record.positions()[-1]
    if position.finished:
        raise GameOver
    return position
