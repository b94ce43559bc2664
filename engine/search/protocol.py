"""The engine as a program: a game record, then a line `go`, is answered by one move."""

import io
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import TextIO

from engine import records
from engine.moves import GameOver, Move
from engine.position import Position
from engine.search.cache import COMPILING, is_compiled
from engine.search.levels import number_of, seed_of
from engine.search.novices import NOVICES, novice_at

_BANK = 8  # moves' worth of time that may be saved or owed
_SPREAD = 4  # moves over which savings are spent
_BLOCK = 1 << 16
_LINE = re.compile(rb"[^\r\n]*+(?:\r\0?\n|[\r\n])|[^\r\n]+")  # the zero is UTF-16's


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
    clock: Callable[[], float] = time.process_time,
) -> int:
    """Answer records until the input ends. Returns the exit status, as `converse` does, or 2."""
    try:
        number = number_of(level)
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if not 0 < seconds < math.inf:
        print(f"error: the seconds per move must be above 0, not {seconds}", file=sys.stderr)
        return 2
    if not all(number in levels for levels in NOVICES.values()):
        if not is_compiled():
            print(COMPILING, file=sys.stderr, flush=True)
        # Imported late, so that a novice, and the command line, start without loading numba.
        from engine.search import player

        player.warm()
    allowance = Allowance(seconds)

    def answer(text: str) -> Move:
        start = clock()
        position = position_in(text)
        seed = seed_of(position)
        if novice := novice_at(position, number):
            return novice.choose(position.as_seen(), Random(seed))
        move = player.choose(position, level, allowance.next(), seed, clock)
        allowance.spend(clock() - start)
        return move

    return converse(answer, stdin, stdout)


def converse(answer: Callable[[str], Move], stdin: TextIO, stdout: TextIO) -> int:
    """Print one line for each `go`: a move, or `error: ...`. Returns 1 after any error, else 0."""
    if isinstance(stdout, io.TextIOWrapper):
        # An error quotes the record, whose letters the output's encoding may lack.
        stdout.reconfigure(errors="replace")
    status = 0
    # The locale says nothing of how a record was saved, so it is read as bytes.
    source = getattr(stdin, "buffer", None) or io.BytesIO(stdin.read().encode())
    for data, complete in _requests(source):
        try:
            text = records.decode(data)
            if not complete:
                if records.is_blank(text):
                    break
                raise records.Unreadable("it is not followed by a line 'go'")
            line = str(answer(text))
        except records.Unreadable as error:
            line = f"error: the record can't be played: {error}"
            status = 1
        except (records.BadRecord, GameOver) as error:
            line = f"error: {error}"
            status = 1
        print(records.printable(line), file=stdout, flush=True)
    return status


def _requests(source: io.BufferedIOBase) -> Iterator[tuple[bytes, bool]]:
    """Each record, and whether a `go` ended it. One that is too large is cut short at once."""
    request = bytearray()
    size = 0
    too_large = False
    half_read = False
    for line in _lines(source):
        if half_read:
            line = line.removeprefix(b"\0")
            half_read = False
        size += len(line)
        if _is_go(line):
            # In little-endian UTF-16 a line feed ends in a zero, which lands in the next line.
            half_read = b"\0" in line and size % 2 == 1
            if not too_large:
                if b"\0" in request and len(request) % 2:
                    request.append(0)
                yield bytes(request), True
            request = bytearray()
            size = 0
            too_large = False
        elif not too_large:
            request += line
            if too_large := size > records.MAX_BYTES:
                yield bytes(request), True
    if not too_large:
        yield bytes(request), False


def _lines(source: io.BufferedIOBase) -> Iterator[bytes]:
    """The input as it arrives. For speed, lines stay together unless one of them may be `go`."""
    rest = b""
    while block := source.read1(_BLOCK):
        data = rest + block
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if not end and len(data) > _BLOCK:
            end = len(data)
        lines = data[:end]
        rest = data[end:]
        if b"go" in lines.replace(b"\0", b"").lower():
            yield from _LINE.findall(lines)
        elif lines:
            yield lines
    yield rest


def _is_go(line: bytes) -> bool:
    """In any encoding, since `cat record; echo go` may well give two."""
    word = line.replace(b"\0", b"").decode(errors="ignore").replace("\ufeff", "")
    return word.strip().lower() == "go"


def position_in(text: str) -> Position:
    """Where an unfinished record stands. Raises `Unreadable`, `BadRecord` or `GameOver`."""
    record, *more = islice(records.read(text), 2)
    if more:
        raise records.Unreadable("it holds several games; put a line 'go' after each")
    if isinstance(record, records.BadRecord):
        raise record
    position = record.positions()[-1]
    if position.finished:
        raise GameOver
    return position
