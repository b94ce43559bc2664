"""This module writes game records, and reads them as people paste and save them.

The format is described in `docs/players/records.md`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from engine import squares, variants
from engine.causes import Cause
from engine.moves import Buy, IllegalMove, Leather, Move, Pass
from engine.position import MOST_HANDICAP, Deal, Position
from engine.text import text_of

MAX_BYTES = 5_000_000

_HEADER = re.compile(r"([^\W\d][\w -]{0,40}?) ?:(.*)")
_MOVE = re.compile(r"(buy|pass|leather)\b[ ,;]*(.*)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"))
_DASHES = dict.fromkeys(range(0x2010, 0x2016), "-")
_TIDIED = _INVISIBLE | _DASHES
_LINE_END = re.compile(r"\r\n|\r|\n")
_GARBLED_BOM = "ï»¿"  # UTF-8's, in a file to which a line in another encoding was added
_FENCE = "```"
_LANGUAGE = re.compile(r"(?i)^\s*```(?!pass)[a-z]*\s*$")
_COMMENT = re.compile(r"(?<!\S)#.*")
_LONGEST_TYPO = 20  # no word this long is close to the name of a move
_SETUP = ("variant", "revision", "circle", "reserve", "handicap")

_Line = tuple[int, str]


class Unreadable(ValueError):
    """The file as a whole is no game record."""


class BadMove(ValueError):
    """A line is no move."""


@dataclass(frozen=True)
class BadRecord(Exception):
    """One game breaks the rules or the format. `move` counts from 1; 0 is the set-up."""

    move: int
    line: int
    cause: str

    def __str__(self) -> str:
        return Cause("line {line}: {cause}", line=self.line, cause=self.cause)


@dataclass(frozen=True)
class Record:
    """A game is its deal plus its moves. `str` gives the text that `read` reads."""

    deal: Deal
    moves: tuple[Move, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)

    def positions(self) -> list[Position]:
        """Return the opening position, and then the one after each move."""
        positions = [self.deal.start()]
        for move in self.moves:
            positions.append(positions[-1].play(move))
        return positions

    def __str__(self) -> str:
        variant = self.deal.variant
        lines = [f"variant: {variant.name}"]
        if variant.revision > 1:
            lines.append(f"revision: {variant.revision}")
        lines.append(f"circle: {' '.join(map(str, self.deal.circle))}")
        if self.deal.reserve:
            lines.append(f"reserve: {' '.join(map(str, self.deal.reserve))}")
        if handicap := self.deal.handicap:
            lines.append(f"handicap: {1 if handicap > 0 else 2} {abs(handicap)}")
        lines += [f"{key}: {' '.join(value.split())}" for key, value in self.headers.items()]
        return "\n".join([*lines, *map(str, self.moves), ""])


def decode(data: bytes) -> str:
    """Return the text of a saved file. Raise `Unreadable` if it is too large, or is no text."""
    if len(data) > MAX_BYTES:
        raise Unreadable(
            Cause("it is larger than {size} MB; split it between games", size=MAX_BYTES // 10**6)
        )
    text = text_of(data)
    if "\0" in text:
        raise Unreadable(
            Cause(
                "it is not text, since line {line} holds a NUL byte; save the record as plain "
                "UTF-8 text",
                line=len(_LINE_END.split(text.partition("\0")[0])),
            )
        )
    return text


def parse_move(text: str, side: int = squares.MAX_SIDE) -> Move:
    """Return the move that a line spells, or raise `BadMove`. It may yet be illegal."""
    found = _MOVE.fullmatch(text.strip().lower())
    if found is None:
        raise BadMove(
            Cause(
                "'{text}' is not a move; write 'buy ID SQUARES', 'pass' or 'leather SQUARE'",
                text=text[:40],
            )
        )
    word, rest = found.groups()
    try:
        if word == "leather":
            return Leather(squares.parse_list(rest, side))
        if word == "pass":
            if rest:
                raise BadMove(Cause("nothing may follow 'pass', but '{text}' does", text=rest[:40]))
            return Pass()
        if bought := re.fullmatch(r"([0-9]{1,4})\b(.*)", rest):
            return Buy(int(bought[1]), squares.parse_list(bought[2], side))
    except squares.BadSquare as error:
        raise BadMove(str(error)) from None
    raise BadMove(Cause("'buy' needs a patch id and then its squares, as in 'buy 1 a1 b1'"))


def read(text: str) -> Iterator[Record | BadRecord]:
    """Yield each game in the text, checked against the rules.

    A faulty game comes as a `BadRecord`, so that it spoils no other. A text that holds no game
    raises `Unreadable`.
    """
    for lines in _games(text):
        try:
            yield _game(lines)
        except BadRecord as error:
            yield error


def read_one(text: str) -> Record:
    """Return the first game in the text, or raise `BadRecord` or `Unreadable`."""
    return _game(next(_games(text)))


def is_blank(text: str) -> bool:
    """Tell whether the text holds nothing but comments and white space."""
    return next(_lines(text), None) is None


def printable(message: str) -> str:
    """Return a message that quotes a record, without characters that would command a terminal."""
    return "".join(c if c.isprintable() else "?" for c in message)


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that matter, tidied and numbered. Talk outside a code fence is dropped."""
    fenced = _FENCE in text
    inside = False
    for number, raw in enumerate(_LINE_END.split(text.removeprefix(_GARBLED_BOM)), 1):
        if not raw:
            continue
        line = (
            raw
            if raw.isascii() and raw.isprintable()
            else squares.normalised(raw).translate(_TIDIED)
        )
        outside = fenced and not inside
        if _FENCE in line:
            outside = False
            inside ^= line.count(_FENCE) % 2 == 1
            # A lone word after a fence names a language.
            line = _LANGUAGE.sub("", line).replace(_FENCE, "")
        if "#" in line:
            line = _COMMENT.sub("", line)
        line = " ".join(line.split()).strip(" ,;")
        if line and not (outside and _is_prose(line)):
            yield number, line


