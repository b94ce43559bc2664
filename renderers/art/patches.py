"""A patch as a sprite: cut from its fabric, padded, stitched, with its buttons sewn on."""

from functools import lru_cache

from PIL import Image

from engine.ghost import marked
from engine.shapes import size
from engine.squares import cells_of
from engine.variants import Patch
from renderers.art.colours import CREAM, SEAM, Theme, darker, lighter
from renderers.art.fabrics import cloth, fabric_of
from renderers.art.icons import sew_button
from renderers.art.outline import outline, rounded
from renderers.art.palette import CLOTH, fading
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

_SMALL = 42  # below this many pixels a square, fine detail turns to noise

# Turns come first, so that a patch shows its back only when it has to.
_SYMMETRIES = sorted(Image.Transpose, key=lambda symmetry: "ROTATE" not in symmetry.name)


def patch_sprite(patch: Patch, shape: int, cell: int, faded_for: Theme | None = None) -> Sprite:
    """One orientation of a patch. It covers nothing outside its own squares."""
    return (_oriented if shape == patch.shape else _kept)(patch, shape, cell, faded_for)


def _oriented(patch: Patch, shape: int, cell: int, faded_for: Theme | None) -> Sprite:
    sprite = _faded(faded_for, patch, cell) if faded_for else _sewn(patch, cell)
    symmetry = symmetry_between(patch.shape, shape)
    if symmetry is None:
        return sprite
    return Sprite(
        sprite.pixels.transpose(symmetry), sprite.mask and sprite.mask.transpose(symmetry)
    )


_kept = cached(_oriented)


@lru_cache(maxsize=512)
def symmetry_between(start: int, end: int) -> Image.Transpose | None:
    """The turn or flip that takes one shape to another, found by trying each on a tiny image."""
    if start == end:
        return None
    images = [Image.new("L", size(shape)) for shape in (start, end)]
    for image, shape in zip(images, (start, end), strict=True):
        for square in cells_of(shape):
            image.putpixel(square, 1)
    for symmetry in _SYMMETRIES:
        if images[0].transpose(symmetry) == images[1]:
            return symmetry
    raise ValueError("those squares are not the shape of the patch")


@cached
def _faded(theme: Theme, patch: Patch, cell: int) -> Sprite:
    sprite = _sewn(patch, cell)
    return Sprite(sprite.pixels.point(fading(theme)), sprite.mask)


@cached
def _sewn(patch: Patch, cell: int) -> Sprite:
    shape = patch.shape
    columns, rows = size(shape)
    width = columns * cell
    height = rows * cell
    fabric = fabric_of(patch)
    sketch = Sketch(width, height, darker(fabric.dye, 4), scale=3 if cell < 56 else 2)
    repeat = cell if cell < _SMALL else cell // 2
    face = cloth(fabric, repeat * sketch.scale, *sketch.image.size)
    shaded = Image.blend(face, Image.new("RGB", face.size, SEAM), 1 / 6)
    seam = max(1, round(cell / 32))
    corner = cell / 7
    edge = rounded(outline(shape, cell, seam), corner)
    sketch.image.paste(shaded, mask=sketch.stencil(edge))
    padded = rounded(outline(shape, cell, seam + round(cell / 22)), corner)
    sketch.image.paste(face, mask=sketch.stencil(padded))
    _quilt(sketch, shape, cell)
    if cell < _SMALL:
        # Piping in place of stitches keeps a dark patch clear of a dark ground.
        piping = rounded(outline(shape, cell, seam + 0.5), corner)
        sketch.line([*piping, piping[0]], 1, lighter(fabric.dye, 4))
    else:
        path = outline(shape, cell, round(cell / 7))
        sketch.stitches(path, cell / 4, cell / 11, darker(fabric.dye, 1))
        sketch.stitches(path, cell / 4, cell / 24, CREAM)
    radius = cell * (0.38 if cell < _SMALL else 0.33)
    # Where there is a choice, the square that takes a ghost's pin gets no button.
    squares = cells_of(shape & ~marked(shape) if patch.area > patch.income else shape)
    for number in range(patch.income):
        column, row = squares[(2 * number + 1) * len(squares) // (2 * patch.income)]
        sew_button(sketch, (column + 0.5) * cell, (row + 0.5) * cell, radius)
    cut = sketch.stencil(rounded(outline(shape, cell), corner)).reduce(sketch.scale)
    return Sprite(sketch.opaque(CLOTH).pixels, cut.convert("1", dither=Image.Dither.NONE))


def _quilt(sketch: Sketch, shape: int, cell: int) -> None:
    """Creases between the squares, so that they can be counted."""
    cells = cells_of(shape)
    crease = (*SEAM, 70)
    for column, row in cells:
        x = column * cell
        y = row * cell
        if (column - 1, row) in cells:
            sketch.box((x - 1, y, x + 1, y + cell), crease)
        if (column, row - 1) in cells:
            sketch.box((x, y - 1, x + cell, y + 1), crease)
