"""The preview: a ghost on its quilt, the patch's orientations, and the patches that come next."""

from functools import lru_cache
from itertools import groupby

from engine.ghost import marked
from engine.position import Position
from engine.shapes import orientations, placements, shape_of, size
from engine.squares import COLUMNS, bit, cells_of, spell
from engine.variants import Patch
from locales import listed, tr
from renderers import offer, workbench
from renderers.art import icons
from renderers.art.canvas import MARGIN, RIGHT, WIDTH, Canvas, tag
from renderers.art.colours import SEAM, SEAT_COLOURS, theme_named
from renderers.art.patches import patch_sprite
from renderers.picture import Picture
from renderers.players import RIBBON_HEIGHT
from renderers.prices import price
from renderers.quilt import Quilt
from renderers.words import described, seat_name

_COMING_TOP = workbench.BOTTOM + 12
_HEIGHT = _COMING_TOP + offer.COMING_HEIGHT + MARGIN


def preview(
    position: Position, seat: int, patch: Patch, ghost: int, theme: str, *, dots: int = 0
) -> Picture:
    """`ghost` is the squares that the patch is held over, or 0 if it fits nowhere.

    `dots` is the squares to show as places for its pin.
    """
    canvas = Canvas.blank(theme_named(theme), _HEIGHT)
    player = position.players[seat]
    quilt = workbench.large_quilt(position.variant, alone=not patch.id)
    workbench.draw_bench(canvas, quilt, position, seat, faded=bool(ghost))
    overlap = ghost & player.filled
    if ghost:
        _draw_ghost(canvas, quilt, seat, patch, ghost, overlap, dots)
    stuck = _stuck(patch, player.filled, position.variant.side)
    if patch.id:
        cost = price(canvas.theme, patch, 48, canvas.theme.ground)
        canvas.put(cost, WIDTH - MARGIN - 6, MARGIN + RIBBON_HEIGHT // 2, RIGHT)
        _draw_sheet(canvas, seat, patch, shape_of(ghost), stuck)
    offer.draw_coming(canvas, position, _after(position.circle, patch), _COMING_TOP)
    return Picture("preview.png", canvas.png(), _alt(seat, patch, ghost, overlap, stuck))


def _after(circle: tuple[int, ...], patch: Patch) -> tuple[int, ...]:
    """The circle as it will be once the patch is bought."""
    if patch.id not in circle:
        return circle
    place = circle.index(patch.id)
    return circle[place + 1 :] + circle[:place]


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
    canvas: Canvas, quilt: Quilt, seat: int, patch: Patch, ghost: int, overlap: int, dots: int
) -> None:
    theme = canvas.theme
    quilt.draw_patch(canvas, patch, ghost)
    for column, row in cells_of(overlap):
        canvas.paste(icons.clash(theme, quilt.cell), *quilt.corner(bit(column, row)))
    quilt.draw_outline(canvas, ghost)
    for column, row in cells_of(dots & ~marked(ghost)):
        canvas.put(icons.dot(theme, seat, 22), *quilt.middle(bit(column, row)))
    x, y = quilt.middle(marked(ghost))
    canvas.put(icons.pin(theme, seat, quilt.cell), x, y)
    [(column, row)] = cells_of(marked(ghost))
    for name, at in ((COLUMNS[column], (x, quilt.top - 25)), (str(row + 1), (quilt.left - 22, y))):
        canvas.put(tag(theme, name, 34, SEAM, SEAT_COLOURS[seat], theme.ground, 40), *at)


def _draw_sheet(canvas: Canvas, seat: int, patch: Patch, current: int, stuck: list[int]) -> None:
    theme = canvas.theme
    cell = min(30, 94 // max(size(patch.shape))) // 2 * 2
    for index, shape in enumerate(orientations(patch.shape)):
        left, top = workbench.tile_corner(index)
        canvas.paste(
            workbench.tile(theme, index + 1, seat if shape == current else None), left, top
        )
        middle = left + 88, top + 78
        sprite = patch_sprite(patch, shape, cell, theme if shape in stuck else None)
        canvas.put(sprite, *middle)
        if shape in stuck:
            canvas.put(icons.strike(theme, 92, 96, theme.card), *middle)
        else:
            column, row = _pin_of(shape)
            x = middle[0] - sprite.width // 2
            y = middle[1] - sprite.height // 2
            canvas.put(
                icons.dot(theme, seat, 16),
                x + column * cell + cell // 2,
                y + row * cell + cell // 2,
            )


@lru_cache(maxsize=1024)
def _pin_of(shape: int) -> tuple[int, int]:
    return cells_of(marked(shape))[0]


def _alt(seat: int, patch: Patch, ghost: int, overlap: int, stuck: list[int]) -> str:
    sentences = [
        tr("{who}'s quilt. In hand: {patch}.", who=seat_name(seat), patch=described(patch))
    ]
    if not ghost:
        return " ".join([*sentences, tr("It fits nowhere.")])
    sentences += [
        tr(
            "It is held over {squares}, pinned at {pin}.",
            squares=spell(ghost),
            pin=spell(marked(ghost)),
        ),
        tr("It overlaps at {squares}.", squares=spell(overlap)) if overlap else tr("It fits."),
    ]
    if patch.id:
        shapes = orientations(patch.shape)
        number = shapes.index(shape_of(ghost)) + 1
        sentences.append(tr("Orientation {number} of {total}.", number=number, total=len(shapes)))
        if stuck:
            numbers = listed(shapes.index(shape) + 1 for shape in stuck)
            sentences.append(tr("Orientations that fit nowhere: {numbers}.", numbers=numbers))
    return " ".join(sentences)
