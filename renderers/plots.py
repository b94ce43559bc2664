"""Line charts: a player's rating, and the winning chances through a game."""

from collections.abc import Sequence
from itertools import count
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel
from renderers.art.colours import SEAM, SEAT_COLOURS, Colour, Theme, mix, theme_named
from renderers.art.lettering import figure, inked, label
from renderers.art.palette import index_of
from renderers.picture import Picture
from renderers.words import SEAT_NAMES, counted

_HEIGHT = 540
_LEFT, _TOP, _RIGHT, _BOTTOM = 150, 124, 840, 444
_PAD = 32
_MARK = 68

_Point = tuple[int, int]


def rating_plot(ratings: Sequence[float], theme: str) -> Picture:
    """Ratings from the oldest to the newest."""
    if not ratings:
        raise ValueError("a plot needs at least one rating")
    colours, now = theme_named(theme), round(ratings[-1])
    canvas = _chart(colours, f"Rating {figure(now)}")
    levels = _levels(min(ratings), max(ratings))
    low, span = levels[0], levels[-1] - levels[0]
    points = _points([(rating - low) / span for rating in ratings])
    _shade(canvas, points, _BOTTOM, mix(colours.card, colours.thread, 0.25))
    for level in levels:
        _draw_level(canvas, (level - low) / span, figure(level))
    _draw_line(canvas, points)
    canvas.put(icons.button(colours, 34, colours.card), *points[-1])
    first, best = round(ratings[0]), round(max(ratings))
    if len(ratings) > 1:
        summary = f"{figure(now - first, plus=True)}, best {figure(best)}"
        canvas.text(summary, 36, WIDTH - MARGIN - 12, 54, RIGHT, muted=True)
        canvas.text("earlier", 32, _LEFT, _HEIGHT - 42, LEFT, muted=True)
    canvas.text("now", 32, points[-1][0], _HEIGHT - 42, muted=True)
    alt = (
        f"A chart of {counted(len(ratings), 'rating')}, from {first} to {now}. "
        f"The lowest is {round(min(ratings))} and the highest {best}."
    )
    return Picture("rating.png", canvas.png(), alt)


def chances_plot(chances: Sequence[float], marks: Sequence[tuple[int, int]], theme: str) -> Picture:
    """Seat 0's chance before the first move and after each. Marks are (move from 1, seat)."""
    if not chances:
        raise ValueError("a plot needs at least one chance")
    colours = theme_named(theme)
    canvas = _chart(colours, "Winning chances")
    chances = [min(1.0, max(0.0, chance)) for chance in chances]
    marks = sorted((move, seat) for move, seat in marks if 0 < move < len(chances))
    points, even = _points(chances), _y(0.5)
    _shade(canvas, points, even, mix(SEAT_COLOURS[0], colours.card, 0.25), below=even)
    _shade(canvas, points, even, mix(SEAT_COLOURS[1], colours.card, 0.25), above=even)
    _draw_level(canvas, 0.5, "even")
    for seat in (0, 1):
        y = _y(1 - seat)
        _draw_level(canvas, 1 - seat, "")
        canvas.put(icons.token(colours, seat, 52, colours.ground), 68, y + (6 if seat else -6))
        canvas.text("100%", 30, 68, y + (-38 if seat else 38), muted=True)
    _draw_line(canvas, points)
    for move in range(0, len(points), 5 if len(points) <= 41 else 10):
        canvas.text(str(move), 32, points[move][0], _HEIGHT - 42, muted=True)
    canvas.text("move", 32, 68, _HEIGHT - 42, muted=True)
    _draw_marks(canvas, points, marks)
    return Picture("chances.png", canvas.png(), _chances_alt(chances, marks))


