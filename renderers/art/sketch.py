"""Smooth drawing: shapes are drawn enlarged in RGB, then reduced and matched to a palette."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, floor, pi, sin

from PIL import Image, ImageChops, ImageDraw

from renderers.art.colours import Colour
from renderers.art.palette import Palette
from renderers.art.sprites import Sprite

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Paint = Colour | tuple[int, int, int, int]

_ANY = [0] + [255] * 255


class Sketch:
    """All measures are in pixels of the finished sprite."""

    def __init__(self, width: int, height: int, ground: Colour, scale: int = 3) -> None:
        self.ground = ground
        self.scale = scale
        self.image = Image.new("RGB", (width * scale, height * scale), ground)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def box(self, box: Box, paint: Paint, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._corners(box), round(radius * self.scale), paint)

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self._draw.ellipse(self._corners((x - radius, y - radius, x + radius, y + radius)), paint)

    def ring(self, x: float, y: float, radius: float, width: float, paint: Paint) -> None:
        corners = self._corners((x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse(corners, outline=paint, width=max(1, round(width * self.scale)))

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        self._draw.polygon(self._points(points), paint)

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """With round ends and joints."""
        self._draw.line(self._points(points), paint, max(1, round(width * self.scale)))
        for x, y in points:
            self.disc(x, y, width / 2, paint)

    def stitch(self, x: float, y: float, step: Point, width: float, paint: Paint) -> None:
        """One stitch of a row that advances by `step`, a little askew, as if sewn by hand."""
        dx = 0.22 * step[0] + 0.025 * step[1]
        dy = 0.22 * step[1] - 0.025 * step[0]
        self.line([(x - dx, y - dy), (x + dx, y + dy)], width, paint)

    def stitches(self, path: Sequence[Point], pitch: float, width: float, paint: Paint) -> None:
        """A running stitch along level and upright legs.

        Stitches lie on multiples of the pitch, in step with the print, so that rows of pixels
        repeat and compress well.
        """

        def places(start: float, end: float) -> list[float]:
            low, high = sorted((start / pitch, end / pitch))
            return [number * pitch for number in range(ceil(low + 0.3), floor(high - 0.3) + 1)]

        for (x0, y0), (x1, y1) in pairwise(path):
            for x in places(x0, x1):
                self.stitch(x, y0, (pitch, 0), width, paint)
            for y in places(y0, y1):
                self.stitch(x0, y, (0, pitch), width, paint)

    def hem(self, box: Box, paint: Paint, pitch: float = 16, width: float = 2.4) -> None:
        """Stitches around a box."""
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self.stitches(corners, pitch, width, paint)

    def stencil(self, points: Sequence[Point]) -> Image.Image:
        """An enlarged mask of a polygon."""
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).polygon(self._points(points), 255)
        return mask

    def opaque(self, palette: Palette) -> Sprite:
        return Sprite(palette.indexed(self.image.reduce(self.scale)))

    def cut_out(self, palette: Palette) -> Sprite:
        """Only what was drawn. Its edges blend into the ground, so paste it on that colour."""
        image = self.image.reduce(self.scale)
        drawn = ImageChops.difference(image, Image.new("RGB", image.size, self.ground))
        return Sprite(palette.indexed(image), drawn.convert("L").point(_ANY, "1"))

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self.scale) for edge in box)
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _points(self, points: Sequence[Point]) -> list[Point]:
        return [(round(x * self.scale - 0.5), round(y * self.scale - 0.5)) for x, y in points]


def star(x: float, y: float, outer: float, inner: float, tips: int) -> list[Point]:
    """The corners of a star with one tip upwards."""
    angles = (step * pi / tips for step in range(2 * tips))
    radii = (outer, inner) * tips
    return [(x + r * sin(a), y - r * cos(a)) for a, r in zip(angles, radii, strict=True)]
