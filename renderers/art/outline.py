"""The outline of a patch's shape. No patch has a hole, so it is one loop."""

from functools import lru_cache

from engine.squares import Cell, cells_of
from renderers.art.sketch import Point

# A corner on the grid, and the way from it into the shape.
_Corner = tuple[Cell, Cell]


@lru_cache(maxsize=512)
def _corners(shape: int) -> tuple[_Corner, ...]:
    cells = cells_of(shape)
    onward: dict[Cell, Cell] = {}
    for x, y in cells:
        around = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for side, neighbour in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if neighbour not in cells:
                onward[around[side]] = around[side + 1]
    loop = [cells[0]]
    while len(loop) < len(onward):
        loop.append(onward[loop[-1]])
    corners = []
    for step, here in enumerate(loop):
        before = loop[step - 1]
        after = onward[here]
        across = after[0] - before[0]
        down = after[1] - before[1]
        if across and down:
            corners.append((here, (-down, across)))
    return tuple(corners)


def outline(shape: int, cell: int, inset: float = 0) -> list[Point]:
    """The corners, clockwise and closed, for squares of `cell` pixels."""
    points = [
        (x * cell + dx * inset, y * cell + dy * inset) for (x, y), (dx, dy) in _corners(shape)
    ]
    return [*points, points[0]]


def rounded(loop: list[Point], radius: float) -> list[Point]:
    """A closed outline with each corner turned into a curve."""
    points = []
    for before, (x, y), after in zip([loop[-2], *loop[:-2]], loop[:-1], loop[1:], strict=True):
        back_x = _sign(before[0] - x)
        back_y = _sign(before[1] - y)
        on_x = _sign(after[0] - x)
        on_y = _sign(after[1] - y)
        for step in range(5):
            back = radius * (1 - step / 4) ** 2
            on = radius * (step / 4) ** 2
            points.append((x + back_x * back + on_x * on, y + back_y * back + on_y * on))
    return points


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
