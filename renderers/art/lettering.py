"""Words and figures as sprites."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from renderers.art.colours import Colour, Theme
from renderers.art.palette import blend
from renderers.art.sprites import Sprite, cached

_FONT = files("fontpkg_atkinson_hyperlegible") / "files/AtkinsonHyperlegible-Bold.ttf"
_INKED = [0] * 22 + [255] * 234


@lru_cache(maxsize=24)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same.
    basic = ImageFont.Layout.BASIC
    return ImageFont.truetype(BytesIO(_FONT.read_bytes()), size, layout_engine=basic)


def inked(theme: Theme, coverage: Image.Image, ink: Colour, ground: Colour) -> Sprite:
    """A smooth mask as a sprite in one colour."""
    return Sprite(coverage.point(blend(theme, ink, ground)), coverage.point(_INKED, "1"))


@cached
def label(theme: Theme, text: str, size: int, ink: Colour, ground: Colour) -> Sprite:
    """One line, with the middle of its capitals at the middle of the sprite."""
    return inked(theme, _coverage(text, size), ink, ground)


@cached
def written(theme: Theme, text: str, size: int, muted: bool = False) -> Sprite:
    """A label for the bare tablecloth, where it needs no mask."""
    ink = theme.muted if muted else theme.ink
    return Sprite(_coverage(text, size).point(blend(theme, ink, theme.ground)))


def _coverage(text: str, size: int) -> Image.Image:
    font = _font(size)
    coverage = Image.new("L", (round(font.getlength(text)) + 2, 2 * round(size * 0.6)))
    baseline = coverage.height // 2 + round(size / 3)
    ImageDraw.Draw(coverage).text((1, baseline), text, 255, font, "ls")
    return coverage


def figure(number: int, plus: bool = False) -> str:
    """With a real minus sign."""
    return f"{number:{'+' if plus else ''}d}".replace("-", "−")
