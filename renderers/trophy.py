"""The champion's picture: a quilted cup beside their quilt, over their name."""

from collections.abc import Sequence
from math import cos, pi, sin

from engine.position import Position
from engine.variants import Variant
from locales import tr
from renderers.art import finery, icons
from renderers.art.canvas import CENTRE, LEFT, MARGIN, WIDTH, Canvas, panel
from renderers.art.colours import CREAM, GOLD, SEAM, WALNUT, Theme, darker, lighter, theme_named
from renderers.art.fabrics import cloth, fabric_of
from renderers.art.icons import sew_button
from renderers.art.lettering import fitted, label
from renderers.art.palette import palette_of
from renderers.art.sketch import Point, Sketch, star
from renderers.art.sprites import Sprite, cached
from renderers.entrants import name_sprite, shortened
from renderers.picture import Picture
from renderers.quilt import HALF, HALVES, Quilt

_SPAN = WIDTH - 2 * MARGIN
_BANNER = 150
_PLACE = 72
_MIDDLE = HALF / 2
_RIM = 34
_BOWL = 228
_STRIPS = 6
# The sizes of lettering to try, and the width that it may take.
_LARGE = 92, 76, 60, 48
_CHAMPIONS_ROOM = _SPAN - 260
_SMALL = 40, 34
_ROOM = HALF - 100


def trophy(
    title: str,
    names: Sequence[str],
    variant: Variant,
    game: tuple[Position, int] | None,
    theme: str,
    *,
    full_name: str | None = None,
) -> Picture:
    """`names` are of the champion and up to two more, and `game` has the champion's seat.

    They and the `title` are as `drawable` gives them. The alt text has the champion's
    `full_name`, which may be in any script.
    """
    colours = theme_named(theme)
    top = 210 if title else 130
    banner = top + HALF + 16
    canvas = Canvas.blank(colours, banner + _BANNER + (_PLACE + 12) * (len(names) > 1) + MARGIN + 4)
    canvas.paste(finery.bunting(colours, variant, _SPAN, False), MARGIN, 16)
    if title:
        heading = fitted(colours, title, (64, 52, 44, 36), _SPAN - 20, colours.ink, colours.ground)
        canvas.put(heading, CENTRE, 156)
    canvas.paste(_cup(colours, variant), HALVES[0] if game else CENTRE - HALF // 2, top)
    if game:
        position, seat = game
        quilt = Quilt(position.variant, HALVES[1], top, HALF)
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, position.players[seat])
    canvas.paste(panel(colours, _SPAN, _BANNER, GOLD, colours.ground, SEAM), MARGIN, banner)
    y = banner + _BANNER // 2
    for x in (MARGIN + 72, WIDTH - MARGIN - 72):
        canvas.put(icons.rosette(colours, 88, GOLD), x, y)
    champion = shortened(names[0], names, _LARGE[-1], _CHAMPIONS_ROOM)
    canvas.put(name_sprite(colours, champion, _LARGE, _CHAMPIONS_ROOM, SEAM, GOLD), CENTRE, y)
    lefts = HALVES if len(names) > 2 else [CENTRE - HALF // 2]
    for place, (name, left) in enumerate(zip(names[1:], lefts, strict=False), 2):
        short = shortened(name, names, _SMALL[-1], _ROOM)
        _draw_place(canvas, place, short, left, banner + _BANNER + 12 + _PLACE // 2)
    alt = tr("A quilted cup for {who}, the champion.", who=full_name or names[0])
    return Picture("champion.png", canvas.png(), alt)


def _draw_place(canvas: Canvas, place: int, name: str, left: int, y: int) -> None:
    theme = canvas.theme
    canvas.put(panel(theme, HALF, _PLACE, theme.card, theme.ground, theme.thread), left, y, LEFT)
    rank = label(theme, f"{place}.", 40, theme.muted, theme.card)
    canvas.row(
        [rank, 14, name_sprite(theme, name, _SMALL, _ROOM, theme.ink, theme.card)],
        left + HALF // 2,
        y,
    )


def _meridian(share: float) -> list[Point]:
    """Down the bowl, from its left edge (-1) to its right (1)."""
    angles = (step * pi / 40 for step in range(21))
    return [(_MIDDLE + share * 132 * cos(a) ** 0.8, _RIM + _BOWL * sin(a)) for a in angles]


@cached
def _cup(theme: Theme, variant: Variant) -> Sprite:
    sketch = Sketch(HALF, HALF, theme.ground, scale=2)
    edge = darker(GOLD, 3)
    for side in (-1, 1):
        for width, colour in ((26, edge), (16, GOLD)):
            sketch.ring(_MIDDLE + side * 134, 124, 53 + width / 2, width, colour)
    stem = [(-20, 240), (20, 240), (24, 300), (70, 340), (-70, 340), (-24, 300)]
    stem_at = [(_MIDDLE + x, float(y)) for x, y in stem]
    sketch.polygon(stem_at, GOLD)
    sketch.line([*stem_at, stem_at[0]], 5, edge)
    patches = list(variant.patches.values())
    for strip in range(_STRIPS):
        left, right = (_meridian(2 * each / _STRIPS - 1) for each in (strip, strip + 1))
        fabric = fabric_of(patches[strip * len(patches) // _STRIPS])
        face = cloth(fabric, 22 * sketch.scale, *sketch.image.size)
        sketch.image.paste(face, mask=sketch.stencil([*left, *right[::-1]]))
        sketch.line(left, 3, SEAM)
    sketch.line([*_meridian(-1), *_meridian(1)[::-1]], 7, edge)
    _draw_bar(sketch, 150, _RIM - 22, _RIM + 14, GOLD)
    _draw_bar(sketch, 40, 256, 280, lighter(GOLD, 2))
    _draw_bar(sketch, 116, 338, HALF - 4, WALNUT)
    sketch.disc(_MIDDLE, 136, 56, edge)
    sketch.disc(_MIDDLE, 136, 50, CREAM)
    sketch.polygon(star(_MIDDLE, 139, 43, 19, 5), GOLD)
    for step in (-1, 0, 1):
        sew_button(sketch, _MIDDLE + 58 * step, 372, 19)
    return sketch.opaque(palette_of(theme))


def _draw_bar(
    sketch: Sketch, reach: int, top: int, bottom: int, colour: tuple[int, int, int]
) -> None:
    sketch.box((_MIDDLE - reach, top, _MIDDLE + reach, bottom), darker(colour, 3), 14)
    sketch.box((_MIDDLE - reach + 5, top + 5, _MIDDLE + reach - 5, bottom - 5), colour, 10)
