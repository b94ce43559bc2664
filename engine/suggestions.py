"""The order in which a patch's legal placements are suggested to a player."""

from functools import lru_cache

from engine import ghost
from engine.position import Position
from engine.shapes import placements
from engine.squares import STRIDE, whole
from engine.variants import Patch

# What each thing that a placement leaves counts against it. A heavier gap wins more tiles, but
# leaves more squares empty; `benchmarks.suggestions` measures both.
_OUTLINE = 8  # for each side of a free square that meets a patch or the edge
_DEAD_END = 4  # for each free square with one free neighbour, or none
_GAP = 5  # for each square that the most promising 7×7 block lacks
_HOLE = 4  # and more for each of those that only leather can fill


def suggested(position: Position, seat: int, patch: Patch) -> tuple[int, ...]:
    """Every legal placement on a seat's quilt, the best first.

    While the tile is to be had, those that win it lead, and the rest weigh a snug fit against
    filling a 7×7 block. Otherwise the snuggest comes first.
    """
    tile_side = 0 if position.bonus_gap(seat) is None else position.variant.bonus_side
    return _ranked(patch.shape, position.players[seat].filled, position.variant.side, tile_side)


@lru_cache(maxsize=256)
def _ranked(shape: int, filled: int, side: int, tile_side: int) -> tuple[int, ...]:
    fits = tuple(mask for mask in placements(shape, side) if not mask & filled)
    if not tile_side:
        return ghost.ranked(fits, filled, side)
    free = whole(side) & ~filled
    gaps = [block & free for block in placements(whole(tile_side), side)]
    # A block that is behind by the patch's whole area can't become the fullest.
    limit = min(map(int.bit_count, gaps)) + shape.bit_count()
    gaps = [gap for gap in gaps if gap.bit_count() < limit]

    def cost(mask: int) -> tuple[bool, int, int]:
        rest = free ^ mask
        roughness, holes = _surveyed(rest)
        to_tile = min(
            [_GAP * (gap & rest).bit_count() + _HOLE * (gap & holes).bit_count() for gap in gaps]
        )
        return to_tile > 0, roughness + to_tile, mask

    return tuple(sorted(fits, key=cost))


def _surveyed(free: int) -> tuple[int, int]:
    """How awkward the free squares are to fill, and which of them are lone holes."""
    left = free & (free << 1)
    right = free & (free >> 1)
    up = free & (free << STRIDE)
    down = free & (free >> STRIDE)
    across = left | right
    along = up | down
    outline = 4 * free.bit_count() - 2 * (left.bit_count() + up.bit_count())
    dead_ends = free ^ ((left & right) | (up & down) | (across & along))
    return _OUTLINE * outline + _DEAD_END * dead_ends.bit_count(), free ^ (across | along)
