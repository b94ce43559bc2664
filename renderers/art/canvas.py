"""The sheet of palette indices that a picture is pasted together on."""

from collections.abc import Sequence
from typing import cast

from PIL import Image

from renderers.art.colours import Colour, Theme
from renderers.art.lettering import label, written
from renderers.art.palette import index_of, palette_of
from renderers.art.png import UNFILTERED, encode
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

WIDTH = 900  # three device pixels to each of the 300 points that a phone shows
MARGIN = 20
CENTRE = WIDTH // 2
LEFT = 0
MIDDLE = 1
RIGHT = 2

_HEM = 14
_STITCH = 20


class Canvas:
    """The pixels lie in memory as the rows of a PNG file, so encoding copies nothing.

    Pasting goes straight to Pillow's core image: a table takes a hundred pastes, and the checks
    in `Image.paste` cost more than the copying.
    """

    def __init__(self, theme: Theme, width: int, height: int, colour: Colour) -> None:
        self.theme = theme
        row = bytearray([UNFILTERED]) + bytes([index_of(theme, colour)]) * width
        # Pillow wants a whole last row after the first byte, hence one row to spare.
        memory = memoryview(row * (height + 1))
        self._rows = memory[: len(row) * height]
        pixels = cast(bytearray, memory[1:])  # any buffer will do, whatever the annotation says
        self.image = Image.frombuffer("L", (width, height), pixels, "raw", "L", len(row), 1)
        self.image.readonly = False
        self._paste = self.image.im.paste

    @classmethod
    def over(cls, theme: Theme, base: Sprite) -> "Canvas":
        canvas = cls(theme, base.width, base.height, theme.ground)
        canvas.paste(Sprite(base.pixels), 0, 0)
        return canvas

    @classmethod
    def blank(cls, theme: Theme, height: int) -> "Canvas":
        """A hemmed cloth of the full width."""
        canvas = cls(theme, WIDTH, height, theme.ground)
        across = _hem(theme, WIDTH, _HEM)
        down = _hem(theme, _HEM, height)
        for sprite, left, top in (
            (down, 0, 0),
            (down, WIDTH - _HEM, 0),
            (across, 0, 0),
            (across, 0, height - _HEM),
        ):
            canvas.paste(sprite, left, top)
        return canvas

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        pixels, masks = sprite.cores
        self._paste(pixels, (left, top, left + sprite.width, top + sprite.height), *masks)

    def put(self, sprite: Sprite, x: int, y: int, align: int = MIDDLE) -> None:
        """Paste with the sprite's middle at height `y`."""
        self.paste(sprite, x - sprite.width * align // 2, y - sprite.height // 2)

    def row(self, items: Sequence[Sprite | int], x: int, y: int, align: int = MIDDLE) -> None:
        """Sprites side by side. A number is a gap."""
        x -= sum(widths(items)) * align // 2
        for item in items:
            if isinstance(item, int):
                x += item
            else:
                self.put(item, x, y, LEFT)
                x += item.width

    def text(
        self, text: str, size: int, x: int, y: int, align: int = MIDDLE, *, muted: bool = False
    ) -> None:
        """Write on the bare cloth."""
        self.put(written(self.theme, text, size, muted), x, y, align)

    def fill(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        self._paste(index_of(self.theme, colour), box)

    def sprite(self) -> Sprite:
        return Sprite(self.image)

    def png(self) -> bytes:
        return encode(self._rows, self.image.size, palette_of(self.theme).data)


def widths(items: Sequence[Sprite | int]) -> list[int]:
    return [item if isinstance(item, int) else item.width for item in items]


@cached
def _hem(theme: Theme, width: int, height: int) -> Sprite:
    sketch = Sketch(width, height, theme.ground)
    middle = _HEM / 2
    end = (width - _HEM, middle) if width > height else (middle, height - _HEM)
    sketch.stitches([(middle, middle), end], _STITCH, 2.6, theme.thread)
    return sketch.opaque(palette_of(theme))


@cached
def panel(
    theme: Theme, width: int, height: int, colour: Colour, ground: Colour, hem: Colour | None = None
) -> Sprite:
    """A piece of plain cloth with round corners, stitched on if it has a `hem`."""
    sketch = Sketch(width, height, ground, scale=2)
    sketch.box((0, 0, width, height), colour, min(14, height / 2))
    if hem:
        sketch.hem((7, 7, width - 7, height - 7), hem, width=2)
    return sketch.opaque(palette_of(theme))


@cached
def tag(
    theme: Theme, text: str, size: int, ink: Colour, colour: Colour, ground: Colour, width: int = 0
) -> Sprite:
    """A word on a small panel, which is as wide as the word needs unless `width` is given."""
    words = label(theme, text, size, ink, colour)
    height = words.height + 6
    width = width or max(height, words.width + size * 2 // 3)
    canvas = Canvas.over(theme, panel(theme, width, height, colour, ground))
    canvas.put(words, width // 2, height // 2)
    return canvas.sprite()
