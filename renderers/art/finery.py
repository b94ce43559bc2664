"""What dresses up a result: the bunting, and the winner's banner."""

from math import cos, pi, sin

from engine.variants import Variant
from renderers.art.colours import CREAM, SEAT_COLOURS, Theme, darker, mix
from renderers.art.fabrics import cloth, fabric_of
from renderers.art.palette import palette_of
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

_FLAGS = 13
_RAYS = 16


@cached
def bunting(theme: Theme, variant: Variant, width: int, plain: bool) -> Sprite:
    """Flags cut from the game's own fabrics, or left `plain`, on a sagging string."""
    sketch = Sketch(width, 96, theme.ground, scale=2)

    def string(x: float) -> tuple[float, float]:
        return x, 4 + 22 * (1 - (2 * x / width - 1) ** 2)

    patches = list(variant.patches.values())
    pitch = width / _FLAGS
    for flag in range(_FLAGS):
        fabric = fabric_of(patches[flag * len(patches) // _FLAGS])
        x0, y0 = string(flag * pitch + 3)
        x1, y1 = string((flag + 1) * pitch - 3)
        corners = [(x0, y0), (x1, y1), ((x0 + x1) / 2 - (y1 - y0), (y0 + y1) / 2 + 64)]
        if plain:
            sketch.polygon(corners, theme.card)
        else:
            face = cloth(fabric, 20 * sketch.scale, *sketch.image.size)
            sketch.image.paste(face, mask=sketch.stencil(corners))
        sketch.line([*corners, corners[0]], 2, theme.thread if plain else darker(fabric.dye, 3))
    sketch.line([string(x) for x in range(0, width + 1, 20)], 4, theme.muted)
    return sketch.opaque(palette_of(theme))


@cached
def banner(theme: Theme, seat: int, width: int, height: int, sun: int) -> Sprite:
    """Cloth of a seat's colour, pieced in rays that spread from `sun` pixels along it."""
    colour = SEAT_COLOURS[seat]
    rays = Sketch(width, height, colour, scale=2)
    for ray in range(_RAYS):
        angles = ((2 * ray + side) * pi / _RAYS for side in (-0.5, 0.5))
        ends = [(sun + 2 * width * cos(a), height / 2 + 2 * width * sin(a)) for a in angles]
        rays.polygon([(sun, height / 2), *ends], mix(colour, CREAM, 0.25))
    cut = Sketch(width, height, (0, 0, 0), scale=2)
    cut.box((0, 0, width, height), (255, 255, 255), 14)
    sketch = Sketch(width, height, theme.ground, scale=2)
    sketch.image.paste(rays.image, mask=cut.image.convert("L"))
    sketch.hem((7, 7, width - 7, height - 7), CREAM)
    return sketch.opaque(palette_of(theme))
