"""One quilt: its binding, its coordinates, its patches, and an outline to single one out."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from engine.position import Player
from engine.shapes import shape_of
from engine.squares import COLUMNS, STRIDE
from engine.variants import Patch, Variant
from renderers.art.canvas import CENTRE, MARGIN, WIDTH, Canvas
from renderers.art.colours import CREAM, SEAM, SEAT_COLOURS, Theme
from renderers.art.outline import outline
from renderers.art.palette import palette_of
from renderers.art.patches import patch_sprite
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

HALF = 410  # the width of each of two quilts side by side, binding included
HALVES = (MARGIN, WIDTH - MARGIN - HALF)
_BINDING = 7


@dataclass(frozen=True)
class Quilt:
    """Where a quilt lies on a canvas. `left`, `top` and `span` include the binding."""

    variant: Variant
    left: int
    top: int
    span: int

    @cached_property
    def cell(self) -> int:
        return cell_size(self.variant.side, self.span)

    @cached_property
    def _inset(self) -> int:
        return (self.span - self.cell * self.variant.side) // 2

    def corner(self, squares: int) -> tuple[int, int]:
        """The top left pixel of the box around some squares."""
        row, column = divmod(squares.bit_length() - shape_of(squares).bit_length(), STRIDE)
        inset = self._inset
        return self.left + inset + column * self.cell, self.top + inset + row * self.cell

    def middle(self, square: int) -> tuple[int, int]:
        x, y = self.corner(square)
        return x + self.cell // 2, y + self.cell // 2

    def draw_empty(self, canvas: Canvas, seat: int) -> None:
        canvas.paste(_empty(canvas.theme, seat, self.variant.side, self.span), self.left, self.top)

    def draw_letters(self, canvas: Canvas, size: int) -> None:
        ruler = _ruler(canvas.theme, COLUMNS[: self.variant.side], size, self.cell, 0)
        canvas.paste(ruler, self.corner(1)[0], self.top - ruler.height - 2)

    def draw_numbers(self, canvas: Canvas, size: int, x: int) -> None:
        ruler = _ruler(canvas.theme, "123456789"[: self.variant.side], size, 0, self.cell)
        canvas.put(ruler, x, self.top + self.span // 2)

    def draw_patch(self, canvas: Canvas, patch: Patch, squares: int) -> None:
        canvas.paste(patch_sprite(patch, shape_of(squares), self.cell), *self.corner(squares))

    def draw_sewn(self, canvas: Canvas, player: Player, faded: bool = False) -> None:
        cell = self.cell
        faded_for = canvas.theme if faded else None
        for patch, squares in player.sewn:
            sprite = patch_sprite(self.variant.patch(patch), shape_of(squares), cell, faded_for)
            canvas.paste(sprite, *self.corner(squares))

    def draw_outline(self, canvas: Canvas, squares: int) -> None:
        """A light cord between dark edges, which shows on any cloth and to any eye."""
        left, top = self.corner(squares)
        legs = _legs(shape_of(squares), self.cell)
        cord = 2 if self.span <= HALF else 3
        for reach, colour in ((2 * cord + 1, SEAM), (cord, CREAM)):
            for x0, y0, x1, y1 in legs:
                box = (left + x0 - reach, top + y0 - reach, left + x1 + reach, top + y1 + reach)
                canvas.fill(box, colour)


def cell_size(side: int, span: int) -> int:
    """Even, so that a print repeats exactly twice in a square."""
    return (span - 2 * _BINDING) // side // 2 * 2


@lru_cache(maxsize=16)
def side_by_side(variant: Variant, top: int) -> tuple[Quilt, Quilt]:
    return Quilt(variant, HALVES[0], top, HALF), Quilt(variant, HALVES[1], top, HALF)


def draw_coordinates(canvas: Canvas, quilts: tuple[Quilt, Quilt]) -> None:
    """Letters over both quilts, and one column of numbers between them."""
    for quilt in quilts:
        quilt.draw_letters(canvas, 33)
    quilts[0].draw_numbers(canvas, 33, CENTRE)


@lru_cache(maxsize=1024)
def _legs(shape: int, cell: int) -> list[tuple[int, int, int, int]]:
    """Each straight piece of an outline, from its top left end."""
    return [
        (int(min(x0, x1)), int(min(y0, y1)), int(max(x0, x1)), int(max(y0, y1)))
        for (x0, y0), (x1, y1) in pairwise(outline(shape, cell))
    ]


@cached
def _ruler(theme: Theme, names: str, size: int, across: int, down: int) -> Sprite:
    width = across or size
    height = down or size + 8
    canvas = Canvas(theme, across * len(names) or width, down * len(names) or height, theme.ground)
    for step, name in enumerate(names):
        canvas.text(name, size, width // 2 + step * across, height // 2 + step * down, muted=True)
    return canvas.sprite()


@cached
def _empty(theme: Theme, seat: int, side: int, span: int) -> Sprite:
    cell = cell_size(side, span)
    near = (span - cell * side) // 2
    far = span - near
    sketch = Sketch(span, span, theme.ground, scale=2)
    sketch.box((0, 0, span, span), SEAT_COLOURS[seat], near + 3)
    sketch.hem((near / 2, near / 2, span - near / 2, span - near / 2), CREAM, cell / 4, 2)
    sketch.box((near, near, far, far), theme.batting)
    for line in range(near + cell, far, cell):
        for start in range(near, far, cell // 2):
            dash = (start + cell // 10, start + cell // 2 - cell // 10)
            sketch.box((line - 1, dash[0], line + 1, dash[1]), theme.thread)
            sketch.box((dash[0], line - 1, dash[1], line + 1), theme.thread)
    return sketch.opaque(palette_of(theme))
