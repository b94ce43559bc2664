"""Every patch that is left, in the order in which it comes."""

from collections.abc import Sequence

from engine.position import OFFER_SIZE, Position
from engine.variants import Patch
from locales import in_a_row, in_parts, tr, trn
from renderers.art import emblems
from renderers.art.canvas import CENTRE, MARGIN, WIDTH, Canvas, panel, tag
from renderers.art.colours import CREAM, NAVY, Colour, theme_named
from renderers.art.lettering import label
from renderers.art.patches import patch_sprite
from renderers.picture import Picture
from renderers.prices import price

_COLUMNS = 4
_CARD_HEIGHT = 136
_GAP = 8
_ROW = _CARD_HEIGHT + _GAP
_SPAN = WIDTH - 2 * MARGIN
_HEADING = 76  # of the tray that holds the blue patches


def circle(position: Position, theme: str) -> Picture:
    """The circle, numbered by place, and on a tray below it the blue patches that wait to join."""
    patches = [position.variant.patch(n) for n in position.circle]
    waiting = [position.variant.patch(n) for n in sorted(position.reserve)]
    top = MARGIN + max(_height(patches), _ROW)
    tray = _HEADING + _height(waiting) if waiting else -_GAP
    colours = theme_named(theme)
    joins_at = position.variant.reserve_joins_at
    canvas = Canvas.blank(colours, top + tray + MARGIN)
    _draw_grid(canvas, patches, MARGIN, MARGIN, colours.ground, numbered=True)
    if not patches:
        ring = emblems.circle(colours, 110, colours.ink, colours.ground)
        none = label(colours, "= 0", 56, colours.ink, colours.ground)
        canvas.row([ring, 20, none], CENTRE, MARGIN + _CARD_HEIGHT // 2)
    if waiting:
        canvas.paste(panel(colours, _SPAN, tray, NAVY, colours.ground), MARGIN, top)
        ring = emblems.circle(colours, 60, CREAM, NAVY)
        crossed = emblems.shuffle(colours, 48, CREAM, NAVY)
        when = label(colours, f"= {joins_at}", 46, CREAM, NAVY)
        canvas.row([ring, 12, when, 44, crossed], CENTRE, top + _HEADING // 2)
        _draw_grid(canvas, waiting, MARGIN + _GAP, top + _HEADING, NAVY, numbered=False)
    return Picture("circle.png", canvas.png(), _alt(patches, waiting, joins_at))


def _height(patches: Sequence[Patch]) -> int:
    return _ROW * -(-len(patches) // _COLUMNS)


def _draw_grid(
    canvas: Canvas, patches: Sequence[Patch], left: int, top: int, ground: Colour, numbered: bool
) -> None:
    theme = canvas.theme
    pitch = (WIDTH - 2 * left + _GAP) // _COLUMNS
    width = pitch - _GAP
    for place, patch in enumerate(patches):
        row, column = divmod(place, _COLUMNS)
        x = left + column * pitch
        y = top + row * _ROW
        canvas.paste(panel(theme, width, _CARD_HEIGHT, theme.card, ground), x, y)
        middle = x + width // 2
        canvas.put(patch_sprite(patch, patch.shape, 28), middle + (28 if numbered else 0), y + 50)
        canvas.put(price(theme, patch, 33, theme.card), middle, y + _CARD_HEIGHT - 22)
        if numbered:
            offered = place < OFFER_SIZE
            ink, colour = (theme.card, theme.ink) if offered else (theme.ink, theme.ground)
            canvas.put(tag(theme, str(place + 1), 32, ink, colour, theme.card, 50), x + 32, y + 29)


def _alt(patches: Sequence[Patch], waiting: Sequence[Patch], joins_at: int) -> str:
    """Bare figures, because 33 patches in words would overrun Discord's limit."""

    def figures(patch: Patch) -> str:
        return in_a_row(map(str, (patch.area, patch.cost, patch.time, patch.income)))

    if not patches:
        return tr("The circle is empty.")
    sentences = [tr("The circle in order, each patch as squares, cost, time, income.")]
    for place, patch in enumerate(patches, 1):
        sentences.append(tr("Place {place}: {figures}.", place=place, figures=figures(patch)))
    if waiting:
        sentences.append(
            trn(
                "Blue patches, which join shuffled when {count} patch is left: {patches}.",
                "Blue patches, which join shuffled when {count} patches are left: {patches}.",
                joins_at,
                patches=in_parts(map(figures, waiting)),
            )
        )
    return " ".join(sentences)
