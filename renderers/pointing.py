"""The table, with a frame around each thing to which a lesson points."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.position import Position
from engine.shapes import shape_of, size
from renderers import offer, players, stretch, tabletop
from renderers.art.canvas import MARGIN
from renderers.art.colours import ALERT, CREAM
from renderers.picture import Picture
from renderers.quilt import side_by_side

_Box = tuple[int, int, int, int]
_BUTTONS = MARGIN + 58, MARGIN - 2, MARGIN + 176, MARGIN + players.RIBBON_HEIGHT + 2
_AROUND_A_SPACE = 44


@dataclass(frozen=True)
class Pointers:
    """`buttons` and `squares` are the first seat's."""

    buttons: bool = False
    squares: int = 0
    spaces: tuple[int, ...] = ()  # one frame holds them all, and those between
    slot: int = 0  # in the offer, from 1


def pointing(position: Position, theme: str, pointers: Pointers) -> Picture:
    canvas = tabletop.overview_canvas(position, theme)
    boxes = list(_boxes(position, pointers))
    for reach, colour in ((8, CREAM), (5, ALERT)):
        for left, top, right, bottom in boxes:
            for x in (left, right):
                canvas.fill((x - reach, top - reach, x + reach, bottom + reach), colour)
            for y in (top, bottom):
                canvas.fill((left - reach, y - reach, right + reach, y + reach), colour)
    return Picture("table.png", canvas.png(), tabletop.overview_alt(position))


def _boxes(position: Position, pointers: Pointers) -> Iterator[_Box]:
    track_top, offer_top = tabletop.tops(position)
    if pointers.buttons:
        yield _BUTTONS
    if pointers.squares:
        quilt = side_by_side(position.variant, players.QUILT_TOP)[0]
        left, top = quilt.corner(pointers.squares)
        width, height = size(shape_of(pointers.squares))
        yield left, top, left + width * quilt.cell, top + height * quilt.cell
    if pointers.spaces:
        centres = stretch.centres(position, track_top)
        left, y = centres[min(pointers.spaces)]
        right, _ = centres[max(pointers.spaces)]
        reach = _AROUND_A_SPACE
        yield left - reach, y - reach, right + reach, y + reach
    if pointers.slot:
        left = MARGIN + (pointers.slot - 1) * offer.CARD_PITCH
        yield left, offer_top, left + offer.CARD_WIDTH, offer_top + offer.CARD_HEIGHT
