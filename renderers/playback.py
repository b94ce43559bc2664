"""A whole game as a looping GIF."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from engine.position import Position
from locales import trn
from renderers import finale, players
from renderers.art.canvas import MARGIN, Canvas
from renderers.art.colours import Theme, theme_named
from renderers.art.palette import UNCHANGED, palette_of
from renderers.picture import Picture
from renderers.track import board_height, draw_track

_MOVE_MS = 650
_RESULT_MS = 5000
_SAME = [255] + [0] * 255
_KEEP_FRAME = 1


def animation(positions: Sequence[Position], winner: int | None, theme: str) -> Picture:
    """A frame for each position, then the result."""
    if not positions:
        raise ValueError("an animation needs at least one position")
    colours = theme_named(theme)
    # Pillow's own writer would hold every frame in memory at once, some 50 MB for a game.
    parts: list[bytes] = []
    previous = None
    for frame, duration in _frames(positions, winner, colours):
        if previous is None:
            parts += _header(frame.size, colours)
        change, offset = _change(previous, frame)
        parts += GifImagePlugin.getdata(
            change, offset, duration=duration, transparency=UNCHANGED, disposal=_KEEP_FRAME
        )
        previous = frame
    length = trn(
        "The game played back in {count} move.",
        "The game played back in {count} moves.",
        len(positions) - 1,
    )
    alt = f"{length} {finale.result_alt(positions[-1], winner)}"
    return Picture("game.gif", b"".join([*parts, b";"]), alt)


def _frames(
    positions: Sequence[Position], winner: int | None, theme: Theme
) -> Iterator[tuple[Image.Image, int]]:
    variant = positions[0].variant
    track_top = players.height(positions[0]) - 12
    height = max(track_top + board_height(variant) + MARGIN, finale.HEIGHT)
    track_top = (track_top + height - MARGIN - board_height(variant)) // 2
    for position in positions:
        canvas = Canvas.blank(theme, height)
        players.draw_players(canvas, position)
        draw_track(canvas, position, track_top)
        yield canvas.image, _MOVE_MS
    yield finale.result_canvas(positions[-1], winner, theme, height).image, _RESULT_MS


def _header(size: tuple[int, int], theme: Theme) -> list[bytes]:
    screen = Image.new("P", size)
    screen.putpalette(palette_of(theme).data.ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0]


def _change(
    previous: Image.Image | None, frame: Image.Image
) -> tuple[Image.Image, tuple[int, int]]:
    """The part of a frame that differs from the one before, and where it goes."""
    if previous is None:
        return frame, (0, 0)
    difference = ImageChops.difference(previous, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    change = frame.crop(box)
    change.paste(UNCHANGED, mask=difference.crop(box).point(_SAME, "1"))
    return change, box[:2]
