"""The table: as the one picture that the bot posts, and as three larger ones."""

from dataclasses import replace
from random import Random

from engine import variants
from engine.position import OFFER_SIZE, Deal, Position
from renderers import offer, players, stretch, track
from renderers.art.canvas import MARGIN, Canvas
from renderers.art.colours import theme_named
from renderers.art.patches import patch_sprite
from renderers.fitting import preview
from renderers.picture import Picture
from renderers.quilt import HALF, cell_size


def overview(position: Position, theme: str, *, known: players.Known | None = None) -> Picture:
    """Each quilt's patches after the first `known` are marked; by default, its last."""
    canvas = overview_canvas(position, theme, known)
    return Picture("table.png", canvas.png(), overview_alt(position, known))


def tops(position: Position) -> tuple[int, int]:
    """Return where the overview has its track, and where its offer."""
    track_top = players.height(position) - 10
    return track_top, track_top + stretch.HEIGHT + 6


def overview_canvas(position: Position, theme: str, known: players.Known | None = None) -> Canvas:
    track_top, offer_top = tops(position)
    canvas = Canvas.blank(theme_named(theme), offer_top + offer.HEIGHT + MARGIN)
    players.draw_players(canvas, position, known)
    stretch.draw_stretch(canvas, position, track_top)
    if not position.finished:
        offer.draw_offer(canvas, position, offer_top)
    return canvas


def overview_alt(position: Position, known: players.Known | None = None) -> str:
    alt = [players.players_alt(position, known), track.track_alt(position)]
    if not position.finished:
        alt.append(offer.offer_alt(position, coming=2))
    return " ".join(alt)


def table(position: Position, theme: str) -> tuple[Picture, ...]:
    """The quilts, the whole time track and, until the game is over, the offer."""
    colours = theme_named(theme)
    quilts = Canvas.blank(colours, players.height(position))
    players.draw_players(quilts, position)
    spiral = Canvas.blank(colours, track.board_height(position.variant) + 2 * MARGIN)
    track.draw_track(spiral, position, MARGIN)
    pictures = (
        Picture("quilts.png", quilts.png(), players.players_alt(position)),
        Picture("track.png", spiral.png(), track.track_alt(position)),
    )
    if position.finished:
        return pictures
    patches = Canvas.blank(colours, offer.HEIGHT + 2 * MARGIN)
    offer.draw_offer(patches, position, MARGIN)
    return *pictures, Picture("offer.png", patches.png(), offer.offer_alt(position))


def warm(theme: str) -> None:
    """Draw ahead the sprites that tables and previews would otherwise draw at first need."""
    for variant in map(variants.load, ("classic", "express")):
        start = Deal.shuffled(variant, Random(0)).start()
        patches = tuple(variant.patches)
        for first in range(0, len(patches), OFFER_SIZE):
            overview(replace(start, circle=patches[first:] + patches[:first]), theme)
        for patch in (variants.LEATHER, *variant.patches.values()):
            preview(start, patch.id % 2, patch, patch.shape, theme)
            patch_sprite(patch, patch.shape, cell_size(variant.side, HALF))
