"""A patch's cost, time and income as a row of signs and figures."""

from engine.variants import Patch
from renderers.art import icons
from renderers.art.colours import Colour, Theme
from renderers.art.lettering import label
from renderers.art.sprites import Sprite


def price(theme: Theme, patch: Patch, size: int, ground: Colour) -> list[Sprite | int]:
    """The items for `Canvas.row`."""
    items: list[Sprite | int] = []
    for icon, number in (
        (icons.button, patch.cost),
        (icons.hourglass, patch.time),
        (icons.income, patch.income),
    ):
        sign = icon(theme, size * 4 // 5, ground)
        items += [sign, size // 14, label(theme, str(number), size, theme.ink, ground)]
        items.append(size * size // 140)
    return items[:-1]
