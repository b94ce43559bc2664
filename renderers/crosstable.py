"""A tournament's standings as a grid: a row for each player, and a square for each match."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from locales import tr
from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel
from renderers.art.colours import CREAM, FOREST, GOLD, SEAM, Colour, Theme, theme_named
from renderers.art.emblems import peak, trend
from renderers.art.lettering import label
from renderers.entrants import name_sprite, shortened
from renderers.picture import Picture

_HEAD = 52
_ROW = 58
_GAP = 4
_GRID = 504
_WIDEST_SQUARE = 74
_SIZE = 32
_ARROW = 44


class Mark(Enum):
    """A win is dark, a draw bright and a loss bare, so they differ to any eye."""

    WON = auto()
    DRAWN = auto()
    LOST = auto()
    LIVE = auto()
    TO_COME = auto()
    NONE = auto()


class Square(NamedTuple):
    mark: Mark
    text: str = ""


class Line(NamedTuple):
    rank: int
    name: str  # as `drawable` gives it
    squares: Sequence[Square]
    points: str
    gone: bool = False
    heading: int = 0  # 1 if they would go up a division, and -1 if down


def crosstable(
    heads: Sequence[int], lines: Sequence[Line], theme: str, *, by_round: bool
) -> Picture:
    """The `heads` of its up to 12 columns are opponents' ranks, or else rounds."""
    colours = theme_named(theme)
    canvas = Canvas.blank(colours, MARGIN + _HEAD + _ROW * len(lines) + MARGIN)
    pitch = min(_WIDEST_SQUARE, _GRID // len(heads))
    points = max(label(colours, n.points, 36, SEAM, GOLD).width for n in lines) + 22
    grid = WIDTH - MARGIN - max(points, 64) - pitch * len(heads)
    for column, head in enumerate(heads):
        canvas.text(str(head), _SIZE, grid + pitch * column + pitch // 2, MARGIN + 26, muted=True)
    canvas.put(peak(colours, 38, colours.ground), WIDTH - MARGIN - 10, MARGIN + 24, RIGHT)
    names = MARGIN + 12 + 19 * len(str(lines[-1].rank))
    room = _room(names, grid) - _ARROW * any(line.heading for line in lines)
    everyone = [line.name for line in lines]
    for number, line in enumerate(lines):
        y = MARGIN + _HEAD + _ROW * number + _ROW // 2
        name = shortened(line.name, everyone, _SIZE, room)
        _draw_player(canvas, line._replace(name=name), y, names, grid, room)
        for column, square in enumerate(line.squares):
            _draw_square(canvas, square, grid + pitch * column + pitch // 2, y, pitch - _GAP)
    if by_round:
        alt = tr("The standings, with each player's opponent and result in the latest rounds.")
    else:
        alt = tr("The cross-table, with each player's result against each other.")
    return Picture("standings.png", canvas.png(), f"{alt} {_told(lines)}")


def _room(names: int, grid: int) -> int:
    """Return the width that a name may take, between the rank and the squares."""
    return grid - names - 16


def _draw_player(canvas: Canvas, line: Line, y: int, names: int, grid: int, room: int) -> None:
    theme = canvas.theme
    leads = line.rank == 1 and line.points != "0" and not line.gone
    ink, ground = (SEAM, GOLD) if leads else (theme.muted if line.gone else theme.ink, theme.card)
    canvas.put(panel(theme, grid - MARGIN - 4, _ROW - 6, ground, theme.ground), MARGIN, y, LEFT)
    rank = label(theme, str(line.rank), _SIZE, ink if leads else theme.muted, ground)
    canvas.put(rank, names - 6, y, RIGHT)
    name = name_sprite(theme, line.name, (36, _SIZE), room, ink, ground)
    canvas.put(name, names + 6, y, LEFT)
    if line.heading:
        canvas.put(trend(theme, _ARROW - 8, line.heading > 0, ground), grid - 12, y, RIGHT)
    if line.gone:
        canvas.fill((names + 6, y, names + 6 + name.width, y + 3), ink)
    canvas.text(line.points, 36, WIDTH - MARGIN - 14, y, RIGHT)


def _draw_square(canvas: Canvas, square: Square, x: int, y: int, width: int) -> None:
    theme = canvas.theme
    if square.mark is Mark.NONE:
        canvas.fill((x - 8, y - 1, x + 8, y + 2), theme.thread)
        return
    ink, ground = _colours(theme, square.mark)
    hem = theme.muted if square.mark is Mark.LIVE and square.text else None
    canvas.put(panel(theme, width, _ROW - 6, ground, theme.ground, hem), x, y)
    if square.text:
        canvas.put(label(theme, square.text, _SIZE, ink, ground), x, y)
    elif square.mark is Mark.LIVE:
        canvas.put(icons.hourglass(theme, 32, ground), x, y)


def _colours(theme: Theme, mark: Mark) -> tuple[Colour, Colour]:
    bare = theme.ink if mark is Mark.LIVE else theme.muted, theme.card
    return {Mark.WON: (CREAM, FOREST), Mark.DRAWN: (SEAM, GOLD)}.get(mark, bare)


def _told(lines: Sequence[Line]) -> str:
    """Each player's results in the order of the columns. The names stand beside the picture."""
    signs = {Mark.WON: "1", Mark.DRAWN: "½", Mark.LOST: "0"}
    return " ".join(
        tr("Rank {rank}: {results}.", rank=line.rank, results=results)
        for line in lines
        if (results := " ".join(signs.get(square.mark, "–") for square in line.squares))
    )
