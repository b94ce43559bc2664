"""There are three moves, and a typed error for each reason why the rules refuse one.

`str(move)` is the move's line in a game record.
"""

from dataclasses import dataclass

from engine.causes import Cause
from engine.squares import names, spell


@dataclass(frozen=True, slots=True)
class Buy:
    """The mover pays for an offered patch, sews it on these squares, and advances by its time."""

    patch: int
    squares: int

    def __str__(self) -> str:
        return f"buy {self.patch} {spell(self.squares)}"


@dataclass(frozen=True, slots=True)
class Pass:
    """The mover advances to the space past the opponent's, and earns a button for each step."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Leather:
    """The mover sews a leather patch that they have won on this one square."""

    squares: int

    def __str__(self) -> str:
        return f"leather {spell(self.squares)}"


Move = Buy | Pass | Leather


class IllegalMove(Exception):
    """The rules refuse a move. Subclasses carry the figures; `str` gives the cause in English."""


class GameOver(IllegalMove):
    def __str__(self) -> str:
        return Cause("the game is already over")


class LeatherFirst(IllegalMove):
    def __str__(self) -> str:
        return Cause("the leather patch must be sewn first")


class NoLeatherOwed(IllegalMove):
    def __str__(self) -> str:
        return Cause("no leather patch has been won")


@dataclass
class NotOnOffer(IllegalMove):
    patch: int
    offer: tuple[int, ...]

    def __str__(self) -> str:
        if not self.offer:
            return Cause("patch {patch} is not on offer; the circle is empty", patch=self.patch)
        return Cause(
            "patch {patch} is not on offer; the choices are {offer}",
            patch=self.patch,
            offer=list(self.offer),
        )


@dataclass
class TooDear(IllegalMove):
    patch: int
    cost: int
    buttons: int

    def __str__(self) -> str:
        return Cause(
            "patch {patch} costs {cost} buttons, and the player has {buttons}", **vars(self)
        )


@dataclass
class FitsNowhere(IllegalMove):
    patch: int

    def __str__(self) -> str:
        return Cause("patch {patch} fits nowhere on the quilt", patch=self.patch)


@dataclass
class WrongShape(IllegalMove):
    """The squares don't form the patch: `given` were named, and it has `area`."""

    patch: int
    area: int
    given: int

    def __str__(self) -> str:
        what = Cause("patch {patch}", patch=self.patch) if self.patch else Cause("leather")
        if self.area != self.given:
            return Cause(
                "{given} squares are named, but {what} covers {area}",
                given=self.given,
                what=what,
                area=self.area,
            )
        return Cause("those squares are not the shape of {what}", what=what)


class OffQuilt(IllegalMove):
    def __str__(self) -> str:
        return Cause("the patch sticks out over the edge of the quilt")


@dataclass
class Overlaps(IllegalMove):
    """The patch would lie on these squares, which are covered already."""

    squares: int

    def __str__(self) -> str:
        return Cause("the quilt is already covered at {squares}", squares=names(self.squares))