def _draw_marks(canvas: Canvas, points: Sequence[_Point], marks: Sequence[tuple[int, int]]) -> None:
    """A mark that would cover an earlier one stands off on a stem."""
    theme = canvas.theme
    places: list[_Point] = []
    for move, _ in marks:
        x, y = points[move]
        heights = range(_TOP + (y - _TOP) % 8, _BOTTOM + 1, 8)
        clear = [h for h in heights if all(dist((x, h), place) > _MARK - 6 for place in places)]
        height = min(clear, key=lambda h: abs(h - y), default=y)
        canvas.fill((x - 2, min(y, height), x + 2, max(y, height)), theme.muted)
        places.append((x, height))
    for (move, seat), place in zip(marks, places, strict=True):
        canvas.put(icons.token(theme, seat, _MARK, mix(theme.card, SEAM, 0.5)), *place)
        canvas.put(label(theme, str(move), 28, SEAM, SEAT_COLOURS[seat]), *place)


def _chances_alt(chances: Sequence[float], marks: Sequence[tuple[int, int]]) -> str:
    costly = "".join(
        f" Move {move}, by {SEAT_NAMES[seat]}, took it from {chances[move - 1]:.0%} "
        f"to {chances[move]:.0%}."
        for move, seat in marks
    )
    return (
        f"A chart of {SEAT_NAMES[0]}'s winning chance over {counted(len(chances) - 1, 'move')}, "
        f"from {chances[0]:.0%} to {chances[-1]:.0%}.{costly}"
    )


def _chart(theme: Theme, title: str) -> Canvas:
    canvas = Canvas.blank(theme, _HEIGHT)
    canvas.text(title, 48, MARGIN + 12, 54, LEFT)
    size = _RIGHT - _LEFT + 2 * _PAD, _BOTTOM - _TOP + 2 * _PAD
    canvas.paste(panel(theme, *size, theme.card, theme.ground), _LEFT - _PAD, _TOP - _PAD)
    return canvas


def _levels(low: float, high: float) -> range:
    """Two to six round values that enclose the ratings."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low < 4 * step)
    return range(floor((low - 0.5) / step) * step, ceil((high + 0.5) / step) * step + 1, step)


def _y(share: float) -> int:
    return round(_BOTTOM - share * (_BOTTOM - _TOP))


def _points(shares: Sequence[float]) -> list[_Point]:
    if len(shares) == 1:
        return [((_LEFT + _RIGHT) // 2, _y(shares[0]))]
    pitch = (_RIGHT - _LEFT) / (len(shares) - 1)
    return [(round(_LEFT + step * pitch), _y(share)) for step, share in enumerate(shares)]


def _draw_level(canvas: Canvas, share: float, name: str) -> None:
    y = _y(share)
    for x in range(_LEFT, _RIGHT, 20):
        canvas.fill((x, y - 1, x + 11, y + 1), canvas.theme.thread)
    if name:
        canvas.text(name, 32, 68, y, muted=True)


def _shade(
    canvas: Canvas,
    points: Sequence[_Point],
    base: int,
    colour: Colour,
    above: int = 0,
    below: int = _HEIGHT,
) -> None:
    """Fill between the line and the height `base`, leaving alone what is `above` or `below`."""
    band = canvas.image.crop((0, above, WIDTH, below))
    area = [(points[0][0], base), *points, (points[-1][0], base)]
    ImageDraw.Draw(band).polygon([(x, y - above) for x, y in area], index_of(canvas.theme, colour))
    canvas.image.paste(band, (0, above))


def _draw_line(canvas: Canvas, points: Sequence[_Point]) -> None:
    left, top = _LEFT - 4, _TOP - 4
    coverage = Image.new("L", (2 * (_RIGHT + 4 - left), 2 * (_BOTTOM + 4 - top)))
    draw = ImageDraw.Draw(coverage)
    doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    draw.line(doubled, 255, 11)
    for point in doubled:
        draw.circle(point, 5, 255)
    theme = canvas.theme
    canvas.paste(inked(theme, coverage.reduce(2), theme.ink, theme.card), left, top)
