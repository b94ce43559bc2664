"""The three moves, and the typed reasons for which the rules refuse one.

`str(move)` is the move's line in a game record.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.squares import names, spell


@dataclass(frozen=True, slots=True)
class Buy:
    patch: int
    squares: int

    def __str__(self) -> str:
        return f"buy {self.patch} {spell(self.squares)}"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Leather:
    squares: int

    def __str__(self) -> str:
        return f"leather {spell(self.squares)}"


Move = Buy | Pass | Leather


def listed(items: Sequence[object]) -> str:
    """`1, 2 and 3`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


class IllegalMove(Exception):
    """The rules refuse a move. Subclasses carry the figures; `str` gives the cause in English."""


class GameOver(IllegalMove):
    def __str__(self) -> str:
        return "the game is already over"


class LeatherFirst(IllegalMove):
    def __str__(self) -> str:
        return "the leather patch must be sewn first"


class NoLeatherOwed(IllegalMove):
    def __str__(self) -> str:
        return "no leather patch has been won"


@dataclass
class NotOnOffer(IllegalMove):
    patch: int
    offer: tuple[int, ...]

    def __str__(self) -> str:
        if not self.offer:
            return f"patch {self.patch} is not on offer; the circle is empty"
        return f"patch {self.patch} is not on offer; the choices are {listed(self.offer)}"


@dataclass
class TooDear(IllegalMove):
    patch: int
    cost: int
    buttons: int

    def __str__(self) -> str:
        return f"patch {self.patch} costs {self.cost} buttons, and the player has {self.buttons}"


@dataclass
class FitsNowhere(IllegalMove):
    patch: int

    def __str__(self) -> str:
        return f"patch {self.patch} fits nowhere on the quilt"


@dataclass
class WrongShape(IllegalMove):
    patch: int
    area: int
    given: int

    def __str__(self) -> str:
        what = f"patch {self.patch}" if self.patch else "leather"
        if self.area != self.given:
            return f"{self.given} squares are named, but {what} covers {self.area}"
        return f"those squares are not the shape of {what}"


class OffQuilt(IllegalMove):
    def __str__(self) -> str:
        return "the patch sticks out over the edge of the quilt"


@dataclass
class Overlaps(IllegalMove):
    squares: int

    def __str__(self) -> str:
        return f"the quilt is already covered at {listed(names(self.squares))}"
