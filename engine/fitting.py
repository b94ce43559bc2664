"""Finding a place for one patch on one quilt: the ghost, the legal fits, and each adjustment."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine import ghost as ghosts
from engine.moves import Buy, Leather, Move, OffQuilt
from engine.position import Position
from engine.shapes import placements, shape_of
from engine.squares import Cell, cells_of
from engine.suggestions import suggested
from engine.variants import Patch

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_TURNS = {"rotate": ghosts.rotated, "flip": ghosts.flipped}


@dataclass(frozen=True)
class Fitting:
    position: Position
    seat: int
    patch: Patch
    ranked: bool  # whether fits come best first, or in a neutral order
    ghost: int = 0  # 0 until opened, and when the patch fits nowhere
    pivot: int = 0  # the square about which it is being turned, until it is moved otherwise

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

    @property
    def pins(self) -> dict[Cell, int]:
        """The legal placements in the ghost's orientation, by the square under their pin."""
        return {_pin(mask): mask for mask in self.spots.get(self.orientation, ())}

    @property
    def pin(self) -> Cell:
        return _pin(self.ghost)

    def move_to(self, squares: int) -> Move:
        return Buy(self.patch.id, squares) if self.patch.id else Leather(squares)

    def opened(self) -> "Fitting":
        """With the ghost on the first fit."""
        return replace(self, ghost=self.fits[0] if self.fits else 0, pivot=0)

    def at(self, ghost: int) -> "Fitting":
        """With the ghost there, if that is a way to lay this patch; otherwise as opened."""
        if ghost in placements(self.patch.shape, self.side):
            return replace(self, ghost=ghost, pivot=0)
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
        """After an arrow, 'rotate', 'flip', 'next', or one of these with its value.

        'face' takes an orientation's number, 'spot' a mask, and 'column' and 'row' count from 0.
        """
        if not self.ghost:
            return self
        if how in _TURNS:
            # The edge pushes a turning patch in. Without a pivot it would never come back.
            pivot = self.pivot or ghosts.marked(self.ghost)
            turned = _TURNS[how]
            shape = shape_of(turned(self.ghost, self.side))
            return replace(self, ghost=ghosts.held_at(shape, pivot, self.side), pivot=pivot)
        return self.at(self._adjusted(how, value))

    def _adjusted(self, how: str, value: int) -> int:
        match how:
            case "left" | "right" | "up" | "down":
                return ghosts.shifted(self.ghost, *_ARROWS[how], self.side)
            case "next" if self.ghost in self.fits:
                index = self.fits.index(self.ghost) + 1
                return self.fits[index % len(self.fits)]
            case "next":
                same_way = self.spots.get(self.orientation)
                return min(same_way or self.fits, key=self._distance)
            case "face" if value in self.spots:
                return self._best(self.spots[value])
            case "column":
                return self._best([m for (x, _), m in self.pins.items() if x == value])
            case "row":
                return self.pins.get((self.pin[0], value), self.ghost)
            case "spot" if value in self.fits:
                return value
        return self.ghost

    def _best(self, masks: list[int]) -> int:
        """The first to be suggested, or without suggestions the nearest."""
        return min(
            masks, key=self.fits.index if self.ranked else self._distance, default=self.ghost
        )

    def _distance(self, mask: int) -> int:
        x, y = _pin(mask)
        column, row = self.pin
        return (x - column) ** 2 + (y - row) ** 2


def _pin(ghost: int) -> Cell:
    return cells_of(ghosts.marked(ghost))[0]
