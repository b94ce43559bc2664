"""The 256 colours of a theme. Pictures are put together from indices into them, never from RGB.

Every palette starts with the same cloth colours, so one sprite of a patch serves all themes.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist
from threading import Lock

from PIL import Image

from renderers.art.colours import (
    ALERT,
    CREAM,
    DYES,
    SEAM,
    SEAT_COLOURS,
    THEMES,
    Colour,
    Theme,
    darker,
    lighter,
    mix,
)

UNCHANGED = 255  # kept free for the transparent pixels of an animation
_EDGE_STEPS = 6  # more shades on the edge of a letter cost bytes, and can't be seen


class Palette:
    def __init__(self, colours: Sequence[Colour]) -> None:
        self.colours = tuple(colours[:UNCHANGED])
        self.data = b"".join(map(bytes, self.colours))
        self._sample = Image.new("P", (1, 1))
        self._sample.putpalette(self.data)
        self._lock = Lock()

    def indexed(self, image: Image.Image) -> Image.Image:
        """An RGB image as indices. They are held in mode L, where Pillow leaves them alone."""
        with self._lock:  # Pillow fills a lookup table inside the sample, without the GIL.
            nearest = image.quantize(palette=self._sample, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, nearest.tobytes())

    def indices(self, colours: Sequence[Colour]) -> bytes:
        row = Image.frombytes("RGB", (len(colours), 1), b"".join(map(bytes, colours)))
        return self.indexed(row).tobytes()


def _ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    return [mix(start, end, step / steps) for step in range(1, steps)]


def _extended(colours: Sequence[Colour], more: Iterable[Colour]) -> list[Colour]:
    """Pillow matches colours to within 4 a channel, so near twins would be taken for each other."""
    kept = list(colours)
    for colour in more:
        if all(dist(colour, other) > 7 for other in kept):
            kept.append(colour)
    return kept


CLOTH = Palette(
    _extended(
        [SEAM, CREAM, *DYES],
        [
            *(lighter(dye, steps) for dye in DYES for steps in range(1, 8)),
            *(darker(dye, steps) for dye in DYES for steps in range(1, 5)),
            *_ramp(SEAM, CREAM, 8),
        ],
    )
)


@lru_cache(maxsize=len(THEMES))
def palette_of(theme: Theme) -> Palette:
    flat = [theme.ground, theme.card, theme.batting, theme.thread, theme.ink, theme.muted]
    flat += [theme.felt, theme.ribbon, *SEAT_COLOURS, ALERT]
    edges = [*_ramp(ALERT, CREAM, 5), *_ramp(ALERT, theme.card, 4)]
    for ground in (theme.ground, theme.card):
        edges += _ramp(ground, theme.ink, _EDGE_STEPS) + _ramp(ground, theme.muted, _EDGE_STEPS)
        edges += _ramp(ground, theme.thread, 4) + _ramp(ground, SEAM, 3)
    for seat in SEAT_COLOURS:
        edges += _ramp(seat, SEAM, _EDGE_STEPS) + _ramp(seat, theme.card, 4)
        edges += _ramp(seat, theme.ground, 3) + _ramp(seat, CREAM, 4)
    own = [colour for colour in dict.fromkeys(flat) if colour not in CLOTH.colours]
    return Palette(_extended([*CLOTH.colours, *own], edges))


@lru_cache(maxsize=256)
def index_of(theme: Theme, colour: Colour) -> int:
    return palette_of(theme).indices([colour])[0]


@lru_cache(maxsize=128)
def blend(theme: Theme, ink: Colour, ground: Colour) -> bytes:
    """For each coverage from 0 to 255, the index of that much ink on the ground."""
    shades = palette_of(theme).indices([ground, *_ramp(ground, ink, _EDGE_STEPS), ink])
    return bytes(shades[round(coverage * _EDGE_STEPS / 255)] for coverage in range(256))


@lru_cache(maxsize=len(THEMES))
def fading(theme: Theme) -> bytes:
    """For each index, that of the same cloth washed out."""
    washed = CLOTH.indices([mix(colour, theme.faded, theme.fade) for colour in CLOTH.colours])
    return washed + bytes(range(len(washed), 256))
