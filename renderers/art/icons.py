"""The small signs. Each is drawn for the colour that it will lie on."""

from renderers.art.colours import (
    ALERT,
    CREAM,
    FOREST,
    GOLD,
    SEAM,
    SEAT_COLOURS,
    WALNUT,
    Colour,
    Theme,
    darker,
    lighter,
    mix,
)
from renderers.art.outline import rounded
from renderers.art.palette import palette_of
from renderers.art.sketch import Sketch, star
from renderers.art.sprites import Sprite, cached

# Marks that lie on any fabric blend into this, which is near their dark rims.
_ON_CLOTH = mix(SEAM, CREAM, 0.25)


def sew_button(sketch: Sketch, x: float, y: float, radius: float) -> None:
    sketch.disc(x, y, radius, darker(WALNUT, 4))
    sketch.disc(x, y, radius * 0.86, lighter(GOLD, 6))
    sketch.ring(x, y, radius * 0.66, radius * 0.1, GOLD)
    for dx in (-0.23, 0.23):
        for dy in (-0.23, 0.23):
            sketch.disc(x + dx * radius, y + dy * radius, radius * 0.125, darker(WALNUT, 2))


@cached
def button(theme: Theme, n: int, ground: Colour) -> Sprite:
    sketch = Sketch(n, n, ground)
    sew_button(sketch, n / 2, n / 2, n / 2)
    return sketch.cut_out(palette_of(theme))


@cached
def income(theme: Theme, n: int, ground: Colour) -> Sprite:
    """A button on green cloth, like the income spaces of the track."""
    sketch = Sketch(n, n, ground)
    sketch.box((0, 0, n, n), FOREST, n / 6)
    sew_button(sketch, n / 2, n / 2, n * 0.37)
    return sketch.cut_out(palette_of(theme))


@cached
def hourglass(theme: Theme, n: int, ground: Colour) -> Sprite:
    w = round(n * 0.72)
    sketch = Sketch(w, n, ground)
    left = [(0.16, 0.07), (0.18, 0.28), (0.44, 0.5), (0.18, 0.72), (0.16, 0.93)]
    glass = [(x * w, y * n) for x, y in left] + [((1 - x) * w, y * n) for x, y in left[::-1]]
    for sand in (
        [(0.2, 0.28), (0.8, 0.28), (0.5, 0.52)],
        [(0.16, 0.93), (0.2, 0.8), (0.5, 0.66), (0.8, 0.8), (0.84, 0.93)],
    ):
        sketch.polygon([(x * w, y * n) for x, y in sand], GOLD)
    sketch.line(glass, n * 0.07, theme.ink)
    for y in (0.06 * n, 0.94 * n):
        sketch.line([(0.09 * w, y), (0.91 * w, y)], n * 0.11, theme.ink)
    return sketch.cut_out(palette_of(theme))


@cached
def empty(theme: Theme, n: int, ground: Colour) -> Sprite:
    """A bare square of a quilt."""
    sketch = Sketch(n, n, ground)
    sketch.box((2, 2, n - 2, n - 2), theme.muted, n / 8)
    sketch.box((5, 5, n - 5, n - 5), theme.batting, n / 16)
    return sketch.opaque(palette_of(theme))


@cached
def flag(theme: Theme, n: int, ground: Colour) -> Sprite:
    """The end of the time track."""
    sketch = Sketch(n, n, ground)
    check = n / 4
    sketch.box((0, 0, n, n), CREAM)
    for row in range(4):
        for column in range(row % 2, 4, 2):
            x = column * check
            y = row * check
            sketch.box((x, y, x + check, y + check), SEAM)
    return sketch.opaque(palette_of(theme))


@cached
def token(theme: Theme, seat: int, n: int, ground: Colour) -> Sprite:
    """A seat's symbol: an orange diamond or a blue circle."""
    sketch = Sketch(n, n, ground)
    rim = max(2.0, n / 22)
    for inset, colour in ((0, SEAM), (rim, CREAM), (rim * 1.9, SEAT_COLOURS[seat])):
        if seat:
            sketch.disc(n / 2, n / 2, n * 0.44 - inset, colour)
        else:
            reach = n * 0.54 - inset * 1.41
            corners = star(n / 2, n / 2, reach, reach, 2)
            corners = [(round(x, 3), round(y, 3)) for x, y in corners]
            sketch.polygon(rounded([*corners, corners[0]], reach / 6), colour)
    return sketch.cut_out(palette_of(theme))


@cached
def rosette(theme: Theme, n: int, ground: Colour) -> Sprite:
    sketch = Sketch(n, round(n * 1.3), ground)
    for side in (-1, 1):
        tail = [(0.0, 0.6), (0.24, 0.55), (0.42, 1.2), (0.25, 1.14), (0.14, 1.29)]
        sketch.polygon([(n * (0.5 + side * x), n * y) for x, y in tail], ALERT)
    sketch.polygon(star(n / 2, n / 2, n / 2, n * 0.42, 14), darker(GOLD, 3))
    sketch.polygon(star(n / 2, n / 2, n * 0.46, n * 0.385, 14), GOLD)
    sketch.disc(n / 2, n / 2, n * 0.32, darker(GOLD, 2))
    sketch.disc(n / 2, n / 2, n * 0.29, CREAM)
    sketch.polygon(star(n / 2, n * 0.51, n * 0.24, n * 0.11, 5), ALERT)
    return sketch.cut_out(palette_of(theme))


@cached
def clash(theme: Theme, cell: int) -> Sprite:
    """Covers a square where the ghost lies on a sewn patch."""
    sketch = Sketch(cell, cell, ALERT)
    near = cell * 0.2
    far = cell * 0.8
    sketch.line([(near, near), (far, far)], cell / 7, CREAM)
    sketch.line([(near, far), (far, near)], cell / 7, CREAM)
    return sketch.opaque(palette_of(theme))


@cached
def pin(theme: Theme, seat: int, cell: int) -> Sprite:
    """Marks a square, and leaves in view the corners of a cross beneath it."""
    sketch = Sketch(cell, cell, _ON_CLOTH)
    x = cell / 2
    y = cell * 0.36
    for share, colour in ((0.33, SEAM), (0.275, CREAM), (0.21, SEAT_COLOURS[seat])):
        r = cell * share
        sketch.disc(x, y, r, colour)
        sketch.polygon(
            [(x - r * 0.85, y + r * 0.53), (x + r * 0.85, y + r * 0.53), (x, y + r * 1.9)], colour
        )
    sketch.disc(x, y, cell * 0.09, SEAM)
    return sketch.cut_out(palette_of(theme))


@cached
def dot(theme: Theme, seat: int, n: int) -> Sprite:
    """A square where the pin is, or could go."""
    sketch = Sketch(n, n, _ON_CLOTH)
    sketch.disc(n / 2, n / 2, n / 2, SEAM)
    sketch.disc(n / 2, n / 2, n / 2 - 3, SEAT_COLOURS[seat])
    return sketch.cut_out(palette_of(theme))


@cached
def strike(theme: Theme, width: int, height: int, ground: Colour) -> Sprite:
    """A slash from corner to corner."""
    sketch = Sketch(width, height, ground)
    ends = [(8.0, height - 8.0), (width - 8.0, 8.0)]
    sketch.line(ends, 13, CREAM)
    sketch.line(ends, 7, ALERT)
    return sketch.cut_out(palette_of(theme))
