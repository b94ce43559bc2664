"""Dividing a profile, which grows with every kind of game, into sheets that fit a phone."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from bot.front.pages.page import Part

Section = list[Part]

# In pixels, on a phone that is 390 wide.
_ROOM = 480  # between the title and the controls
_LINE = 22
_HEADING = 10  # on top of its lines
_PLOT = 150
_LETTERS = 38  # to a line


def sheets(sections: Iterable[Section]) -> list[Section]:
    """Keep their order, and each of them whole."""
    filled: list[Section] = []
    for section in filter(None, sections):
        if filled and sum(map(_height, [*filled[-1], *section])) <= _ROOM:
            filled[-1] += section
        else:
            filled.append([*section])
    return filled


def _height(part: Part) -> int:
    if not isinstance(part, str):
        return _PLOT if part else 0
    letters = part.replace("**", "")
    width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in letters)
    return -(-width // _LETTERS) * _LINE + (_HEADING if part.startswith("#") else 0)
