"""Line charts: a player's rating, and the margin through a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from locales import tr, trn
from renderers.art import emblems, icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel
from renderers.art.colours import SEAM, SEAT_COLOURS, Colour, Theme, mix, theme_named
from renderers.art.lettering import figure, inked, label, written
from renderers.art.palette import index_of
from renderers.art.sprites import Sprite
from renderers.picture import Picture
from renderers.words import seat_name

_LEFT = 164
_RIGHT = 836
_PAD = 42
_AXIS = 70  # the middle of the figures beside a chart
_MARK = 80

_Point = tuple[int, int]


@dataclass(frozen=True)
class _Chart:
    """The heights on a canvas between which a line runs."""

    top: int
    bottom: int

    def y(self, share: float) -> int:
        return round(self.bottom - share * (self.bottom - self.top))

    def points(self, shares: Sequence[float]) -> list[_Point]:
        if len(shares) == 1:
            return [((_LEFT + _RIGHT) // 2, self.y(shares[0]))]
        pitch = (_RIGHT - _LEFT) / (len(shares) - 1)
        return [(round(_LEFT + step * pitch), self.y(share)) for step, share in enumerate(shares)]

    def canvas(self, theme: Theme, below: int = 0) -> Canvas:
        canvas = Canvas.blank(theme, self.bottom + _PAD + below + MARGIN + 2)
        size = _RIGHT - _LEFT + 2 * _PAD, self.bottom - self.top + 2 * _PAD
        canvas.paste(panel(theme, *size, theme.card, theme.ground), _LEFT - _PAD, self.top - _PAD)
        return canvas


_RATINGS = _Chart(134, 364)
_MARGINS = _Chart(64, 344)


def rating_plot(ratings: Sequence[float], theme: str) -> Picture:
    """Ratings from the oldest to the newest."""
    if not ratings:
        raise ValueError("a plot needs at least one rating")
    colours = theme_named(theme)
    chart = _RATINGS
    canvas = chart.canvas(colours)
    levels = _levels(min(ratings), max(ratings))
    low = levels[0]
    span = levels[-1] - levels[0]
    points = chart.points([(rating - low) / span for rating in ratings])
    _shade(canvas, points, chart.bottom, mix(colours.card, colours.thread, 0.25))
    for level in levels:
        y = chart.y((level - low) / span)
        _draw_level(canvas, y)
        canvas.text(figure(level), 32, _AXIS, y, muted=True)
    _draw_line(canvas, chart, points)
    first = round(ratings[0])
    now = round(ratings[-1])
    best = round(max(ratings))
    headline: list[Sprite | int] = [written(colours, figure(now), 56)]
    if now != first:
        trend = emblems.trend(colours, 34, now > first, colours.ground)
        headline += [26, trend, 8, written(colours, figure(now - first, plus=True), 40)]
    canvas.row(headline, _LEFT - _PAD + 4, 54, LEFT)
    summit = max(zip(ratings, points, strict=True))[1] if len(ratings) > 1 else None
    if summit != points[-1]:
        canvas.put(icons.button(colours, 34, colours.card), *points[-1])
    if summit:
        star = emblems.peak(colours, 46, colours.ground)
        canvas.row([star, 8, written(colours, figure(best), 40)], _RIGHT + _PAD - 4, 54, RIGHT)
        canvas.put(emblems.peak(colours, 52, colours.card), *summit)
    alt = trn(
        "A chart of {count} rating, from {first} to {now}. "
        "The lowest is {lowest} and the highest {best}.",
        "A chart of {count} ratings, from {first} to {now}. "
        "The lowest is {lowest} and the highest {best}.",
        len(ratings),
        first=first,
        now=now,
        lowest=round(min(ratings)),
        best=best,
    )
    return Picture("rating.png", canvas.png(), alt)


def margin_plot(margins: Sequence[float], marks: Sequence[tuple[int, int]], theme: str) -> Picture:
    """Seat 0's expected margin before the first move and after each.

    A mark is a move, counted from 1, and the seat that made it.
    """
    if not margins:
        raise ValueError("a plot needs at least one margin")
    marks = sorted((move, seat) for move, seat in marks if 0 < move < len(margins))
    # Each side gets what it needs, but enough for its token and figure.
    least = max(max(margins) - min(margins), *map(abs, margins), 8) / 2
    high, low = (5 * ceil(max(reach, least) / 5) for reach in (max(margins), -min(margins)))
    shares = [(margin + low) / (high + low) for margin in margins]
    labels = figure(high, plus=True), "0", figure(low, plus=True)
    canvas = _tug(theme_named(theme), shares, low / (high + low), labels, marks)
    whole = [round(margin) for margin in margins]
    course = trn(
        "A chart of the margin that {who} can expect, over {count} move, from {first} to {last}.",
        "A chart of the margin that {who} can expect, over {count} moves, from {first} to {last}.",
        len(margins) - 1,
        who=seat_name(0),
        first=whole[0],
        last=whole[-1],
    )
    costly = (
        tr(
            "Move {move}, by {who}, took it from {before} to {after}.",
            move=move,
            who=seat_name(seat),
            before=whole[move - 1],
            after=whole[move],
        )
        for move, seat in marks
    )
    return Picture("margin.png", canvas.png(), " ".join([course, *costly]))


def _tug(
    colours: Theme,
    shares: Sequence[float],
    level: float,
    labels: tuple[str, str, str],
    marks: Sequence[tuple[int, int]],
) -> Canvas:
    """A line that leans from a `level` to one seat or the other. `labels` run from the top down."""
    chart = _MARGINS
    canvas = chart.canvas(colours, below=40)
    points = chart.points(shares)
    even = chart.y(level)
    _shade(canvas, points, even, mix(SEAT_COLOURS[0], colours.card, 0.25), below=even)
    _shade(canvas, points, even, mix(SEAT_COLOURS[1], colours.card, 0.25), above=even)
    _draw_level(canvas, even)
    canvas.text(labels[1], 32, _AXIS, even, muted=True)
    for seat, inwards in ((0, 1), (1, -1)):
        y = chart.y(1 - seat)
        _draw_level(canvas, y)
        canvas.put(icons.token(colours, seat, 44, colours.ground), _AXIS, y - 26 * inwards)
        canvas.text(labels[2 * seat], 32, _AXIS, y + 16 * inwards, muted=True)
    _draw_line(canvas, chart, points)
    for move in range(0, len(points), 5 if len(points) <= 41 else 10):
        canvas.text(str(move), 32, points[move][0], chart.bottom + _PAD + 23, muted=True)
    _draw_marks(canvas, points, marks)
    return canvas


def _draw_marks(canvas: Canvas, points: Sequence[_Point], marks: Sequence[tuple[int, int]]) -> None:
    """Each stands off on a stem, clear of the step that it marks and of earlier marks."""
    theme = canvas.theme
    places: list[_Point] = []
    for move, _ in marks:
        x, y = points[move]
        heights = range(_MARGINS.top + (y - _MARGINS.top) % 8, _MARGINS.bottom + 1, 8)
        room = {
            height: min(
                [
                    _MARK - 8,
                    *(dist((x, height), at) for at in (*places, *points[move - 1 : move + 1])),
                ]
            )
            for height in heights
        }
        height = max(heights, key=lambda h: (room[h], -abs(h - y)))
        canvas.fill((x - 2, min(y, height), x + 2, max(y, height)), theme.muted)
        places.append((x, height))
    for (move, seat), place in zip(marks, places, strict=True):
        canvas.put(icons.token(theme, seat, _MARK, mix(theme.card, SEAM, 0.5)), *place)
        canvas.put(label(theme, str(move), 32, SEAM, SEAT_COLOURS[seat]), *place)


def _levels(low: float, high: float) -> range:
    """Two to six round values that enclose the ratings."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low < 4 * step)
    return range(floor((low - 0.5) / step) * step, ceil((high + 0.5) / step) * step + 1, step)


