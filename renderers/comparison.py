"""A move that was played, beside a better one."""

from engine.moves import Buy, Move, Pass
from engine.position import Position
from engine.squares import spell
from engine.variants import LEATHER
from renderers.art import icons
from renderers.art.canvas import Canvas, panel
from renderers.art.colours import CREAM, FOREST, SEAM, Theme, mix, theme_named
from renderers.art.lettering import label
from renderers.art.palette import palette_of
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.prices import price
from renderers.quilt import HALF, Quilt, draw_coordinates, side_by_side
from renderers.words import SEAT_NAMES, counted, described

_HEADING, QUILT_TOP = 51, 126
_PRICE = QUILT_TOP + HALF + 40
_HEIGHT = _PRICE + 88


def better_move(position: Position, played: Move, better: Move, theme: str) -> Picture:
    """Both moves must be legal for the position's mover."""
    colours, seat = theme_named(theme), position.mover
    canvas = Canvas.blank(colours, _HEIGHT)
    quilts = side_by_side(position.variant, QUILT_TOP)
    draw_coordinates(canvas, quilts)
    for quilt, move, title, ink, ribbon in (
        (quilts[0], played, "Played", colours.ink, colours.card),
        (quilts[1], better, "Better", CREAM, FOREST),
    ):
        middle = quilt.left + HALF // 2
        canvas.put(panel(colours, HALF, 62, ribbon, colours.ground), middle, _HEADING)
        words = label(colours, title, 42, ink, ribbon)
        canvas.row([icons.token(colours, seat, 50, ribbon), 10, words], middle, _HEADING)
        _draw_move(canvas, quilt, position, move)
    alt = (
        f"{SEAT_NAMES[seat]}'s quilt twice. Played: {_told(position, played)}. "
        f"Better: {_told(position, better)}."
    )
    return Picture("better.png", canvas.png(), alt)


def _draw_move(canvas: Canvas, quilt: Quilt, position: Position, move: Move) -> None:
    theme, seat, middle = canvas.theme, position.mover, quilt.left + HALF // 2
    after, effect = position.step(move)
    quilt.draw_empty(canvas, seat)
    quilt.draw_sewn(canvas, position.players[seat], faded=True)
    if isinstance(move, Pass):
        canvas.put(_pass_label(theme), middle, quilt.top + HALF // 2)
        earned = label(theme, f"+{effect.earned}", 46, theme.ink, theme.ground)
        items: list[Sprite | int] = [icons.button(theme, 36, theme.ground), 4, earned]
    else:
        patch = position.variant.patch(move.patch) if isinstance(move, Buy) else LEATHER
        quilt.draw_patch(canvas, patch, move.squares)
        quilt.draw_outline(canvas, move.squares)
        leather = label(theme, f"Leather at {spell(move.squares)}", 40, theme.ink, theme.ground)
        items = [price(theme, patch, 46, theme.ground) if patch.id else leather]
    canvas.row(items, middle, _PRICE)
    outcome = f"{counted(after.players[seat].buttons, 'button')} left, space {effect.end}"
    canvas.text(outcome, 32, middle, _PRICE + 48, muted=True)


@cached
def _pass_label(theme: Theme) -> Sprite:
    sketch = Sketch(212, 104, mix(SEAM, CREAM, 0.25))
    sketch.box((0, 0, 212, 104), SEAM, 18)
    sketch.box((4, 4, 208, 100), CREAM, 14)
    sketch.hem((13, 13, 199, 91), theme.thread)
    blank = sketch.cut_out(palette_of(theme))
    canvas = Canvas.over(theme, blank)
    canvas.put(label(theme, "Pass", 56, SEAM, CREAM), 106, 52)
    return Sprite(canvas.image, blank.mask)


def _told(position: Position, move: Move) -> str:
    if isinstance(move, Pass):
        return f"pass for {counted(position.step(move)[1].earned, 'button')}"
    patch = position.variant.patch(move.patch) if isinstance(move, Buy) else LEATHER
    return f"{described(patch)} at {spell(move.squares)}"
