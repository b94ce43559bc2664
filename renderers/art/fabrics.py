"""Which fabric each patch is cut from."""

from typing import NamedTuple

from PIL import Image

from engine.variants import Patch
from renderers.art import prints
from renderers.art.colours import (
    CORAL,
    DENIM,
    FOREST,
    GOLD,
    LILAC,
    MADDER,
    MOSS,
    NAVY,
    PLUM,
    ROSE,
    RUST,
    SKY,
    TEAL,
    WALNUT,
    Colour,
    darker,
    lighter,
)
from renderers.art.sketch import Sketch


class Fabric(NamedTuple):
    dye: Colour
    pattern: prints.Print
    main: Colour
    accent: Colour


def _toned(dye: Colour, pattern: prints.Print, main: int, accent: int | Colour) -> Fabric:
    """Tones are steps from the dye, lighter above 0 and darker below."""

    def tone(steps: int) -> Colour:
        return lighter(dye, steps) if steps > 0 else darker(dye, -steps)

    return Fabric(dye, pattern, tone(main), tone(accent) if isinstance(accent, int) else accent)


_HIDE = _toned(WALNUT, prints.plain, 0, 0)

# By patch id. The first 15 hold nothing bluish, because Express keeps blue for its late patches.
_BOLTS = (
    _toned(MADDER, prints.dots, 5, 5),
    _toned(MOSS, prints.gingham, 3, -1),
    _toned(GOLD, prints.bias, 4, RUST),
    _toned(PLUM, prints.stars, 4, GOLD),
    _toned(CORAL, prints.waves, 4, MADDER),
    _toned(FOREST, prints.leaves, 4, MOSS),
    _toned(ROSE, prints.daisies, 6, MADDER),
    _toned(RUST, prints.chevrons, 3, GOLD),
    _toned(MADDER, prints.tartan, -1, GOLD),
    _toned(GOLD, prints.gingham, 4, -1),
    _toned(PLUM, prints.harlequin, 2, ROSE),
    _toned(MOSS, prints.daisies, 6, GOLD),
    _toned(ROSE, prints.ticking, 4, PLUM),
    _toned(FOREST, prints.tartan, -1, 4),
    _toned(CORAL, prints.hearts, 6, MADDER),
    _toned(TEAL, prints.dots, 5, 3),
    _toned(NAVY, prints.stars, 5, GOLD),
    _toned(LILAC, prints.geese, 3, -1),
    _toned(DENIM, prints.gingham, 3, -1),
    _toned(MADDER, prints.daisies, 4, GOLD),
    _toned(TEAL, prints.waves, 4, -1),
    _toned(GOLD, prints.leaves, -2, RUST),
    _toned(SKY, prints.ticking, 5, DENIM),
    _toned(RUST, prints.crosses, 5, 3),
    _toned(LILAC, prints.dots, 6, PLUM),
    _toned(FOREST, prints.lattice, 2, GOLD),
    _toned(NAVY, prints.bias, 2, CORAL),
    _toned(CORAL, prints.harlequin, 3, MADDER),
    _toned(TEAL, prints.chevrons, 3, -1),
    _toned(PLUM, prints.hearts, 3, 5),
    _toned(MOSS, prints.bias, 4, FOREST),
    _toned(ROSE, prints.lattice, 5, PLUM),
    _toned(SKY, prints.daisies, 7, NAVY),
)

_BLUES = (
    _toned(DENIM, prints.dots, 6, 6),
    _toned(SKY, prints.ticking, 5, DENIM),
    _toned(NAVY, prints.stars, 5, SKY),
    _toned(DENIM, prints.gingham, 3, -1),
    _toned(SKY, prints.daisies, 7, NAVY),
    _toned(NAVY, prints.waves, 3, DENIM),
    _toned(DENIM, prints.crosses, 6, SKY),
    _toned(NAVY, prints.harlequin, 2, SKY),
)


def fabric_of(patch: Patch) -> Fabric:
    if not patch.id:
        return _HIDE
    bolts = _BLUES if patch.blue else _BOLTS
    return bolts[(patch.id - 1) % len(bolts)]


def cloth(fabric: Fabric, repeat: int, width: int, height: int) -> Image.Image:
    """A length of fabric in RGB. Its print repeats in whole pixels, which compresses well."""
    sketch = Sketch(repeat, repeat, fabric.dye, scale=2)
    fabric.pattern(sketch, repeat, fabric.main, fabric.accent)
    tile = sketch.image.reduce(2)
    strip = Image.new("RGB", (width, repeat))
    length = Image.new("RGB", (width, height))
    for x in range(0, width, repeat):
        strip.paste(tile, (x, 0))
    for y in range(0, height, repeat):
        length.paste(strip, (0, y))
    return length