def _draw_level(canvas: Canvas, y: int) -> None:
    for x in range(_LEFT, _RIGHT, 20):
        canvas.fill((x, y - 1, x + 11, y + 1), canvas.theme.thread)


def _shade(
    canvas: Canvas,
    points: Sequence[_Point],
    base: int,
    colour: Colour,
    above: int = 0,
    below: int | None = None,
) -> None:
    """Fill between the line and the height `base`, leaving alone what is `above` or `below`."""
    band = canvas.image.crop((0, above, WIDTH, below or canvas.image.height))
    area = [(points[0][0], base), *points, (points[-1][0], base)]
    ImageDraw.Draw(band).polygon([(x, y - above) for x, y in area], index_of(canvas.theme, colour))
    canvas.image.paste(band, (0, above))


def _draw_line(canvas: Canvas, chart: _Chart, points: Sequence[_Point]) -> None:
    left = _LEFT - 4
    top = chart.top - 4
    coverage = Image.new("L", (2 * (_RIGHT + 4 - left), 2 * (chart.bottom + 4 - top)))
    draw = ImageDraw.Draw(coverage)
    doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    draw.line(doubled, 255, 11)
    for point in doubled:
        draw.circle(point, 5, 255)
    theme = canvas.theme
    canvas.paste(inked(theme, coverage.reduce(2), theme.ink, theme.card), left, top)
