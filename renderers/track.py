"""The time track: a ribbon that spirals inwards, pressed flat to fit under the quilts."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import ceil

from engine.position import Position
from engine.variants import LEATHER, Variant
from locales import listed, tr
from renderers.art import icons
from renderers.art.canvas import MARGIN, WIDTH, Canvas
from renderers.art.colours import FOREST, SEAM, SEAT_COLOURS, Colour, Theme, mix
from renderers.art.lettering import label
from renderers.art.palette import palette_of
from renderers.art.patches import patch_sprite
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.words import seat_name

_PITCH = 68
_RIBBON = 52
_RIM = 6
_SPAN = WIDTH - 2 * MARGIN
_MOST_COLUMNS = 14
_TOKEN = 74


def board_height(variant: Variant) -> int:
    return (_rows(variant.last_space) - 1) * _PITCH + _RIBBON + 2 * _RIM


def _rows(last_space: int) -> int:
    return ceil(_places(last_space) / _MOST_COLUMNS)


def _places(last_space: int) -> int:
    """The spaces, and two more places for the flag that ends the ribbon."""
    return last_space + 3


def draw_track(canvas: Canvas, position: Position, top: int) -> None:
    centres = [(MARGIN + x, top + y) for x, y in spiral(position.variant.last_space)]
    canvas.paste(_board(canvas.theme, position.variant), MARGIN, top)
    draw_pieces(canvas, position, dict(enumerate(centres)))


def draw_pieces(canvas: Canvas, position: Position, centres: Mapping[int, tuple[int, int]]) -> None:
    """The leather and the tokens, on those spaces whose middles are given."""
    theme = canvas.theme
    for space in centres.keys() & position.leather:
        canvas.put(patch_sprite(LEATHER, LEATHER.shape, 44), *centres[space])
    shared = position.players[0].time == position.players[1].time
    for seat, step in ((1 - position.last_mover, 1), (position.last_mover, -1)):
        space = position.players[seat].time
        x, y = centres[space]
        if shared:
            x = x + 13 * step
            y = y + 8 * step
        canvas.put(icons.token(theme, seat, _TOKEN, mix(theme.card, SEAM, 0.5)), x, y)
        if not shared or seat == position.last_mover:
            canvas.put(label(theme, str(space), 32, SEAM, SEAT_COLOURS[seat]), x, y)


@lru_cache(maxsize=8)
def spiral(last_space: int) -> tuple[tuple[int, int], ...]:
    """The middle of each space on the board, then of the spare places where the ribbon ends."""
    rows = _rows(last_space)
    edge = _RIM + _RIBBON // 2
    columns = ceil(_places(last_space) / rows)
    pitch = (_SPAN - 2 * edge) / (columns - 1)
    grid = [
        [(edge + round(column * pitch), edge + row * _PITCH) for column in range(columns)]
        for row in range(rows)
    ]
    centres: list[tuple[int, int]] = []
    while grid:
        centres += grid[0]
        grid = [list(column) for column in zip(*grid[1:], strict=True)][::-1]
    return tuple(centres)


@cached
def _board(theme: Theme, variant: Variant) -> Sprite:
    centres = spiral(variant.last_space)
    last = variant.last_space
    sketch = Sketch(_SPAN, board_height(variant), theme.ground, scale=2)
    sketch.box((0, 0, _SPAN, board_height(variant)), theme.felt, 19)
    for start, end in pairwise(centres):
        _band(sketch, start, end, _RIBBON // 2, theme.ribbon)
    for (x0, y0), (x1, y1) in pairwise(centres[: last + 1]):
        # Each border between spaces is an arrowhead, which shows the way.
        x = (x0 + x1) / 2
        y = (y0 + y1) / 2
        dx = (x1 > x0) - (x1 < x0)
        dy = (y1 > y0) - (y1 < y0)
        wings = [(x - 3 * dx + side * dy, y - 3 * dy + side * dx) for side in (-24, 24)]
        sketch.line([wings[0], (x + 4 * dx, y + 4 * dy), wings[1]], 2.5, theme.thread)
    for space in variant.income_spaces:
        _band(sketch, centres[space], centres[-1 if space == last else space], 24, FOREST)
    canvas = Canvas.over(theme, sketch.opaque(palette_of(theme)))
    for space, (x, y) in enumerate(centres[: last + 1]):
        if space in variant.income_spaces:
            canvas.put(icons.button(theme, 38, FOREST), x, y)
        else:
            canvas.put(label(theme, str(space), 30, theme.ink, theme.ribbon), x, y)
    x0, y = centres[last + 1]
    x1, _ = centres[-1]
    canvas.put(icons.flag(theme, 36, FOREST), (x0 + x1) // 2, y)
    return canvas.sprite()


def _band(
    sketch: Sketch, start: tuple[int, int], end: tuple[int, int], reach: int, colour: Colour
) -> None:
    left, right = sorted((start[0], end[0]))
    top, bottom = sorted((start[1], end[1]))
    sketch.box((left - reach, top - reach, right + reach, bottom + reach), colour, reach - 13)


def track_alt(position: Position) -> str:
    first, second = (player.time for player in position.players)
    sentences = [tr("Time track from 0 to {last}.", last=position.variant.last_space)]
    if first == second:
        top = seat_name(position.last_mover)
        sentences.append(tr("Both are on space {space}, {who} on top.", space=first, who=top))
    else:
        sentences += [
            tr("{who} is on space {space}.", who=seat_name(seat), space=player.time)
            for seat, player in enumerate(position.players)
        ]
    return " ".join([*sentences, *ahead(position)])


def ahead(position: Position) -> list[str]:
    """A sentence each for the paydays and the leather that are still to come."""
    behind = min(player.time for player in position.players)
    sentences = []
    if paydays := [space for space in position.variant.income_spaces if space > behind]:
        sentences.append(tr("Income on {spaces}.", spaces=listed(paydays)))
    if position.leather:
        sentences.append(tr("Leather on {spaces}.", spaces=listed(position.leather)))
    return sentences
