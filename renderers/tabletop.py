"""The pictures that are posted after each move."""

from dataclasses import replace
from random import Random

from engine import variants
from engine.position import OFFER_SIZE, Deal, Position
from renderers.art.colours import theme_named
from renderers.art.patches import patch_sprite
from renderers.fitting import preview
from renderers.offer import offer_picture
from renderers.picture import Picture
from renderers.players import quilts_picture
from renderers.quilt import HALF, cell_size
from renderers.track import track_picture


def table(position: Position, theme: str) -> tuple[Picture, ...]:
    """The quilts, the time track and, until the game is over, the offer; to be shown stacked."""
    colours = theme_named(theme)
    pictures = quilts_picture(position, colours), track_picture(position, colours)
    return pictures if position.finished else (*pictures, offer_picture(position, colours))


def warm(theme: str) -> None:
    """Draw ahead the sprites that tables and previews would otherwise draw at first need."""
    for variant in {
        variant.box: variant for variant in map(variants.load, variants.NAMES)
    }.values():
        start = Deal.shuffled(variant, Random(0)).start()
        patches = tuple(variant.patches)
        for first in range(0, len(patches), OFFER_SIZE):
            table(replace(start, circle=patches[first:] + patches[:first]), theme)
        for patch in variant.patches.values():
            preview(start, patch.id % 2, patch, patch.shape, theme)
            patch_sprite(patch, patch.shape, cell_size(variant.side, HALF))
