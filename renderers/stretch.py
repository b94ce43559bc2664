"""The stretch of the time track where the tokens are, over a tape of the whole track."""

from engine.position import Position
from engine.variants import Variant
from renderers.art import icons
from renderers.art.canvas import MARGIN, RIGHT, WIDTH, Canvas
from renderers.art.colours import FOREST, WALNUT, Theme
from renderers.art.lettering import label, written
from renderers.art.palette import palette_of
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.track import draw_pieces

HEIGHT = 118
_SPAN = WIDTH - 2 * MARGIN
_BOARD = 68
_RIM = 7
# No token is ever more than 6 ahead of the other, so this shows wherever a move can lead.
_SPACES = 13
_PITCH = (_SPAN - 2 * _RIM) / _SPACES
_TAPE_LEFT = MARGIN + 8
_TAPE_WIDTH = _SPAN - 110
_TAPE = _BOARD + 30


def centres(position: Position, top: int) -> dict[int, tuple[int, int]]:
    """The middle of each space that is on show, from the token that is behind."""
    behind = min(player.time for player in position.players)
    first = min(behind, position.variant.last_space + 1 - _SPACES)
    return {first + n: (MARGIN + _middle(n), top + _BOARD // 2) for n in range(_SPACES)}


def draw_stretch(canvas: Canvas, position: Position, top: int) -> None:
    shown = centres(position, top)
    canvas.paste(_board(canvas.theme, position.variant, min(shown)), MARGIN, top)
    draw_pieces(canvas, position, shown)
    ahead = position.players[1 - position.mover].time
    if ahead > position.players[position.mover].time and ahead in position.variant.income_spaces:
        # The token hides a payday that the mover has yet to reach.
        x, y = shown[ahead]
        canvas.put(icons.income(canvas.theme, 30, FOREST), x + 26, y + 24)
    _draw_tape(canvas, position, top + _TAPE)


def _middle(place: int) -> int:
    return round(_RIM + (place + 0.5) * _PITCH)


@cached
def _ribbon(theme: Theme) -> Sprite:
    sketch = Sketch(_SPAN, _BOARD, theme.ground, scale=2)
    y = _BOARD / 2
    sketch.box((0, 0, _SPAN, _BOARD), theme.felt, 19)
    sketch.box((_RIM, _RIM, _SPAN - _RIM, _BOARD - _RIM), theme.ribbon, 13)
    for place in range(1, _SPACES):
        x = _RIM + place * _PITCH
        sketch.line([(x - 3, y - 25), (x + 4, y), (x - 3, y + 25)], 2.5, theme.thread)
    return sketch.opaque(palette_of(theme))


@cached
def _board(theme: Theme, variant: Variant, first: int) -> Sprite:
    canvas = Canvas.over(theme, _ribbon(theme))
    for place, space in enumerate(range(first, first + _SPACES)):
        if space in variant.income_spaces:
            sign = icons.income(theme, 50, theme.ribbon)
        else:
            sign = label(theme, str(space), 34, theme.ink, theme.ribbon)
        canvas.put(sign, _middle(place), _BOARD // 2)
    return canvas.sprite()


def _draw_tape(canvas: Canvas, position: Position, y: int) -> None:
    """What is left of the game: its paydays and its leather, up to the last space."""
    theme = canvas.theme
    variant = position.variant
    behind = min(position.players, key=lambda player: player.time).time

    def x_of(space: int) -> int:
        return _TAPE_LEFT + 14 + (_TAPE_WIDTH - 28) * space // variant.last_space

    canvas.fill((x_of(0), y - 1, x_of(behind), y + 1), theme.thread)
    canvas.fill((x_of(behind), y - 3, x_of(variant.last_space), y + 3), theme.muted)
    for space in position.leather:
        canvas.fill((x_of(space) - 10, y - 10, x_of(space) + 10, y + 10), WALNUT)
    for space in variant.income_spaces:
        if space > behind:
            canvas.put(icons.income(theme, 30, theme.ground), x_of(space), y)
    for seat in (1 - position.last_mover, position.last_mover):
        canvas.put(icons.token(theme, seat, 34, theme.ground), x_of(position.players[seat].time), y)
    end: list[Sprite | int] = [
        icons.flag(theme, 28, theme.ground),
        6,
        written(theme, str(variant.last_space), 34),
    ]
    canvas.row(end, WIDTH - MARGIN - 6, y, RIGHT)
