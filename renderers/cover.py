"""The picture that greets a newcomer: a quilt under way, and the patches that would finish it."""

from engine import squares, variants
from engine.shapes import shape_of
from locales import tr
from renderers.art import finery, icons
from renderers.art.canvas import MARGIN, WIDTH, Canvas
from renderers.art.colours import theme_named
from renderers.art.patches import patch_sprite
from renderers.picture import Picture
from renderers.quilt import HALF, Quilt

_VARIANT = variants.load("classic", 1)
_SEWN = {
    1: "a5 b5",
    4: "i1 h2 i2",
    5: "a2 a3 b3 a4",
    6: "a1 b1 b2 c2",
    7: "e1 f1 g1 h1",
    14: "c1 d1 d2 e2 f2",
    15: "g8 f9 g9 h9 i9",
    16: "c3 b4 c4 d4 c5",
    22: "d5 a6 b6 c6 d6 a7",
    25: "b7 a8 b8 c8 a9 c9",
    26: "c7 d7 e7 d8 e8 f8",
    31: "g2 e3 f3 g3 h3 i3 g4",
    10: "h7 i7 h8 i8",
}
_LEATHER = "d3", "f4", "b9", "d9", "e9"
# Each with the squares that wait for it, and the middle of where it lies on the table.
_LOOSE = {
    2: ("h4 i4 i5", 800, 325),
    27: ("e4 e5 f5 g5 h5 e6", 570, 350),
    30: ("f6 g6 h6 i6 f7 g7", 745, 478),
}
_BUTTONS = (505, 494, 60), (571, 508, 48), (660, 286, 44)  # the middle of each, and its size
_TOP = 130
_HEIGHT = 576  # Discord's apps are reported to collapse a picture wider than 11 to 7 as it loads


def cover(theme: str) -> Picture:
    colours = theme_named(theme)
    canvas = Canvas.blank(colours, _HEIGHT)
    canvas.paste(finery.bunting(colours, _VARIANT, WIDTH - 2 * MARGIN, False), MARGIN, 16)
    quilt = Quilt(_VARIANT, MARGIN + 10, _TOP, HALF)
    quilt.draw_empty(canvas, 0)
    for patch, covered in _SEWN.items():
        quilt.draw_patch(canvas, _VARIANT.patch(patch), squares.parse(covered))
    for square in _LEATHER:
        quilt.draw_patch(canvas, variants.LEATHER, squares.parse(square))
    canvas.text("Patchwork", 80, 660, 192)
    for patch, (covered, x, y) in _LOOSE.items():
        shape = shape_of(squares.parse(covered))
        canvas.put(patch_sprite(_VARIANT.patch(patch), shape, quilt.cell), x, y)
    for x, y, size in _BUTTONS:
        canvas.put(icons.button(colours, size, colours.ground), x, y)
    alt = tr("Patchwork: a colourful quilt, and beside it the three patches that fit its gap.")
    return Picture("patchwork.png", canvas.png(), alt)