def _is_prose(line: str) -> bool:
    """Tell whether a line is surely no header of the set-up, and not even a mistyped move."""
    if header := _header(line):
        return header[0] not in _SETUP
    first = line.split(maxsplit=1)[0].lower()[:_LONGEST_TYPO]
    return not (_is_like_a_move(first) or re.search(r"(?i)\b[a-i]\d\b", line))


@lru_cache(maxsize=1024)
def _is_like_a_move(word: str) -> bool:
    return bool(get_close_matches(word, ("buy", "pass", "leather"), cutoff=0.66))


def _header(line: str) -> tuple[str, str] | None:
    """Return a header's key in lower case and its value, or None if the line is no header."""
    found = _HEADER.fullmatch(line) if ":" in line else None
    if found is None or _MOVE.match(line.lower()):
        return None
    return found[1].lower(), found[2].strip(" ,;")


def _games(text: str) -> Iterator[list[_Line]]:
    """Yield the lines of each game, which begins at its `variant:`."""
    game: list[_Line] = []
    for number, line in _lines(text):
        key = (_header(line) or ("", ""))[0]
        if key == "variant":
            if game:
                yield _without_next_title(game)
            game = [(number, line)]
        elif game:
            game.append((number, line))
        elif key in _SETUP or _is_move(line):
            cause = Cause("a game must start with a line 'variant: NAME'")
            raise Unreadable(Cause("line {line}: {cause}", line=number, cause=cause))
    if not game:
        raise Unreadable(
            Cause("it holds no game; a record starts with a line such as 'variant: classic'")
        )
    yield game


