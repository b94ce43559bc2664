"""Sets of squares as bitmasks, and their names.

Square (column, row) is bit `row * STRIDE + column` on every quilt. The tenth column is never
part of a quilt, so shifting a mask sideways cannot wrap it into the next row.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

MAX_SIDE = 9
STRIDE = MAX_SIDE + 1
COLUMNS = "abcdefghi"

Cell = tuple[int, int]

_SQUARE = re.compile(r"([a-z])[ \t]*(-?[0-9]{1,3})|(-?[0-9]{1,3})[ \t]*([a-z])")
_GAP = re.compile(r"[\s,;]*")


class BadSquare(ValueError):
    """Text that names no square, names one off the quilt, or names one twice.

    Subclasses carry the figures; `str` gives the cause in English. `last` is the quilt's last
    square, such as `i9`.
    """


@dataclass
class NoSquare(BadSquare):
    last: str

    def __str__(self) -> str:
        return f"no square is named; write a letter and a number, a1 to {self.last}"


@dataclass
class NotASquare(BadSquare):
    word: str
    last: str

    def __str__(self) -> str:
        return f"'{self.word}' is not a square; write a letter and a number, a1 to {self.last}"


@dataclass
class NoSuchSquare(BadSquare):
    square: str
    last: str

    def __str__(self) -> str:
        return f"{self.square} is off the quilt, which runs from a1 to {self.last}"


@dataclass
class NamedTwice(BadSquare):
    square: str

    def __str__(self) -> str:
        return f"{self.square} is named twice"


def bit(column: int, row: int) -> int:
    return 1 << (row * STRIDE + column)


def mask_of(cells: Iterable[Cell]) -> int:
    return sum(bit(column, row) for column, row in set(cells))


def cells_of(mask: int) -> list[Cell]:
    """The (column, row) of each square, in reading order."""
    cells = []
    while mask:
        row, column = divmod((mask & -mask).bit_length() - 1, STRIDE)
        cells.append((column, row))
        mask &= mask - 1
    return cells


@cache
def whole(side: int) -> int:
    """Every square of a quilt."""
    return mask_of((column, row) for row in range(side) for column in range(side))


def names(mask: int) -> list[str]:
    return [f"{chr(ord('a') + column)}{row + 1}" for column, row in cells_of(mask)]


@lru_cache(maxsize=4096)
def spell(mask: int) -> str:
    return " ".join(names(mask))


def parse(text: str, side: int = MAX_SIDE) -> int:
    """Read squares as people type them: `a1 b1`, `C4`, `c 4`, `4c`, with or without commas."""
    text = unicodedata.normalize("NFKC", text).lower()
    last = f"{COLUMNS[side - 1]}{side}"
    mask = at = 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        found = _SQUARE.match(text, at)
        if found is None:
            word = text[at:].split()[0][:20]
            raise NotASquare(word, last)
        letter, number = found[1] or found[4], int(found[2] or found[3])
        column, row = ord(letter) - ord("a"), number - 1
        if not (column < side and 0 <= row < side):
            raise NoSuchSquare(f"{letter}{number}", last)
        if mask & bit(column, row):
            raise NamedTwice(f"{letter}{number}")
        mask |= bit(column, row)
        at = found.end()
    if not mask:
        raise NoSquare(last)
    return mask


def drawn(picture: str) -> int:
    """The mask of rows of `#` and `.`, split by white space or `/`."""
    rows = picture.replace("/", " ").split()
    return mask_of((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")
