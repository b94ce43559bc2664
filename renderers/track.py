"""The time track: a ribbon that spirals inwards, pressed flat to fit under the quilts."""

from functools import lru_cache
from itertools import pairwise

from engine.moves import listed
from engine.position import Position
from engine.variants import LEATHER, Variant
from renderers.art import icons
from renderers.art.canvas import MARGIN, WIDTH, Canvas
from renderers.art.colours import CREAM, FOREST, SEAM, SEAT_COLOURS, Colour, Theme, mix
from renderers.art.lettering import label
from renderers.art.palette import palette_of
from renderers.art.patches import patch_sprite
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.words import SEAT_NAMES

_ROWS, _PITCH, _RIBBON = 4, 70, 54
_SPAN = WIDTH - 2 * MARGIN
BOARD_HEIGHT = _ROWS * _PITCH
_TOP = 18
_TOKEN = 74


def track_picture(position: Position, theme: Theme) -> Picture:
    canvas = Canvas.blank(theme, BOARD_HEIGHT + 2 * _TOP)
    draw_track(canvas, position, _TOP)
    return Picture("track.png", canvas.png(), _alt(position))


def draw_track(canvas: Canvas, position: Position, top: int) -> None:
    theme, variant = canvas.theme, position.variant
    centres = [(MARGIN + x, top + y) for x, y in spiral(variant.last_space)]
    canvas.paste(_board(theme, variant), MARGIN, top)
    for space in position.leather:
        canvas.put(patch_sprite(LEATHER, LEATHER.shape, 44), *centres[space])
    shared = position.players[0].time == position.players[1].time
    for seat, step in ((1 - position.last_mover, 1), (position.last_mover, -1)):
        space = position.players[seat].time
        x, y = centres[space]
        if shared:
            x, y = x + 13 * step, y + 8 * step
        canvas.put(icons.token(theme, seat, _TOKEN, mix(theme.card, SEAM, 0.5)), x, y)
        if not shared or seat == position.last_mover:
            canvas.put(label(theme, str(space), 30, SEAM, SEAT_COLOURS[seat]), x, y)


@lru_cache(maxsize=8)
def spiral(last_space: int) -> tuple[tuple[int, int], ...]:
    """The middle of each space on the board, then of the spare places where the ribbon ends."""
    columns = -(-(last_space + 1) // _ROWS)
    pitch = (_SPAN - _RIBBON) // (columns - 1)
    left = (_SPAN - pitch * (columns - 1)) // 2
    grid = [
        [(left + column * pitch, _PITCH // 2 + row * _PITCH) for column in range(columns)]
        for row in range(_ROWS)
    ]
    centres: list[tuple[int, int]] = []
    while grid:
        centres += grid[0]
        grid = [list(column) for column in zip(*grid[1:], strict=True)][::-1]
    return tuple(centres)


@cached
def _board(theme: Theme, variant: Variant) -> Sprite:
    centres, last = spiral(variant.last_space), variant.last_space
    sketch = Sketch(_SPAN, BOARD_HEIGHT, theme.ground, scale=2)
    for reach, colour in ((_RIBBON // 2, theme.thread), (_RIBBON // 2 - 2, theme.card)):
        for start, end in pairwise(centres):
            _band(sketch, start, end, reach, colour)
    for (x0, y0), (x1, y1) in pairwise(centres[: last + 1]):
        # Each border between spaces is an arrowhead, which shows the way.
        x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)
        wings = [(x - 3 * dx + side * dy, y - 3 * dy + side * dx) for side in (-24, 24)]
        sketch.line([wings[0], (x + 4 * dx, y + 4 * dy), wings[1]], 2, theme.thread)
    for space in variant.income_spaces:
        _band(sketch, centres[space], centres[-1 if space == last else space], 25, FOREST)
    canvas = Canvas(theme, sketch.opaque(palette_of(theme)))
    for space, (x, y) in enumerate(centres[: last + 1]):
        if space in variant.income_spaces:
            canvas.put(icons.button(theme, 38, FOREST), x, y)
        else:
            canvas.put(label(theme, str(space), 30, theme.muted, theme.card), x, y)
    if spare := centres[last + 1 :]:
        x = sum(x for x, _ in spare) // len(spare)
        canvas.put(label(theme, "Finish", 32, CREAM, FOREST), x, spare[0][1])
    return canvas.sprite()


def _band(
    sketch: Sketch, start: tuple[int, int], end: tuple[int, int], reach: int, colour: Colour
) -> None:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    sketch.box((left - reach, top - reach, right + reach, bottom + reach), colour, reach - 13)


def _alt(position: Position) -> str:
    first, second = (player.time for player in position.players)
    if first == second:
        tokens = f"Both tokens are on space {first}, {SEAT_NAMES[position.last_mover]} on top."
    else:
        tokens = f"{SEAT_NAMES[0]} is on space {first} and {SEAT_NAMES[1]} on space {second}."
    paydays = [space for space in position.variant.income_spaces if space > min(first, second)]
    income = f"Income at {listed(paydays)}." if paydays else "No income is left."
    leather = (
        f"Leather at {listed(position.leather)}." if position.leather else "No leather is left."
    )
    return f"Time track from 0 to {position.variant.last_space}. {tokens} {income} {leather}"
