"""The planning board: coming patches laid on a quilt, beside eight to choose from."""

from collections.abc import Sequence

from engine.ghost import marked
from engine.position import Position, Sewn
from engine.shapes import size
from engine.squares import spell
from locales import tr
from renderers import workbench
from renderers.art.canvas import MARGIN, Canvas, tag
from renderers.art.colours import SEAM, SEAT_COLOURS, theme_named
from renderers.art.patches import patch_sprite
from renderers.picture import Picture
from renderers.prices import price
from renderers.words import described, seat_name, summed_up


def plan(position: Position, seat: int, laid: Sequence[Sewn], first: int, theme: str) -> Picture:
    """Patches are numbered by their place in `position.coming`. The sheet skips the `first`."""
    colours = theme_named(theme)
    variant = position.variant
    coming = position.coming
    canvas = Canvas.blank(colours, workbench.BOTTOM + MARGIN)
    quilt = workbench.large_quilt(variant)
    workbench.draw_bench(canvas, quilt, position, seat, faded=bool(laid))
    sentences = [tr("{who}'s planning board.", who=seat_name(seat))]
    for patch_id, squares in laid:
        quilt.draw_patch(canvas, variant.patch(patch_id), squares)
    for patch_id, squares in laid:
        number = coming.index(patch_id) + 1
        quilt.draw_outline(canvas, squares)
        badge = tag(colours, str(number), 34, SEAM, SEAT_COLOURS[seat], SEAM, 44)
        canvas.put(badge, *quilt.middle(marked(squares)))
        sentences.append(
            tr("Patch {number} lies on {squares}.", number=number, squares=spell(squares))
        )
    planned = {sewn.patch for sewn in laid}
    for index, patch in enumerate(map(variant.patch, coming[first:][: workbench.TILES])):
        number = first + index + 1
        left, top = workbench.tile_corner(index)
        canvas.paste(
            workbench.tile(colours, number, seat if patch.id in planned else None), left, top
        )
        cell = min(24, 92 // size(patch.shape)[0]) // 2 * 2
        canvas.put(patch_sprite(patch, patch.shape, cell), left + 92, top + 48)
        figures = price(colours, patch, 32, colours.card, with_income=False)
        canvas.put(figures, left + workbench.TILE_WIDTH // 2, top + 110)
        sentences.append(summed_up(str(number), [described(patch)]))
    return Picture("plan.png", canvas.png(), " ".join(sentences))
