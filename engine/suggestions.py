"""The order in which a patch's legal placements are suggested to a player."""

from engine import ghost
from engine.position import Position
from engine.variants import Patch


def suggested(position: Position, seat: int, patch: Patch) -> tuple[int, ...]:
    """Every legal placement on a seat's quilt, the best first."""
    fits = tuple(position.fits(patch, seat))
    return ghost.ranked(fits, position.players[seat].filled, position.variant.side)
