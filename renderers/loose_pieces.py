"""Patches and signs, each as a file of its own, for a page that lays them out itself."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from io import BytesIO

from PIL import Image

from engine.variants import Patch
from renderers.art import colours, icons
from renderers.art.colours import SEAM, Colour, Theme, mix, theme_named
from renderers.art.palette import CLOTH, Palette, palette_of
from renderers.art.patches import patch_sprite, symmetry_between
from renderers.art.sprites import Sprite

_CELL = 112  # pixels, for a square of a phone's quilt at three to the point
_SIGN = 96
_SIGNS: dict[str, Callable[..., Sprite]] = {
    "button": icons.button,
    "income": icons.income,
    "hourglass": icons.hourglass,
    "empty": icons.empty,
    "flag": icons.flag,
    "rosette": icons.rosette,
    "seat0": partial(icons.token, seat=0),
    "seat1": partial(icons.token, seat=1),
}
SIGNS = tuple(_SIGNS)
_MATRICES = {
    None: (1, 0, 0, 1),
    Image.Transpose.FLIP_LEFT_RIGHT: (-1, 0, 0, 1),
    Image.Transpose.FLIP_TOP_BOTTOM: (1, 0, 0, -1),
    Image.Transpose.ROTATE_90: (0, -1, 1, 0),
    Image.Transpose.ROTATE_180: (-1, 0, 0, -1),
    Image.Transpose.ROTATE_270: (0, 1, -1, 0),
    Image.Transpose.TRANSPOSE: (0, 1, 1, 0),
    Image.Transpose.TRANSVERSE: (0, -1, -1, 0),
}


def patch_file(patch: Patch) -> bytes:
    """Return a patch in its first orientation, as WebP."""
    return _webp(patch_sprite(patch, patch.shape, _CELL), CLOTH)


def matrix(patch: Patch, shape: int) -> tuple[int, int, int, int]:
    """Return the CSS matrix that lays a patch's file in an orientation, as the pictures do."""
    return _MATRICES[symmetry_between(patch.shape, shape)]


def sign_file(name: str, theme: str) -> bytes:
    """Return one of `SIGNS`, as WebP."""
    chosen = theme_named(theme)
    sprite = _SIGNS[name](chosen, n=_SIGN, ground=mix(chosen.card, SEAM, 0.5))
    return _webp(sprite, palette_of(chosen))


def named_colours(theme: str) -> dict[str, Colour]:
    chosen: Theme = theme_named(theme)
    own = {name: value for name, value in asdict(chosen).items() if isinstance(value, tuple)}
    seats = {f"seat{seat}": colour for seat, colour in enumerate(colours.SEAT_COLOURS)}
    dyes = ("SEAM", "CREAM", "FOREST", "GOLD", "ALERT")
    return own | seats | {name.lower(): getattr(colours, name) for name in dyes}


def _webp(sprite: Sprite, palette: Palette) -> bytes:
    image = sprite.pixels.copy()
    image.putpalette(palette.data)
    image = image.convert("RGBA")
    if sprite.mask:
        image.putalpha(sprite.mask)
    file = BytesIO()
    image.save(file, "WEBP", lossless=True)
    return file.getvalue()
