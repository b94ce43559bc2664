"""What the preview and the planning board share: one large quilt, beside a sheet of eight tiles."""

from functools import lru_cache

from engine.position import Position
from engine.variants import Variant
from renderers.art.canvas import MARGIN, WIDTH, Canvas, panel
from renderers.art.colours import SEAM, SEAT_COLOURS, Theme
from renderers.art.lettering import label
from renderers.art.sprites import Sprite, cached
from renderers.players import QUILT_TOP, draw_ribbon
from renderers.quilt import Quilt

_SPAN = 518
BOTTOM = QUILT_TOP + 6 + _SPAN
TILES = 8
TILE_WIDTH = 142
TILE_HEIGHT = 135
_GAP = 6
_SHEET_LEFT = WIDTH - MARGIN - 2 * TILE_WIDTH - _GAP
_SHEET_TOP = BOTTOM - 4 * TILE_HEIGHT - 3 * _GAP


@lru_cache(maxsize=16)
def large_quilt(variant: Variant, *, alone: bool = False) -> Quilt:
    """With no sheet beside it, it has the middle."""
    return Quilt(variant, (WIDTH - _SPAN) // 2 if alone else 60, BOTTOM - _SPAN, _SPAN)


def draw_bench(canvas: Canvas, quilt: Quilt, position: Position, seat: int, *, faded: bool) -> None:
    draw_ribbon(canvas, position, seat, MARGIN, lit=True)
    quilt.draw_empty(canvas, seat)
    quilt.draw_letters(canvas, 36)
    quilt.draw_numbers(canvas, 36, quilt.left - 22)
    quilt.draw_sewn(canvas, position.players[seat], faded=faded)


def tile_corner(index: int) -> tuple[int, int]:
    row, column = divmod(index, 2)
    return _SHEET_LEFT + column * (TILE_WIDTH + _GAP), _SHEET_TOP + row * (TILE_HEIGHT + _GAP)


@cached
def tile(theme: Theme, number: int, chosen_by: int | None) -> Sprite:
    """A chosen one has a heavy frame, and its number lies on the seat's colour."""
    ink, ground = (theme.ink, theme.card) if chosen_by is None else (SEAM, SEAT_COLOURS[chosen_by])
    canvas = Canvas.over(theme, panel(theme, TILE_WIDTH, TILE_HEIGHT, ground, theme.ground))
    if chosen_by is not None:
        canvas.paste(panel(theme, TILE_WIDTH - 8, TILE_HEIGHT - 8, theme.card, ground), 4, 4)
        canvas.paste(panel(theme, 44, 46, ground, ground), 2, 2)
    canvas.put(label(theme, str(number), 36 if number < 10 else 32, ink, ground), 23, 25)
    return canvas.sprite()
