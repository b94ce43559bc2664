"""The signs that only the circle, the result, the review and tournaments use."""

from math import cos, pi, sin

from renderers.art.colours import (
    CREAM,
    DENIM,
    FOREST,
    GOLD,
    MADDER,
    MOSS,
    PLUM,
    ROSE,
    RUST,
    TEAL,
    Colour,
    Theme,
    darker,
)
from renderers.art.palette import palette_of
from renderers.art.sketch import Point, Sketch, star
from renderers.art.sprites import Sprite, cached


def _scaled(points: list[Point], n: int) -> list[Point]:
    return [(x * n, y * n) for x, y in points]


@cached
def chevrons(theme: Theme, n: int, ink: Colour, ground: Colour) -> Sprite:
    """A pass."""
    sketch = Sketch(n, n, ground)
    for x in (0.12, 0.54):
        sketch.line(_scaled([(x, 0.15), (x + 0.34, 0.5), (x, 0.85)], n), n * 0.17, ink)
    return sketch.cut_out(palette_of(theme))


@cached
def tick(theme: Theme, n: int, ground: Colour) -> Sprite:
    sketch = Sketch(n, n, ground)
    sketch.line(_scaled([(0.1, 0.54), (0.38, 0.8), (0.9, 0.2)], n), n * 0.18, CREAM)
    return sketch.cut_out(palette_of(theme))


@cached
def bust(theme: Theme, n: int, ink: Colour, ground: Colour) -> Sprite:
    """A person, where their name can't be drawn."""
    sketch = Sketch(n, n, ground)
    sketch.disc(n * 0.5, n * 0.27, n * 0.22, ink)
    angles = (step * pi / 16 for step in range(17))
    sketch.polygon(_scaled([(0.5 + 0.43 * cos(a), 0.96 - 0.4 * sin(a)) for a in angles], n), ink)
    return sketch.cut_out(palette_of(theme))


@cached
def trend(theme: Theme, n: int, rising: bool, ground: Colour) -> Sprite:
    sketch = Sketch(n, n, ground)
    tip, base = (0.14, 0.86) if rising else (0.86, 0.14)
    corners = _scaled([(0.07, base), (0.5, tip), (0.93, base)], n)
    sketch.polygon(corners, FOREST if rising else MADDER)
    sketch.line([*corners, corners[0]], n * 0.08, theme.ink)
    return sketch.cut_out(palette_of(theme))


@cached
def peak(theme: Theme, n: int, ground: Colour) -> Sprite:
    """The best rating."""
    sketch = Sketch(n, n, ground)
    corners = star(n / 2, n * 0.54, n * 0.48, n * 0.23, 5)
    sketch.polygon(corners, GOLD)
    sketch.line([*corners, corners[0]], n * 0.055, darker(GOLD, 4))
    return sketch.cut_out(palette_of(theme))


@cached
def circle(theme: Theme, n: int, ink: Colour, ground: Colour) -> Sprite:
    """Scraps of cloth in a ring: the circle of patches."""
    sketch = Sketch(n, n, ground)
    dyes = (MADDER, GOLD, TEAL, ROSE, MOSS, RUST, DENIM, PLUM)
    for step, dye in enumerate(dyes):
        angle = 2 * pi * step / len(dyes)
        x = n * (0.5 + 0.37 * sin(angle))
        y = n * (0.5 - 0.37 * cos(angle))
        for reach, colour in ((n * 0.125, ink), (n * 0.095, dye)):
            sketch.box((x - reach, y - reach, x + reach, y + reach), colour, reach / 3)
    return sketch.cut_out(palette_of(theme))


@cached
def shuffle(theme: Theme, n: int, ink: Colour, ground: Colour) -> Sprite:
    """Two arrows that cross."""
    sketch = Sketch(round(n * 1.3), n, ground)
    for start, end in ((0.24, 0.76), (0.76, 0.24)):
        path = [(0.07, start), (0.3, start), (0.74, end), (1.0, end)]
        sketch.line(_scaled(path, n), n * 0.12, ink)
        sketch.polygon(_scaled([(0.98, end - 0.22), (1.29, end), (0.98, end + 0.22)], n), ink)
    return sketch.cut_out(palette_of(theme))
