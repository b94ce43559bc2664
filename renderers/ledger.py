"""Where a game's margin came from: a strip of cloth for each part, and their sum."""

from engine.ledger import Part, Parts
from engine.variants import Variant
from locales import tr
from renderers.art import icons
from renderers.art.canvas import MARGIN, WIDTH, Canvas, panel, tag
from renderers.art.colours import GOLD, SEAM, SEAT_COLOURS, Colour, Theme, darker, mix, theme_named
from renderers.art.lettering import figure, label
from renderers.art.sprites import Sprite
from renderers.picture import Picture
from renderers.words import seat_name

_HEIGHT = 440
_SIGNS_Y = 66
_TOP, _BOTTOM = 112, _HEIGHT - MARGIN - 12  # between which the strips and their figures lie
_FIGURE = 56  # the room for one
_LEFT = 104
_SUM_WIDTH = 170
_STRIP = 84
_THINNEST = 8


def ledger(parts: Parts, seat: int, variant: Variant, theme: str) -> Picture:
    """The parts are a seat's lead in each. Its own rise, and the opponent's hang."""
    colours = theme_named(theme)
    canvas = Canvas.blank(colours, _HEIGHT)
    shown = [*parts]
    total = sum(parts.values())
    right = WIDTH - MARGIN - _SUM_WIDTH - 12
    for left, width in ((MARGIN, right - MARGIN), (right + 12, _SUM_WIDTH)):
        cloth = panel(colours, width, _HEIGHT - 2 * MARGIN, colours.card, colours.ground)
        canvas.paste(cloth, left, MARGIN)
    high, low = (max(1, *(sign * n for n in (total, *parts.values()))) for sign in (1, -1))
    scale = (_BOTTOM - _TOP - 2 * _FIGURE) / max(high + low, 12)
    level = round((_TOP + _BOTTOM + (high - low) * scale) / 2)
    pitch = (right - _LEFT - 8) / len(shown)
    for number, part in enumerate(shown):
        x = round(_LEFT + (number + 0.5) * pitch)
        canvas.put(_sign(colours, part, variant), x, _SIGNS_Y)
        _draw_strip(canvas, parts[part], seat, x, level, scale)
    x = right + 12 + _SUM_WIDTH // 2
    canvas.put(label(colours, "=", 76, colours.ink, colours.card), x, _SIGNS_Y)
    _draw_strip(canvas, total, seat, x, level, scale)
    for left, end in ((MARGIN + 12, right - 12), (right + 24, WIDTH - MARGIN - 12)):
        canvas.fill((left, level - 2, end, level + 2), colours.muted)
    for side, y in ((seat, level - 36), (1 - seat, level + 36)):
        token = icons.token(colours, side, 52, mix(colours.card, SEAM, 0.5))
        canvas.put(token, MARGIN + 44, y)
    alt = tr(
        "A chart of where the margin of {who} came from. Its parts add up to {margin}.",
        who=seat_name(seat),
        margin=figure(total, plus=bool(total)),
    )
    return Picture("ledger.png", canvas.png(), alt)


def _sign(theme: Theme, part: Part, variant: Variant) -> Sprite:
    if part is Part.TILE:
        side = variant.bonus_side
        return tag(theme, f"{side}×{side}", 40, SEAM, GOLD, theme.card)
    icon = {
        Part.INCOME: icons.income,
        Part.PRICES: icons.button,
        Part.TIME: icons.hourglass,
        Part.SQUARES: icons.empty,
        Part.HANDICAP: icons.flag,
    }[part]
    return icon(theme, 60, theme.card)


def _draw_strip(canvas: Canvas, points: int, seat: int, x: int, level: int, scale: float) -> None:
    theme = canvas.theme
    length = max(_THINNEST, round(abs(points) * scale)) if points else 0
    way = 1 if points < 0 else -1
    if points:
        colour = SEAT_COLOURS[seat if points > 0 else 1 - seat]
        cloth = panel(theme, _STRIP, length, colour, theme.card, _hem(colour, length))
        canvas.paste(cloth, x - _STRIP // 2, min(level, level + way * length))
    text = label(theme, figure(points, plus=bool(points)), 52, theme.ink, theme.card)
    canvas.put(text, x, level + way * (length + _FIGURE // 2 + 4))


def _hem(colour: Colour, length: int) -> Colour | None:
    return darker(colour, 2) if length >= 32 else None
