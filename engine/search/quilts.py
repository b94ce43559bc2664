"""Compiled geometry: where a patch fits, and how good the quilt is afterwards."""

from engine.search.compiling import compiled, internal
from engine.search.intrinsics import lowest_bit, popcount
from engine.search.layout import CACHE_SIZE, KEPT, LOW, POINT, SPLIT, Memory, Options
from engine.squares import STRIDE

GAPS = 50  # a prospect is `lone holes * GAPS + missing squares`, and 0 means a full block
_ROW = SPLIT - STRIDE
_SPARE = 2  # placements appraised beyond those wanted, since contact is only a rough guide


@internal
def mixed(key: int, word: int) -> int:
    key = (key ^ word) * 0x2545F4914F6CDD1D
    return key ^ ((key >> 32) & 0xFFFFFFFF)


@internal
def covered(m: Memory, spot: int) -> tuple[int, int]:
    shape, shift = m.faces[spot >> 7], spot & 127
    if shift < SPLIT:
        return (shape << shift) & LOW, shape >> (SPLIT - shift)
    return 0, shape << (shift - SPLIT)


@internal
def window(low: int, high: int, row: int, column: int) -> int:
    """The 3×3 squares from a corner as nine bits. One product gathers the three rows."""
    strip = (low >> (row * STRIDE)) | (high << (SPLIT - row * STRIDE))
    return ((((strip >> column) & 0x701C07) * 0x4081) >> 14) & 511


@internal
def plan_for(m: Memory, low: int, high: int, tile_open: int) -> tuple[int, int]:
    """The most promising 7×7 block, from 1, or 0 if there is no tile left to win; and its prospect.

    Lone holes count extra, since only leather fills them.
    """
    if not tile_open:
        return 0, 1
    lone_low = low & ~(low << 1 | low >> 1 | low << STRIDE | low >> STRIDE | high << _ROW)
    lone_high = high & ~(high << 1 | high >> 1 | high << STRIDE | high >> STRIDE | low >> _ROW)
    best = 1 << 30
    for index in range(m.block_count):
        block_low, block_high = m.blocks[index, 0], m.blocks[index, 1]
        gap = popcount(low & block_low) + popcount(high & block_high)
        holes = popcount(lone_low & block_low) + popcount(lone_high & block_high)
        best = min(best, (gap + 4 * holes) << 16 | index << 12 | holes << 6 | gap)
    prospect = min(best >> 6 & 63, 3) * GAPS + (best & 63)
    return (best >> 12 & 15) + 1 if prospect else 0, prospect


@compiled
def appraise(m: Memory, low: int, high: int, tile_open: int) -> tuple[int, int]:
    """A quilt's room and its prospect of the tile.

    Room is what the quilt can expect to score for its last empty squares and for the tile.
    """
    plan, prospect = plan_for(m, low, high, tile_open)
    empty = popcount(low) + popcount(high)
    stage = m.stage[empty]
    total = m.by_empty[min(plan, 1), empty]
    if plan:
        total += m.by_prospect[stage, prospect]
    for row in range(m.side - 2):
        for column in range(7):
            total += m.patterns[plan, stage, row, column, window(low, high, row, column)]
    return int(total * POINT), prospect


@internal
def _contacts(left: int, right: int, up: int, down: int) -> tuple[int, int]:
    """For each square, the two bits of how many of its sides are closed, counting four as three."""
    across, along = left ^ right, up ^ down
    ones = (across ^ along) | ~(left | right | up | down)
    return ones, ~(left | right) | ~(up | down) | (across & along)


@internal
def _find(m: Memory, low: int, high: int, patch: int) -> int:
    """List each legal spot with its contact in `m.found`, tally the contacts, and count them."""
    ones_low, twos_low = _contacts(low << 1, low >> 1, low << STRIDE, low >> STRIDE | high << _ROW)
    ones_high, twos_high = _contacts(
        high << 1, high >> 1, high << STRIDE | low >> _ROW, high >> STRIDE
    )
    for contact in range(32):
        m.tally[contact] = 0
    total = 0
    for face in range(m.first_face[patch], m.first_face[patch + 1]):
        shifts_low = shifts_high = LOW
        squares = m.faces[face]
        while squares:
            square = lowest_bit(squares)
            squares &= squares - 1
            shifts_low &= low >> square | high << (SPLIT - square)
            shifts_high &= high >> square
        while shifts_low | shifts_high:
            if shifts_low:
                spot = face << 7 | lowest_bit(shifts_low)
                shifts_low &= shifts_low - 1
            else:
                spot = face << 7 | (lowest_bit(shifts_high) + SPLIT)
                shifts_high &= shifts_high - 1
            a, b = covered(m, spot)
            contact = popcount(a & ones_low) + popcount(b & ones_high)
            contact += 2 * (popcount(a & twos_low) + popcount(b & twos_high))
            m.tally[contact] += 1
            m.found[total] = spot << 5 | contact
            total += 1
    return total


@compiled
def rank(
    m: Memory, low: int, high: int, patch: int, tile_open: int, wanted: int, out: Options
) -> None:
    """The best `wanted` placements: any that win the tile, then by room."""
    total = _find(m, low, high, patch)
    least, enough = 32, 0
    while least and enough < wanted + _SPARE:
        least -= 1
        enough += m.tally[least]
    count = 0
    for index in range(total):
        if m.found[index] & 31 < least:
            continue
        spot = m.found[index] >> 5
        a, b = covered(m, spot)
        room, prospect = appraise(m, low ^ a, high ^ b, tile_open)
        at = count
        while at and (
            room > out.room[at - 1]
            if (prospect == 0) == (out.prospect[at - 1] == 0)
            else prospect == 0
        ):
            out.spot[at], out.room[at] = out.spot[at - 1], out.room[at - 1]
            out.prospect[at] = out.prospect[at - 1]
            at -= 1
        out.spot[at], out.room[at], out.prospect[at] = spot, room, prospect
        count = min(count + 1, wanted)
    out.count, out.total = count, total


@internal
def recall(m: Memory, low: int, high: int, patch: int, tile_open: int, out: Options) -> None:
    """`rank` for the best few, through a cache: one quilt recurs in many lines of a search."""
    key = mixed(mixed(1, low), high | patch << 32 | tile_open << 40)
    cached = m.cache[key & (CACHE_SIZE - 1)]
    if cached.key == key:
        out.count, out.total = min(cached.total, KEPT), cached.total
        for index in range(KEPT):
            out.spot[index], out.room[index] = cached.spot[index], cached.room[index]
            out.prospect[index] = cached.prospect[index] & 255
        return
    rank(m, low, high, patch, tile_open, KEPT, out)
    cached.key, cached.total = key, out.total
    for index in range(KEPT):
        cached.spot[index], cached.room[index] = out.spot[index], out.room[index]
        cached.prospect[index] = out.prospect[index]
