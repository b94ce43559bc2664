"""The pictures that are posted after each move."""

from random import Random

from engine import variants
from engine.position import Deal, Position
from engine.shapes import orientations
from renderers.art.colours import theme_named
from renderers.art.patches import patch_sprite
from renderers.fitting import SPAN, preview
from renderers.offer import offer_picture, swatch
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
    for variant in map(variants.load, variants.NAMES):
        start = Deal.shuffled(variant, Random(0)).start()
        table(start, theme)
        for patch in variant.patches.values():
            swatch(theme_named(theme), patch)
            preview(start, patch.id % 2, patch, patch.shape, theme)
            for shape in orientations(patch.shape):
                for span in (HALF, SPAN):
                    patch_sprite(patch, shape, cell_size(variant.side, span))
