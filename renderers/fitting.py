"""The preview: a ghost on one large quilt, beside the sheet of the patch's orientations."""

from functools import lru_cache
from itertools import groupby

from engine.ghost import marked
from engine.position import Position
from engine.shapes import orientations, placements, shape_of, size
from engine.squares import COLUMNS, bit, cells_of, spell
from engine.variants import Patch, Variant
from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel, tag
from renderers.art.colours import ALERT, CREAM, SEAM, SEAT_COLOURS, Theme, theme_named
from renderers.art.lettering import label, written
from renderers.art.patches import patch_sprite
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.prices import price
from renderers.quilt import Quilt
from renderers.words import SEAT_NAMES, counted, described

_SPAN = 594
_HEADING, _TOP = 50, 132
_HEIGHT = _TOP + _SPAN + MARGIN + 2
_SHEET_LEFT, _SHEET_TOP = 668, _TOP - 40
_SHEET_WIDTH = WIDTH - MARGIN - _SHEET_LEFT
_TILE_HEIGHT, _GAP = 154, 6


def preview(position: Position, seat: int, patch: Patch, ghost: int, theme: str) -> Picture:
    """`ghost` is the squares that the patch is held over, or 0 if it fits nowhere."""
    colours, player = theme_named(theme), position.players[seat]
    quilt = large_quilt(position.variant, patch)
    canvas = Canvas.blank(colours, _HEIGHT)
    quilt.draw_empty(canvas, seat)
    quilt.draw_letters(canvas, 36)
    quilt.draw_numbers(canvas, 36, quilt.left - 24)
    quilt.draw_sewn(canvas, player, faded=bool(ghost))
    overlap = ghost & player.filled
    if ghost:
        _draw_ghost(canvas, quilt, seat, patch, ghost, overlap)
    _draw_heading(canvas, seat, patch, ghost, overlap)
    stuck = _stuck(patch, player.filled, position.variant.side)
    if patch.id:
        _draw_sheet(canvas, seat, patch, shape_of(ghost), stuck)
    return Picture("preview.png", canvas.png(), _alt(seat, patch, ghost, overlap, stuck))


def large_quilt(variant: Variant, patch: Patch) -> Quilt:
    """Leather needs no sheet, so its quilt has the middle."""
    return Quilt(variant, 62 if patch.id else (WIDTH - _SPAN) // 2, _TOP, _SPAN)


def _stuck(patch: Patch, filled: int, side: int) -> list[int]:
    """The orientations that fit nowhere."""
    return [
        shape
        for shape, masks in _by_orientation(patch.shape, side).items()
        if all(mask & filled for mask in masks)
    ]


@lru_cache(maxsize=128)
def _by_orientation(shape: int, side: int) -> dict[int, list[int]]:
    return {face: list(masks) for face, masks in groupby(placements(shape, side), shape_of)}


def _draw_ghost(
    canvas: Canvas, quilt: Quilt, seat: int, patch: Patch, ghost: int, overlap: int
) -> None:
    theme = canvas.theme
    quilt.draw_patch(canvas, patch, ghost)
    for column, row in cells_of(overlap):
        canvas.paste(icons.clash(theme, quilt.cell), *quilt.corner(bit(column, row)))
    quilt.draw_outline(canvas, ghost)
    x, y = quilt.middle(marked(ghost))
    canvas.put(icons.pin(theme, seat, quilt.cell), x, y)
    [(column, row)] = cells_of(marked(ghost))
    for name, at in ((COLUMNS[column], (x, _TOP - 25)), (str(row + 1), (quilt.left - 24, y))):
        canvas.put(tag(theme, name, 36, SEAM, SEAT_COLOURS[seat], theme.ground, 42), *at)


def _draw_heading(canvas: Canvas, seat: int, patch: Patch, ghost: int, overlap: int) -> None:
    theme, left = canvas.theme, MARGIN + 68
    canvas.put(icons.token(theme, seat, 56, theme.ground), MARGIN, _HEADING, LEFT)
    if ghost and not overlap:
        words = "Fits at " if patch.id else "Leather fits at ", spell(marked(ghost))
        canvas.row([written(theme, word, 44) for word in words], left, _HEADING, LEFT)
    else:
        fault = f"Overlaps {counted(overlap.bit_count(), 'square')}" if ghost else "Fits nowhere"
        canvas.put(tag(theme, fault, 40, CREAM, ALERT, theme.ground), left, _HEADING - 2, LEFT)
    if patch.id:
        canvas.put(price(theme, patch, 46, theme.ground), WIDTH - MARGIN - 6, _HEADING, RIGHT)


def _draw_sheet(canvas: Canvas, seat: int, patch: Patch, current: int, stuck: list[int]) -> None:
    shapes = orientations(patch.shape)
    columns = 2 if len(shapes) > 4 else 1
    width = (_SHEET_WIDTH + _GAP) // columns - _GAP
    cell = min(40, (92 if columns == 2 else 136) // max(size(patch.shape))) // 2 * 2
    theme = canvas.theme
    for index, shape in enumerate(shapes):
        row, column = divmod(index, columns)
        left, top = _SHEET_LEFT + column * (width + _GAP), _SHEET_TOP + row * (_TILE_HEIGHT + _GAP)
        canvas.paste(_tile(theme, width, index + 1, seat if shape == current else None), left, top)
        middle = (left + width // 2, top + 99) if columns == 2 else (left + 130, top + 77)
        canvas.put(patch_sprite(patch, shape, cell, theme if shape in stuck else None), *middle)
        if shape in stuck:
            canvas.put(icons.strike(theme, 92, 96, theme.card), *middle)


@cached
def _tile(theme: Theme, width: int, number: int, chosen_by: int | None) -> Sprite:
    """The chosen one has a heavy frame, and its number lies on the seat's colour."""
    wide = width == _SHEET_WIDTH
    ink, ground = (theme.ink, theme.card) if chosen_by is None else (SEAM, SEAT_COLOURS[chosen_by])
    canvas = Canvas.over(theme, panel(theme, width, _TILE_HEIGHT, ground, theme.ground))
    if chosen_by is not None:
        left, top = (52, 5) if wide else (5, 48)
        window = panel(theme, width - left - 5, _TILE_HEIGHT - top - 5, theme.card, ground)
        canvas.paste(window, left, top)
    at = (27, _TILE_HEIGHT // 2) if wide else (width // 2, 26)
    canvas.put(label(theme, str(number), 40, ink, ground), *at)
    return canvas.sprite()


def _alt(seat: int, patch: Patch, ghost: int, overlap: int, stuck: list[int]) -> str:
    opening = f"{SEAT_NAMES[seat]}'s quilt with {described(patch)}"
    if not ghost:
        return f"{opening}, which fits nowhere."
    sentences = [f"{opening} held over {spell(ghost)}, marked at {spell(marked(ghost))}."]
    sentences.append(f"It overlaps at {spell(overlap)}." if overlap else "It fits.")
    if patch.id:
        shapes = orientations(patch.shape)
        sentences.append(f"Orientation {shapes.index(shape_of(ghost)) + 1} of {len(shapes)}.")
        if stuck:
            numbers = ", ".join(str(shapes.index(shape) + 1) for shape in stuck)
            sentences.append(f"Orientations that fit nowhere: {numbers}.")
    return " ".join(sentences)
