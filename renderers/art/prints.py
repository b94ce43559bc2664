"""The patterns printed on cloth. Each draws one square repeat of side `n` in two colours."""

from collections.abc import Callable
from math import cos, sin, tau

from renderers.art.colours import Colour
from renderers.art.sketch import Point, Sketch, star

Print = Callable[[Sketch, float, Colour, Colour], None]


def _half_drop(n: float) -> list[Point]:
    return [(n / 4, n / 4), (3 * n / 4, 3 * n / 4)]


def _corners_and_middle(n: float) -> list[Point]:
    return [(0, 0), (n, 0), (0, n), (n, n), (n / 2, n / 2)]


def plain(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.box((0, 0, n, n), main)


def dots(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for (x, y), colour in zip(_half_drop(n), (main, accent), strict=True):
        sketch.disc(x, y, n * 0.13, colour)


def gingham(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.box((0, 0, n / 2, n / 2), main)
    sketch.box((n / 2, n / 2, n, n), accent)


def ticking(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.box((n * 0.09, 0, n * 0.41, n), main)
    sketch.box((n * 0.68, 0, n * 0.82, n), accent)


def bias(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for step in range(5):
        reach = step * n / 2
        colour, width = (accent, n * 0.08) if step % 2 else (main, n * 0.22)
        sketch.line([(reach + n, -n), (-n, reach + n)], width, colour)


def chevrons(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for row, colour in enumerate((accent, main, accent, main)):
        y = (row - 1) * n / 2
        sketch.line([(0, y), (n / 2, y + n * 0.4), (n, y)], n * 0.14, colour)


def daisies(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for petal in range(5):
        angle = petal * tau / 5
        sketch.disc(n * (0.5 + 0.19 * sin(angle)), n * (0.5 - 0.19 * cos(angle)), n * 0.12, main)
    for x, y in _corners_and_middle(n):
        sketch.disc(x, y, n * 0.09, accent)


def tartan(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.box((0, 0, n * 0.45, n), main)
    sketch.box((0, 0, n, n * 0.45), main)
    sketch.box((n * 0.68, 0, n * 0.77, n), accent)
    sketch.box((0, n * 0.68, n, n * 0.77), accent)


def harlequin(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.polygon([(n / 2, 0), (n, n / 2), (n / 2, n), (0, n / 2)], main)
    sketch.polygon(star(n / 2, n / 2, n * 0.16, n * 0.16, 2), accent)


def crosses(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    arm = n * 0.12
    for (x, y), colour in zip(_half_drop(n), (main, accent), strict=True):
        sketch.line([(x - arm, y - arm), (x + arm, y + arm)], n * 0.09, colour)
        sketch.line([(x - arm, y + arm), (x + arm, y - arm)], n * 0.09, colour)


def waves(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for y, colour in ((n / 4, main), (3 * n / 4, accent)):
        crest = [(n * step / 12, y + n * 0.11 * sin(tau * step / 12)) for step in range(-1, 14)]
        sketch.line(crest, n * 0.12, colour)


def hearts(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for x, y in _corners_and_middle(n)[:4]:
        sketch.disc(x, y, n * 0.08, accent)
    sketch.disc(n * 0.38, n * 0.41, n * 0.14, main)
    sketch.disc(n * 0.62, n * 0.41, n * 0.14, main)
    sketch.polygon([(n * 0.26, n * 0.49), (n * 0.74, n * 0.49), (n / 2, n * 0.76)], main)


def stars(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    for x, y in _corners_and_middle(n)[:4]:
        sketch.disc(x, y, n * 0.07, accent)
    sketch.polygon(star(n / 2, n * 0.52, n * 0.3, n * 0.13, 5), main)


def geese(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.polygon([(0, n / 2), (n / 2, 0), (n, n / 2)], main)
    sketch.polygon([(0, n), (n / 2, n / 2), (n, n)], accent)


def leaves(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    edge = [(step / 6 - 1, 0.45 * (1 - (step / 6 - 1) ** 2)) for step in range(13)]
    leaf = edge + [(-along, -across) for along, across in edge]
    for (x, y), colour, lean in zip(_half_drop(n), (main, accent), (1, -1), strict=True):
        turned = [(x + lean * (a + b) * n * 0.21, y + (b - a) * n * 0.21) for a, b in leaf]
        sketch.polygon(turned, colour)


def lattice(sketch: Sketch, n: float, main: Colour, accent: Colour) -> None:
    sketch.line([(0, 0), (n, n)], n * 0.09, main)
    sketch.line([(0, n), (n, 0)], n * 0.09, main)
    for x, y in _corners_and_middle(n):
        sketch.disc(x, y, n * 0.1, accent)
