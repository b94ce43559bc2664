"""Every patch that is left, in the order in which it comes."""

from collections.abc import Sequence

from engine.position import OFFER_SIZE, Position
from engine.variants import Patch
from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel, tag
from renderers.art.colours import theme_named
from renderers.art.lettering import label
from renderers.art.patches import patch_sprite
from renderers.art.sprites import Sprite
from renderers.picture import Picture
from renderers.prices import price

_COLUMNS = 4
_CARD_WIDTH, _CARD_HEIGHT = 209, 140
_PITCH, _ROW = _CARD_WIDTH + 8, _CARD_HEIGHT + 8
_HEADING = 66


def circle(position: Position, theme: str) -> Picture:
    """The circle, numbered by place, and apart from it the blue patches that wait to join."""
    patches = [position.variant.patch(n) for n in position.circle]
    waiting = [position.variant.patch(n) for n in sorted(position.reserve)]
    top = MARGIN + _height(patches)
    canvas = Canvas.blank(theme_named(theme), top + (_height(waiting) if waiting else 0) + 12)
    title = "The circle" if patches else "The circle is empty"
    canvas.text(title, 42, MARGIN + 10, MARGIN + 30, LEFT)
    if patches:
        _draw_key(canvas)
    _draw_grid(canvas, patches, MARGIN, numbered=True)
    if waiting:
        left = position.variant.reserve_joins_at
        heading = f"Blue patches: join shuffled when {left} are left"
        canvas.text(heading, 38, MARGIN + 10, top + 32, LEFT)
        _draw_grid(canvas, waiting, top, numbered=False)
    return Picture("circle.png", canvas.png(), _alt(patches, waiting))


def _height(patches: Sequence[Patch]) -> int:
    return _HEADING + _ROW * -(-len(patches) // _COLUMNS)


def _draw_key(canvas: Canvas) -> None:
    theme = canvas.theme
    items: list[Sprite | int] = []
    for icon, word in ((icons.button, "cost"), (icons.hourglass, "time"), (icons.income, "income")):
        meaning = label(theme, word, 32, theme.muted, theme.ground)
        items += [24, icon(theme, 30, theme.ground), 6, meaning]
    canvas.row(items, WIDTH - MARGIN - 10, MARGIN + 30, RIGHT)


def _draw_grid(canvas: Canvas, patches: Sequence[Patch], top: int, numbered: bool) -> None:
    theme = canvas.theme
    for place, patch in enumerate(patches):
        row, column = divmod(place, _COLUMNS)
        x, y = MARGIN + column * _PITCH, top + _HEADING + row * _ROW
        canvas.paste(panel(theme, _CARD_WIDTH, _CARD_HEIGHT, theme.card, theme.ground), x, y)
        middle = x + _CARD_WIDTH // 2
        canvas.put(patch_sprite(patch, patch.shape, 26), middle + (26 if numbered else 0), y + 50)
        canvas.put(price(theme, patch, 33, theme.card), middle, y + _CARD_HEIGHT - 25)
        if numbered:
            offered = place < OFFER_SIZE
            ink, colour = (theme.card, theme.ink) if offered else (theme.ink, theme.ground)
            canvas.put(tag(theme, str(place + 1), 32, ink, colour, theme.card, 50), x + 32, y + 29)


def _alt(patches: Sequence[Patch], waiting: Sequence[Patch]) -> str:
    def figures(patch: Patch) -> str:
        return f"{patch.area}, {patch.cost}, {patch.time}, {patch.income}"

    if not patches:
        return "The circle is empty."
    places = " ".join(f"Place {n}: {figures(patch)}." for n, patch in enumerate(patches, 1))
    blue = f" Blue patches waiting: {'; '.join(map(figures, waiting))}." if waiting else ""
    return f"The circle in order, each patch as squares, cost, time, income. {places}{blue}"
