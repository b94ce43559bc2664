"""The result: both quilts on show under bunting, with each score's sum."""

from engine.position import EMPTY_PENALTY, Position
from engine.variants import Variant
from renderers.art import icons
from renderers.art.canvas import CENTRE, LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel
from renderers.art.colours import SEAM, SEAT_COLOURS, Theme, darker, theme_named
from renderers.art.fabrics import cloth, fabric_of
from renderers.art.lettering import figure, label
from renderers.art.palette import palette_of
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.quilt import HALF, HALVES, side_by_side
from renderers.words import SEAT_NAMES, counted

_HEADLINE, _SUBLINE, _QUILT_TOP = 160, 230, 268
_SUM_TOP = _QUILT_TOP + HALF + 16
_LINE, _TOTAL = 46, 84
_FLAGS = 13


def result(position: Position, winner: int | None, theme: str) -> Picture:
    """The position may be unfinished; `winner` is None for a game that was called off."""
    canvas = result_canvas(position, winner, theme_named(theme), result_height(position.variant))
    return Picture("result.png", canvas.png(), result_alt(position, winner))


def result_alt(position: Position, winner: int | None) -> str:
    return (
        f"The final quilts. {_headline(winner)}. {_subline(position, winner)}. "
        f"{score_sum(position, 0)} {score_sum(position, 1)}"
    )


def score_sum(position: Position, seat: int) -> str:
    tile = f", {position.bonus(seat)} for the tile" if position.bonus(seat) else ""
    return (
        f"{SEAT_NAMES[seat]} scores {position.score(seat)}: "
        f"{counted(position.players[seat].buttons, 'button')}{tile}, "
        f"{counted(position.empty(seat), 'empty square')}."
    )


def result_height(variant: Variant) -> int:
    return _SUM_TOP + _sum_height(variant) + MARGIN + 2


def result_canvas(position: Position, winner: int | None, theme: Theme, height: int) -> Canvas:
    canvas = Canvas.blank(theme, height)
    canvas.paste(_bunting(theme, position.variant), MARGIN, 16)
    headline: list[Sprite | int] = [label(theme, _headline(winner), 76, theme.ink, theme.ground)]
    if winner is not None:
        rosette = icons.rosette(theme, 70, theme.ground)
        headline = [icons.token(theme, winner, 76, theme.ground), 18, *headline, 20, rosette]
    canvas.row(headline, CENTRE, _HEADLINE)
    canvas.text(_subline(position, winner), 34, CENTRE, _SUBLINE, muted=True)
    for seat, quilt in enumerate(side_by_side(position.variant, _QUILT_TOP)):
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, position.players[seat])
        _draw_sum(canvas, position, seat, seat == winner)
    return canvas


def _headline(winner: int | None) -> str:
    return "No winner" if winner is None else f"{SEAT_NAMES[winner]} wins"


def _subline(position: Position, winner: int | None) -> str:
    game = "Patchwork Express" if position.variant.box == "express" else "Patchwork"
    if winner is None:
        return f"{game}, called off"
    if winner != position.winner:
        return f"{game}, ended early"
    lead = position.score(winner) - position.score(1 - winner)
    how = f"won by {counted(lead, 'point')}" if lead else "tied but first to finish"
    return f"{game}, {how}"


def _sum_height(variant: Variant) -> int:
    return 26 + _LINE * (3 if variant.bonus_side else 2) + _TOTAL


def _draw_sum(canvas: Canvas, position: Position, seat: int, won: bool) -> None:
    theme, variant, left = canvas.theme, position.variant, HALVES[seat]
    height, empty = _sum_height(variant), position.empty(seat)
    canvas.paste(panel(theme, HALF, height, theme.card, theme.ground, theme.thread), left, _SUM_TOP)
    lines = [("Buttons", str(position.players[seat].buttons))]
    if variant.bonus_side:
        bonus = position.bonus(seat)
        lines.append((f"{variant.bonus_side}×{variant.bonus_side} tile", figure(bonus, bonus > 0)))
    lines.append((counted(empty, "empty square"), figure(-EMPTY_PENALTY * empty)))
    for number, (words, points) in enumerate(lines):
        y = _SUM_TOP + 40 + number * _LINE
        canvas.put(label(theme, words, 32, theme.muted, theme.card), left + 24, y, LEFT)
        canvas.put(label(theme, points, 36, theme.ink, theme.card), left + HALF - 24, y, RIGHT)
    y = _SUM_TOP + height - 14 - 35
    ink, ground = (SEAM, SEAT_COLOURS[seat]) if won else (theme.ink, theme.ground)
    canvas.put(panel(theme, HALF - 28, 70, ground, theme.card), left + HALF // 2, y)
    name = label(theme, SEAT_NAMES[seat], 38, ink, ground)
    canvas.row([icons.token(theme, seat, 48, ground), 6, name], left + 22, y, LEFT)
    total = label(theme, figure(position.score(seat)), 56, ink, ground)
    canvas.put(total, left + HALF - 24, y, RIGHT)


@cached
def _bunting(theme: Theme, variant: Variant) -> Sprite:
    """Flags cut from the game's own fabrics, on a sagging string."""
    width = WIDTH - 2 * MARGIN
    sketch = Sketch(width, 96, theme.ground, scale=2)

    def string(x: float) -> tuple[float, float]:
        return x, 4 + 22 * (1 - (2 * x / width - 1) ** 2)

    patches, pitch = list(variant.patches.values()), width / _FLAGS
    for flag in range(_FLAGS):
        fabric = fabric_of(patches[flag * len(patches) // _FLAGS])
        (x0, y0), (x1, y1) = string(flag * pitch + 3), string((flag + 1) * pitch - 3)
        corners = [(x0, y0), (x1, y1), ((x0 + x1) / 2 - (y1 - y0), (y0 + y1) / 2 + 64)]
        face = cloth(fabric, 20 * sketch.scale, *sketch.image.size)
        sketch.image.paste(face, mask=sketch.stencil(corners))
        sketch.line([*corners, corners[0]], 2, darker(fabric.dye, 3))
    sketch.line([string(x) for x in range(0, width + 1, 20)], 4, theme.muted)
    return sketch.opaque(palette_of(theme))
