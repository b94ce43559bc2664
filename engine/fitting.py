"""Finding a place for one patch on one quilt: the ghost, the legal fits, and each adjustment."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine import ghost as ghosts
from engine.moves import Buy, Leather, Move, OffQuilt
from engine.position import Position
from engine.shapes import orientations, placements, shape_of
from engine.squares import cells_of
from engine.suggestions import suggested
from engine.variants import Patch

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Fitting:
    position: Position
    seat: int
    patch: Patch
    ranked: bool  # whether fits come snuggest first, or in a neutral order
    ghost: int = 0  # 0 until opened, and when the patch fits nowhere

    @property
    def side(self) -> int:
        return self.position.variant.side

    @property
    def overlap(self) -> int:
        return self.ghost & self.position.players[self.seat].filled

    @property
    def move(self) -> Move:
        return self.move_to(self.ghost)

    @cached_property
    def fits(self) -> tuple[int, ...]:
        if self.ranked:
            return suggested(self.position, self.seat, self.patch)
        return tuple(self.position.fits(self.patch, self.seat))

    @cached_property
    def spots(self) -> dict[int, list[int]]:
        """The legal placements, in reading order, by the number of their orientation."""
        legal = set(self.fits)
        every = placements(self.patch.shape, self.side)
        spots: dict[int, list[int]] = {}
        for mask, number in zip(every, ghosts.numbers(self.patch.shape, self.side), strict=True):
            if mask in legal:
                spots.setdefault(number, []).append(mask)
        return spots

    @property
    def orientation(self) -> int:
        return ghosts.orientation(self.patch, self.ghost)

    def move_to(self, squares: int) -> Move:
        return Buy(self.patch.id, squares) if self.patch.id else Leather(squares)

    def opened(self) -> "Fitting":
        """With the ghost on the first fit."""
        return replace(self, ghost=self.fits[0] if self.fits else 0)

    def at(self, ghost: int) -> "Fitting":
        """With the ghost there, if that is a way to lay this patch; otherwise as opened."""
        if ghost in placements(self.patch.shape, self.side):
            return replace(self, ghost=ghost)
        return self.opened()

    def covering(self, squares: int) -> int:
        """What a player means: all the squares to cover, or where the marked one goes."""
        if squares.bit_count() > 1:
            return squares
        ghost = ghosts.held_at(shape_of(self.ghost), squares, self.side)
        if ghosts.marked(ghost) != squares:
            raise OffQuilt
        return ghost

    def adjusted(self, how: str, value: int = 0) -> "Fitting":
        """After an arrow, 'rotate', 'flip', 'next', 'previous', 'face' NUMBER or 'spot' MASK."""
        if not self.ghost:
            return self
        return self.at(self._adjusted(how, value))

    def _adjusted(self, how: str, value: int) -> int:
        match how:
            case "left" | "right" | "up" | "down":
                return ghosts.shifted(self.ghost, *_ARROWS[how], self.side)
            case "rotate":
                return ghosts.rotated(self.ghost, self.side)
            case "flip":
                return ghosts.flipped(self.ghost, self.side)
            case "next" | "previous" if self.ghost in self.fits:
                index = self.fits.index(self.ghost) + (1 if how == "next" else -1)
                return self.fits[index % len(self.fits)]
            case "next" | "previous":
                same_way = self.spots.get(self.orientation)
                return min(same_way or self.fits, key=self._distance)
            case "face" if value in self.spots:
                face = orientations(self.patch.shape)[value - 1]
                if self.ranked:
                    return next(mask for mask in self.fits if shape_of(mask) == face)
                return min(self.spots[value], key=self._distance)
            case "spot" if value in self.fits:
                return value
        return self.ghost

    def _distance(self, mask: int) -> int:
        [(x, y)], [(column, row)] = (cells_of(ghosts.marked(m)) for m in (mask, self.ghost))
        return (x - column) ** 2 + (y - row) ** 2
