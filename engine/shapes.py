"""Shapes: masks pushed into the top left corner, turned, flipped and laid on a quilt."""

from functools import cache, lru_cache

from engine.squares import STRIDE, cells_of, mask_of


@lru_cache(maxsize=4096)
def shape_of(mask: int) -> int:
    """The same squares, pushed into the top left corner."""
    cells = cells_of(mask)
    if not cells:
        return 0
    return mask >> (cells[0][1] * STRIDE + min(column for column, _ in cells))


@lru_cache(maxsize=1024)
def size(shape: int) -> tuple[int, int]:
    """Width and height."""
    cells = cells_of(shape)
    return max(column for column, _ in cells) + 1, cells[-1][1] + 1


def turned(shape: int) -> int:
    """A quarter turn clockwise."""
    _, height = size(shape)
    return mask_of((height - 1 - row, column) for column, row in cells_of(shape))


def mirrored(shape: int) -> int:
    """Left and right exchanged."""
    width, _ = size(shape)
    return mask_of((width - 1 - column, row) for column, row in cells_of(shape))


@cache
def orientations(shape: int) -> tuple[int, ...]:
    """The distinct orientations: the shape's turns, then its mirror's. Players count from 1."""
    found = []
    for face in (shape, mirrored(shape)):
        for _ in range(4):
            found.append(face)
            face = turned(face)
    return tuple(dict.fromkeys(found))


@cache
def placements(shape: int, side: int) -> tuple[int, ...]:
    """Every way to lay a shape on an empty quilt, by orientation and then in reading order."""
    masks = []
    for face in orientations(shape):
        width, height = size(face)
        for row in range(side - height + 1):
            masks += [face << (row * STRIDE + column) for column in range(side - width + 1)]
    return tuple(masks)
