"""Sets of squares as bitmasks, and their names.

Square (column, row) is bit `row * STRIDE + column` on every quilt. The tenth column is never
part of a quilt, so shifting a mask sideways cannot wrap it into the next row.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, product

from engine.causes import Cause

MAX_SIDE = 9
STRIDE = MAX_SIDE + 1
COLUMNS = "abcdefghi"

Cell = tuple[int, int]

_QUOTED = 20  # characters of a word that is no square
_SQUARE = re.compile(r"([a-z])[ \t]*(-?[0-9]{1,3})|(-?[0-9]{1,3})[ \t]*([a-z])")
_GAP = re.compile(r"[\s,;]*")
_PIECE = re.compile(r"[\0-\x7f]*[^\0-\x7f]{0,128}")

# What other keyboards give for a square's letter or number, where Unicode knows no equivalence.
_LOOK_ALIKES = {
    unicodedata.lookup(name): plain
    for plain, alike in {
        "a": (
            "CYRILLIC SMALL LETTER A",
            "GREEK SMALL LETTER ALPHA",
            "LATIN SMALL LETTER ALPHA",
            "HIRAGANA LETTER A",
            "KATAKANA LETTER A",
        ),
        "b": (
            "CYRILLIC SMALL LETTER BE",
            "CYRILLIC SMALL LETTER VE",
            "CYRILLIC SMALL LETTER SOFT SIGN",
            "GREEK SMALL LETTER BETA",
        ),
        "c": ("CYRILLIC SMALL LETTER ES", "GREEK LUNATE SIGMA SYMBOL"),
        "d": ("CYRILLIC SMALL LETTER KOMI DE",),
        "e": (
            "CYRILLIC SMALL LETTER IE",
            "CYRILLIC SMALL LETTER UKRAINIAN IE",
            "GREEK SMALL LETTER EPSILON",
            "HIRAGANA LETTER E",
            "KATAKANA LETTER E",
        ),
        "f": ("GREEK SMALL LETTER DIGAMMA",),
        "g": ("LATIN SMALL LETTER SCRIPT G",),
        "h": ("CYRILLIC SMALL LETTER EN", "CYRILLIC SMALL LETTER SHHA", "GREEK SMALL LETTER ETA"),
        "i": (
            "CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I",
            "CYRILLIC SMALL LETTER PALOCHKA",
            "GREEK SMALL LETTER IOTA",
            "LATIN SMALL LETTER DOTLESS I",
            "HIRAGANA LETTER I",
            "KATAKANA LETTER I",
        ),
        "3": ("CYRILLIC SMALL LETTER ZE",),
        "-": ("MINUS SIGN", "KATAKANA-HIRAGANA PROLONGED SOUND MARK", "RIGHTWARDS ARROW", "TILDE"),
        " ": ("HANGUL FILLER", "BRAILLE PATTERN BLANK"),
    }.items()
    for name in alike
}
_EMOJI_LETTER = re.compile(
    r"(?:REGIONAL INDICATOR SYMBOL|NEGATIVE \w+ LATIN CAPITAL) LETTER ([A-Z])"
)
# These read text that `_plain` has been over.
# Portuguese "no" is left out, since in English it says where not to sew.
_WORDS = (
    "and|und|et|en|och|og|at|on|from|place|sew|leather|pin|squares?|covers?"
    "|auf|von|feld(?:er)?|sur|de|cases?|casillas?|desde|em|na|casas?"
)
_RANGE_WORDS = r"to|through|thru|bis|hasta|ate|jusqu\s?a|a(?=\s+[a-z]\s?[0-9])"
_TYPED = re.compile(
    rf"""
    (?P<range> (?: - | \.\.+ | : | から | (?:{_RANGE_WORDS})(?![a-z]) ) (?=.*[0-9]) )
    | (?P<letter>[a-z]) [-.:\ ]* (?P<number>[0-9]{{1,3}}) (?![0-9])
    | (?P<row>[0-9]{{1,3}}) [-.:\ ]* (?P<column>[a-z]) (?![a-z](?!\s*[0-9]))
    | (?: {_WORDS} | [eiyи] ) (?![a-z]) (?=.*[0-9])
    | please | pls | bitte | svp | por\ favor | マス | まて | [とに] | [-.:\ ()]
    """,
    re.VERBOSE,
)
_LABEL = re.compile(r"(?<![a-z0-9])([a-i][1-9]) *\(([^()]*)\)?[ .]*$")
_NAME = re.compile(r"(?<![a-z0-9])[a-z][0-9]{1,3}(?![0-9])")
_UNFINISHED = re.compile(
    rf"""
    (?P<before> .*? ) (?<![a-z])
    (?: (?:{_WORDS}|{_RANGE_WORDS}) (?:[-.:\ ]+|$) )*+
    (?P<half> [a-z0-9]? ) [-.:\ ]*
    """,
    re.VERBOSE,
)


class BadSquare(ValueError):
    """Text that names no square, names one off the quilt, or names one twice.

    Subclasses carry the figures; `str` gives the cause in English. `last` is the quilt's last
    square, such as `i9`.
    """


@dataclass
class NoSquare(BadSquare):
    last: str

    def __str__(self) -> str:
        return Cause(
            "no square is named; write a letter and a number, a1 to {last}", last=self.last
        )


@dataclass
class NotASquare(BadSquare):
    word: str
    last: str

    def __str__(self) -> str:
        return Cause(
            "'{word}' is not a square; write a letter and a number, a1 to {last}", **vars(self)
        )


@dataclass
class NoSuchSquare(BadSquare):
    square: str
    last: str

    def __str__(self) -> str:
        return Cause("{square} is off the quilt, which runs from a1 to {last}", **vars(self))


@dataclass
class NamedTwice(BadSquare):
    square: str

    def __str__(self) -> str:
        return Cause("{square} is named twice", square=self.square)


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


def normalised(text: str) -> str:
    """The text in Unicode's form NFKC, in a time that grows only with its length.

    Python sorts a run of accents in quadratic time, so a long run is cut into pieces.
    """
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text))


def parse_list(text: str, side: int = MAX_SIDE) -> int:
    """Read squares as a record lists them: `a1 b1`, `C4`, `c 4`, `4c`, with or without commas."""
    text = normalised(text).lower()
    mask = at = 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        found = _SQUARE.match(text, at)
        if found is None:
            raise NotASquare(text[at : at + _QUOTED].split()[0], _last(side))
        mask = _with(mask, _cell(found[1] or found[4], found[2] or found[3], side))
        at = found.end()
    if not mask:
        raise NoSquare(_last(side))
    return mask


def parse(text: str, side: int = MAX_SIDE) -> int:
    """Read squares as players type or paste them. Raises a `BadSquare`.

    Beyond what `parse_list` reads, that is look-alike letters, punctuation, `at:c4`, `a1 and b1`,
    ranges such as `a1-c1`, and a `label`. Any other word is refused, as it might be "not".
    """
    plain = "".join(map(_plain, text))
    mask = listed = 0
    for chain in _chains(text, plain, side):
        steps = list(pairwise(chain))
        # Dashes also separate the squares of a list, which shows when one of several slants.
        if len(steps) == 1 or (steps and all(x == u or y == v for (x, y), (u, v) in steps)):
            for start, end in steps:
                mask |= _block(start, end)
        else:
            for cell in chain:
                listed = _with(listed, cell)
    if not mask | listed:
        raise NoSquare(_last(side))
    return mask | listed


def parse_unfinished(text: str, side: int = MAX_SIDE) -> tuple[int, int]:
    """The squares typed so far, and the row or column of one that is only half typed, or 0.

    Raises a `BadSquare` if the text has gone wrong already.
    """
    try:
        return parse(text, side), 0
    except NoSquare:
        return 0, 0
    except NotASquare:
        plain = "".join(map(_plain, text))
        if not (found := _UNFINISHED.fullmatch(plain)):
            raise
        before = found["before"]
        half = found["half"]
        cells = cells_of(whole(side))
        line = mask_of((x, y) for x, y in cells if half in (COLUMNS[x], str(y + 1)))
        if half and not line:
            raise
    return parse(before, side) if before.strip(" (") else 0, line


def label(pin: int, covered: int) -> str:
    """`b1 (a1 b1 c1 b2)`, which needs no translating, and which `parse` reads as all it covers."""
    return spell(pin) if pin == covered else f"{spell(pin)} ({spell(covered)})"


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    """The small letter, digit, space or one of `-.:()` that a character stands for, if any."""
    if alike := _LOOK_ALIKES.get(character.lower()):
        return alike
    if (parts := unicodedata.normalize("NFKD", character).lower()) != character:
        return "".join(map(_plain, parts))
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if kind == "Pd":
        return "-"
    if kind in ("Ps", "Pe"):
        return "(" if kind == "Ps" else ")"
    if character.isspace() or character in "`+|=<>" or (kind[0] == "P" and character not in ".:"):
        return " "
    if kind[0] == "M" or kind in ("Cf", "Cc"):
        return ""
    emoji = _EMOJI_LETTER.fullmatch(unicodedata.name(character, ""))
    return emoji[1].lower() if emoji else character


def _chains(text: str, plain: str, side: int) -> Iterator[list[Cell]]:
    """The squares that are named, with those that dashes join in one list."""
    # Labels that are still around have a word in the brackets, which may be in any language.
    if (found := _LABEL.search(plain)) and found[1] in (covered := _NAME.findall(found[2])):
        plain = f"{plain[: found.start()]} {' '.join(covered)}"
    chain: list[Cell] = []
    at = 0
    joined = False
    while at < len(plain):
        found = _TYPED.match(plain, at)
        if found is None:
            raise NotASquare(_word_at(text, at), _last(side))
        at = found.end()
        if letter := found["letter"] or found["column"]:
            if not joined:
                yield chain
                chain = []
            chain.append(_cell(letter, found["number"] or found["row"], side))
            joined = False
        elif found["range"]:
            joined = True
    yield chain


def _word_at(text: str, at: int) -> str:
    """The word, as it was typed, that lies at an index of the plain text."""
    word = ""
    for piece in re.findall(r"\s*\S+", text):
        word = piece.strip()
        at -= sum(len(_plain(character)) for character in piece)
        if at < 0:
            break
    return word[:_QUOTED]


def _last(side: int) -> str:
    return f"{COLUMNS[side - 1]}{side}"


def _cell(letter: str, number: str, side: int) -> Cell:
    column = ord(letter) - ord("a")
    row = int(number) - 1
    if not (column < side and 0 <= row < side):
        raise NoSuchSquare(f"{letter}{row + 1}", _last(side))
    return column, row


def _with(mask: int, cell: Cell) -> int:
    square = bit(*cell)
    if mask & square:
        raise NamedTwice(spell(square))
    return mask | square


def _block(start: Cell, end: Cell) -> int:
    """The rectangle with these opposite corners."""
    if start == end:
        raise NamedTwice(spell(bit(*start)))
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
    return mask_of(product(columns, rows))


def drawn(picture: str) -> int:
    """The mask of rows of `#` and `.`, split by white space or `/`."""
    rows = picture.replace("/", " ").split()
    return mask_of((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")