def _without_next_title(game: list[_Line]) -> list[_Line]:
    """Prose just above `variant:` is the next game's title, if a gap or its wording says so."""
    end = len(game)
    for index in range(len(game) - 1, 0, -1):
        number, line = game[index]
        if not _is_prose(line):
            break
        if not _header(line) and (number > game[index - 1][0] + 1 or line.lower()[:4] == "game"):
            end = index
    return game[:end]


def _is_move(line: str) -> bool:
    try:
        parse_move(line)
    except BadMove:
        return False
    return True


def _game(lines: list[_Line]) -> Record:
    setup: dict[str, _Line] = {}
    headers: dict[str, str] = {}
    plays: list[_Line] = []
    for number, line in lines:
        header = _header(line)
        if header is None:
            plays.append((number, line))
        elif header[0] not in _SETUP:
            headers[header[0]] = header[1]
        elif header[0] in setup:
            cause = Cause("a second '{key}:'; start each game with 'variant:'", key=header[0])
            raise BadRecord(0, number, cause)
        else:
            setup[header[0]] = number, header[1]
    deal = _deal(setup)
    position = deal.start()
    moves = []
    for count, (number, line) in enumerate(plays, 1):
        try:
            moves.append(parse_move(line, deal.variant.side))
            position = position.play(moves[-1])
        except (BadMove, IllegalMove) as error:
            raise BadRecord(count, number, str(error)) from None
    return Record(deal, tuple(moves), headers)


def _deal(setup: Mapping[str, _Line]) -> Deal:
    start, name = setup["variant"]
    number, revision = setup.get("revision", (start, "1"))
    if not re.fullmatch(r"[0-9]{1,4}", revision):
        cause = Cause("the revision must be a number, not '{text}'", text=revision[:20])
        raise BadRecord(0, number, cause)
    try:
        variant = variants.load(re.sub(r"[ _-]+", "-", name.lower()), int(revision))
    except variants.UnknownVariant as error:
        raise BadRecord(0, start, str(error)) from None
    return Deal(
        variant,
        _order("circle", setup.get("circle", (start, "")), variant.circle_ids),
        _order("reserve", setup.get("reserve", (start, "")), variant.reserve_ids),
        _handicap(*setup["handicap"]) if "handicap" in setup else 0,
    )


def _handicap(number: int, text: str) -> int:
    found = re.fullmatch(r"([12])[ ,;]+\+?([0-9]{1,4})", text)
    if found is None or int(found[2]) > MOST_HANDICAP:
        cause = Cause(
            "'{text}' is no handicap; write the player, 1 or 2, and then up to {most} points, as "
            "in 'handicap: 2 10'",
            text=text[:20],
            most=MOST_HANDICAP,
        )
        raise BadRecord(0, number, cause)
    return int(found[2]) if found[1] == "1" else -int(found[2])


def _order(key: str, line: _Line, expected: Iterable[int]) -> tuple[int, ...]:
    """Return the patch ids on a line, which must list each of the `expected` once."""
    number, text = line
    words = re.findall(r"[^ ,;]+", text)
    wanted = Counter(expected)
    if wanted and not words:
        cause = Cause("this game needs a line '{key}:' that lists the patch ids", key=key)
        raise BadRecord(0, number, cause)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            # Translators: {key} names a line of the record, and stays 'circle' or 'reserve'.
            cause = Cause("'{text}' in the {key} is not a patch id", text=word[:20], key=key)
            raise BadRecord(0, number, cause)
    order = tuple(map(int, words))
    if extra := sorted(Counter(order) - wanted):
        if extra[0] in wanted:
            cause = Cause("patch {patch} is in the {key} twice", patch=extra[0], key=key)
        else:
            cause = Cause(
                "patch {patch} is in the {key} but does not belong there", patch=extra[0], key=key
            )
        raise BadRecord(0, number, cause)
    if missing := sorted(wanted - Counter(order)):
        raise BadRecord(
            0, number, Cause("the {key} lacks patch {patches}", key=key, patches=missing)
        )
    return order
