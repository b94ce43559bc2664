"""The ghost: a patch held over a quilt before it is sewn.

A ghost is just the mask of the squares that it covers. It may overlap patches, but it never
leaves the quilt.
"""

from functools import cache, lru_cache

from engine.shapes import mirrored, orientations, placements, shape_of, size, turned
from engine.squares import MAX_SIDE, STRIDE, Cell, bit, cells_of, whole
from engine.variants import Patch


@cache
def _middle(shape: int) -> Cell:
    cells = cells_of(shape)
    return min(cells, key=lambda a: sum((a[0] - x) ** 2 + (a[1] - y) ** 2 for x, y in cells))


@lru_cache(maxsize=4096)
def marked(ghost: int) -> int:
    """The one square by which a ghost is held and named: the one nearest its middle."""
    shape = shape_of(ghost)
    return bit(*_middle(shape)) << (ghost.bit_length() - shape.bit_length())


def square_numbered(number: int) -> int:
    """The square whose mask has this bit length, or 0 if there is none."""
    return (1 << number >> 1) & whole(MAX_SIDE) if 0 < number <= MAX_SIDE * STRIDE else 0


def orientation(patch: Patch, ghost: int) -> int:
    """The ghost's number on the sheet of orientations, from 1."""
    return orientations(patch.shape).index(shape_of(ghost)) + 1


@cache
def numbers(shape: int, side: int) -> tuple[int, ...]:
    """The orientation's number for each of `placements(shape, side)`."""
    faces = orientations(shape)
    return tuple(faces.index(shape_of(mask)) + 1 for mask in placements(shape, side))


def held_at(shape: int, square: int, side: int) -> int:
    """A shape with its marked square on `square`, pushed back in where it would stick out."""
    [(column, row)] = cells_of(square)
    return _laid(shape, column, row, side)


def _laid(shape: int, column: int, row: int, side: int) -> int:
    x, y = _middle(shape)
    width, height = size(shape)
    left = max(0, min(column - x, side - width))
    top = max(0, min(row - y, side - height))
    return shape << (top * STRIDE + left)


def shifted(ghost: int, right: int, down: int, side: int) -> int:
    [(column, row)] = cells_of(marked(ghost))
    return _laid(shape_of(ghost), column + right, row + down, side)


def rotated(ghost: int, side: int) -> int:
    shape = shape_of(ghost)
    return _first_change(ghost, side, turned(shape), mirrored(shape))


def flipped(ghost: int, side: int) -> int:
    """Left to right; where that changes nothing, top to bottom; failing that, a quarter turn."""
    shape = shape_of(ghost)
    mirror = mirrored(shape)
    return _first_change(ghost, side, mirror, turned(turned(mirror)), turned(shape))


def _first_change(ghost: int, side: int, *shapes: int) -> int:
    changed = next((shape for shape in shapes if shape != shape_of(ghost)), None)
    return ghost if changed is None else held_at(changed, marked(ghost), side)


def _roughness(free: int) -> int:
    """How awkward the free squares are to fill: their outline, dead ends and lone holes."""
    left = free & (free << 1)
    right = free & (free >> 1)
    up = free & (free << STRIDE)
    down = free & (free >> STRIDE)
    joins = left.bit_count() + up.bit_count()
    lone = free & ~(left | right | up | down)
    roomy = (left & right) | (up & down) | ((left | right) & (up | down))
    outline = 4 * free.bit_count() - 2 * joins
    return 2 * outline + (free & ~roomy).bit_count() + 3 * lone.bit_count()


@lru_cache(maxsize=256)
def ranked(fits: tuple[int, ...], filled: int, side: int) -> tuple[int, ...]:
    """Legal placements, the snuggest first."""
    free = whole(side) & ~filled
    return tuple(sorted(fits, key=lambda mask: (_roughness(free & ~mask), mask)))
