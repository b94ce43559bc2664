"""Words and figures as sprites."""

import unicodedata
from bisect import bisect
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from renderers.art.colours import Colour, Theme
from renderers.art.palette import blend
from renderers.art.sprites import Sprite, cached

FONTS = files("fontpkg_atkinson_hyperlegible") / "files"
_FONT = FONTS / "AtkinsonHyperlegible-Bold.ttf"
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


def drawable(*spellings: str) -> str:
    """The first that the font can mostly draw, without what it can't; empty if there is none."""
    for spelling in spellings:
        text = unicodedata.normalize("NFKC", spelling)
        kept = "".join(each if _has_glyph(each) else _without_accent(each) for each in text)
        if 0 < sum(map(str.isalnum, kept)) >= 0.8 * sum(map(str.isalnum, text)):
            return " ".join(kept.split())
    return ""


def _without_accent(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if _has_glyph(base) else ""


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    return _coverage(character, 32).tobytes() != _coverage("\uffff", 32).tobytes()


def fitted(
    theme: Theme, text: str, sizes: tuple[int, ...], width: int, ink: Colour, ground: Colour
) -> Sprite:
    """A `drawable` name, in the first size that fits or else cut short. No cache keeps it."""
    size = next((each for each in sizes if length(text, each) <= width), sizes[-1])
    return inked(theme, _coverage(cut(text, size, width), size), ink, ground)


def length(text: str, size: int) -> float:
    return _font(size).getlength(text)


def cut(text: str, size: int, width: float) -> str:
    """Return as much of a text as fits the width, with an ellipsis for what does not."""

    def first(count: int) -> str:
        return text[:count].rstrip() + "…"

    if length(text, size) <= width:
        return text
    return first(bisect(range(1, len(text)), width, key=lambda count: length(first(count), size)))


def figure(number: int, plus: bool = False) -> str:
    """With a real minus sign."""
    return f"{number:{'+' if plus else ''}d}".replace("-", "−")
