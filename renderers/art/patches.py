"""A patch as a sprite: cut from its fabric, padded, stitched, with its buttons sewn on."""

from PIL import Image

from engine.shapes import size
from engine.squares import Cell, cells_of, mask_of
from engine.variants import Patch
from renderers.art.colours import CREAM, SEAM, darker
from renderers.art.fabrics import cloth, fabric_of
from renderers.art.icons import sew_button
from renderers.art.outline import outline, rounded
from renderers.art.palette import CLOTH
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

_SMALL = 30  # below this many pixels a square, fine detail turns to noise


@cached
def patch_sprite(patch: Patch, shape: int, cell: int) -> Sprite:
    """One orientation of a patch. It covers nothing outside its own squares."""
    columns, rows = size(shape)
    width, height = columns * cell, rows * cell
    fabric = fabric_of(patch)
    sketch = Sketch(width, height, darker(fabric.dye, 4))
    repeat = cell if cell < _SMALL else cell // 2
    face = cloth(fabric, repeat * sketch.scale, *sketch.image.size)
    shaded = Image.blend(face, Image.new("RGB", face.size, SEAM), 1 / 6)
    seam, corner = max(1, round(cell / 32)), cell / 7
    edge = rounded(outline(shape, cell, seam), corner)
    sketch.image.paste(shaded, mask=sketch.stencil(edge))
    lift = round(cell / 22)
    padded = rounded(outline(shape, cell, seam + lift), corner)
    sketch.image.paste(face, mask=sketch.stencil([(x - lift, y - lift) for x, y in padded]))
    _quilt(sketch, shape, cell)
    if cell >= _SMALL:
        path = outline(shape, cell, round(cell / 7))
        sketch.stitches(path, cell / 4, cell / 11, darker(fabric.dye, 1))
        sketch.stitches(path, cell / 4, cell / 24, CREAM)
    radius = cell * (0.4 if cell < _SMALL else 0.33)
    for column, row in button_squares(patch, shape):
        sew_button(sketch, (column + 0.5) * cell, (row + 0.5) * cell, radius)
    cut = sketch.stencil(rounded(outline(shape, cell), corner)).reduce(sketch.scale)
    return Sprite(sketch.opaque(CLOTH).pixels, cut.convert("1", dither=Image.Dither.NONE))


def _quilt(sketch: Sketch, shape: int, cell: int) -> None:
    """Creases between the squares, so that they can be counted."""
    cells = cells_of(shape)
    crease = (*SEAM, 70)
    for column, row in cells:
        x, y = column * cell, row * cell
        if (column - 1, row) in cells:
            sketch.box((x - 1, y, x + 1, y + cell), crease)
        if (column, row - 1) in cells:
            sketch.box((x, y - 1, x + cell, y + 1), crease)


def button_squares(patch: Patch, shape: int) -> list[Cell]:
    """Where the buttons are in one orientation. They turn and flip with the patch."""
    cells = cells_of(patch.shape)
    for attempt in range(8):
        if mask_of(cells) == shape:
            break
        bottom = max(row for _, row in cells)
        cells = [(y, x) if attempt == 3 else (bottom - y, x) for x, y in cells]
    return [cells[(2 * n + 1) * len(cells) // (2 * patch.income)] for n in range(patch.income)]
