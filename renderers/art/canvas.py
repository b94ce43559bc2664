"""The sheet of palette indices that a picture is pasted together on."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from renderers.art.colours import Colour, Theme
from renderers.art.lettering import label
from renderers.art.palette import index_of, palette_of
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached

WIDTH = 900  # three device pixels to each of the 300 points that a phone shows
MARGIN = 20
CENTRE = WIDTH // 2
LEFT, MIDDLE, RIGHT = 0, 1, 2

_HEM = 8
_STITCH = 20


class Canvas:
    def __init__(self, theme: Theme, base: Sprite) -> None:
        self.theme = theme
        self.image = base.pixels.copy()

    @classmethod
    def blank(cls, theme: Theme, height: int) -> "Canvas":
        """A hemmed cloth of the full width."""
        return cls(theme, _tablecloth(theme, height))

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        self.image.paste(sprite.pixels, (left, top), sprite.mask)

    def put(self, sprite: Sprite, x: int, y: int, align: int = MIDDLE) -> None:
        """Paste with the sprite's middle at height `y`."""
        width, height = sprite.pixels.size
        self.image.paste(sprite.pixels, (x - width * align // 2, y - height // 2), sprite.mask)

    def row(self, items: Sequence[Sprite | int], x: int, y: int, align: int = MIDDLE) -> None:
        """Sprites side by side. A number is a gap."""
        widths = [item if isinstance(item, int) else item.width for item in items]
        x -= sum(widths) * align // 2
        for item, width in zip(items, widths, strict=True):
            if not isinstance(item, int):
                self.put(item, x, y, LEFT)
            x += width

    def text(
        self, text: str, size: int, x: int, y: int, align: int = MIDDLE, *, muted: bool = False
    ) -> None:
        """Write on the bare cloth."""
        theme = self.theme
        ink = theme.muted if muted else theme.ink
        self.put(label(theme, text, size, ink, theme.ground), x, y, align)

    def fill(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        self.image.paste(index_of(self.theme, colour), box)

    def sprite(self) -> Sprite:
        return Sprite(self.image)

    def png(self) -> bytes:
        """Encode, which ends the canvas's use."""
        self.image.putpalette(palette_of(self.theme).data)
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()


@cached
def _tablecloth(theme: Theme, height: int) -> Sprite:
    canvas = Canvas(theme, Sprite(Image.new("L", (WIDTH, height), index_of(theme, theme.ground))))
    across, down = _stitch(theme, _STITCH, 0), _stitch(theme, 0, _STITCH)
    for x in range(_STITCH, WIDTH - _HEM, _STITCH):
        canvas.put(across, x, _HEM)
        canvas.put(across, x, height - _HEM)
    for y in range(_STITCH + height % _STITCH // 2, height - _STITCH + 1, _STITCH):
        canvas.put(down, _HEM, y)
        canvas.put(down, WIDTH - _HEM, y)
    return canvas.sprite()


def _stitch(theme: Theme, across: int, down: int) -> Sprite:
    sketch = Sketch(across + 6, down + 6, theme.ground)
    sketch.stitches([(3, 3), (across + 3, down + 3)], _STITCH, 2.6, theme.thread)
    return sketch.cut_out(palette_of(theme))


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
    canvas = Canvas(theme, panel(theme, width, height, colour, ground))
    canvas.put(words, width // 2, height // 2)
    return canvas.sprite()
