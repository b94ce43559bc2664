"""A patch's cost, time and income as a row of signs and figures."""

from engine.variants import Patch
from renderers.art import icons
from renderers.art.canvas import LEFT, Canvas, widths
from renderers.art.colours import Colour, Theme
from renderers.art.lettering import label
from renderers.art.sprites import Sprite, cached


@cached
def price(
    theme: Theme, patch: Patch, size: int, ground: Colour, with_income: bool = True
) -> Sprite:
    figures = [(icons.button, patch.cost), (icons.hourglass, patch.time)]
    if with_income:
        figures.append((icons.income, patch.income))
    items: list[Sprite | int] = []
    for icon, number in figures:
        digits = label(theme, str(number), size, theme.ink, ground)
        items += [icon(theme, size * 4 // 5, ground), size // 14, digits, size // 3 - 2]
    items.pop()
    canvas = Canvas(theme, sum(widths(items)), size, ground)
    canvas.row(items, 0, size // 2, LEFT)
    return canvas.sprite()
