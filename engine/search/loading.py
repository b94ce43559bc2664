"""Filling the kernel's memory from variants, positions and tuned weights, and reading it back."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from engine import variants
from engine.position import Position
from engine.search.compiling import bound
from engine.search.layout import LOW, NOBODY, SPLIT, SQUARES, STAGES, Array, Memory
from engine.search.quilts import appraise
from engine.shapes import orientations, placements
from engine.squares import whole
from engine.variants import Variant

WEIGHTS = Path(__file__).parent / "weights"
_STAGE_ENDS = (0.2, 0.36, 0.58)  # shares of the quilt still empty


def symmetries(side: int) -> Iterator[tuple[int, int, int, int, Array]]:
    """Each 3×3 window's row and column, those of an image of it, and its patterns' images."""
    bits = (np.arange(512)[:, None] >> np.arange(9)) & 1
    last = side - 3
    for swap, flip_rows, flip_columns in product((False, True), repeat=3):
        cells = np.arange(9).reshape(3, 3)
        cells = (cells.T if swap else cells)[
            :: -1 if flip_rows else 1, :: -1 if flip_columns else 1
        ]
        images = bits[:, cells.ravel()] @ (1 << np.arange(9))
        for row, column in product(range(last + 1), repeat=2):
            y, x = (column, row) if swap else (row, column)
            yield row, column, last - y if flip_rows else y, last - x if flip_columns else x, images


def _is_stored(row: int, column: int, side: int) -> bool:
    """A file holds one eighth of the windows; the others are their images."""
    return row <= column <= (side - 3) // 2


def save_weights(m: Memory, path: Path) -> None:
    patterns = np.zeros_like(m.patterns, np.float16)
    for row, column in product(range(7), repeat=2):
        if _is_stored(row, column, m.side):
            patterns[:, :, row, column] = m.patterns[:, :, row, column]
    np.savez_compressed(
        path,
        patterns=patterns,
        by_empty=m.by_empty,
        by_prospect=m.by_prospect,
        network=m.network.astype(np.float16),
    )


def load_weights(m: Memory, path: Path) -> None:
    with np.load(path) as file:
        patterns = file["patterns"]
        m.by_empty, m.by_prospect = file["by_empty"], file["by_prospect"]
        m.network = file["network"]
    for row, column, y, x, images in symmetries(m.side):
        if _is_stored(row, column, m.side):
            m.patterns[:, :, y, x, images] = patterns[:, :, row, column]


def memory_for(variant: Variant) -> Memory:
    """A memory that knows a variant's patches and track, with no weights yet."""
    m = Memory.zeroed()
    m.side, m.last_space = variant.side, variant.last_space
    m.tile_points, m.joins_at = variant.bonus_points, variant.reserve_joins_at
    blocks = placements(whole(variant.bonus_side), variant.side) if variant.bonus_side else ()
    m.block_count = len(blocks)
    for index, block in enumerate(blocks):
        m.blocks[index] = block & LOW, block >> SPLIT
    m.stage = STAGES - 1 - np.searchsorted(_STAGE_ENDS, np.arange(SQUARES) / variant.side**2)
    for space in range(variant.last_space + 1):
        m.paydays_left[space] = variant.paydays(space, variant.last_space)
    faces: list[int] = []
    for patch in (variants.LEATHER, *variant.patches.values()):
        m.cost[patch.id], m.time[patch.id] = patch.cost, patch.time
        m.income[patch.id], m.area[patch.id] = patch.income, patch.area
    for patch_id in range(max(variant.patches) + 1):
        faces += orientations(variant.patch(patch_id).shape)
        m.first_face[patch_id + 1] = len(faces)
    m.faces[: len(faces)] = faces
    return m


def load_position(m: Memory, position: Position) -> None:
    """Make a position the first state. The reserve is taken in the order given."""
    leather = sorted(position.leather)
    m.leather_count = len(leather)
    m.leather_at = [*leather, *[0] * (len(m.leather_at) - len(leather))]
    m.leather_by = np.searchsorted(leather, np.arange(len(m.leather_by)), side="right")
    m.reserve[: len(position.reserve)] = position.reserve
    owner = next((seat for seat in (0, 1) if position.players[seat].has_bonus), NOBODY)
    tile_open = int(bool(position.variant.bonus_side) and owner == NOBODY)
    seats = []
    for index, player in enumerate(position.players):
        free = whole(position.variant.side) & ~player.filled
        low, high = free & LOW, free >> SPLIT
        counts = player.buttons, player.income, player.time, position.empty(index)
        seats.append((low, high, *counts, *bound(appraise, m)(low, high, tile_open)))
    states: Array = m.states
    states[0] = (
        seats,
        0,
        [*position.circle, *[0] * (40 - len(position.circle))],
        len(position.circle),
        len(position.reserve),
        position.mover,
        position.leather_owed,
        0,
        tile_open,
        owner,
        NOBODY if position.first_home is None else position.first_home,
    )
