"""Filling the kernel's memory from variants, positions and tuned weights, and reading it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from engine import variants
from engine.position import Position
from engine.search.compiling import bound
from engine.search.layout import LOW, NOBODY, PLANS, SPLIT, SQUARES, STAGES, Array, Memory
from engine.search.quilts import appraise
from engine.shapes import orientations, placements
from engine.squares import whole
from engine.variants import Variant

WEIGHTS = Path(__file__).parent / "weights"
_STORED_PLANS = [0, 1, 2, 5]  # none, a corner, a side and the middle; the others are their images
# Quilt weights are stored in these parts of a point. Their sums are then exact in any order.
_STEPS = 128
_STAGE_ENDS = (0.2, 0.36, 0.58)  # shares of the quilt still empty


@dataclass(frozen=True)
class Symmetry:
    """Where one turn or flip of the quilt takes each plan, 3×3 window and pattern."""

    plans: Array
    rows: Array
    columns: Array
    patterns: Array


def symmetries(side: int) -> Iterator[Symmetry]:
    bits = (np.arange(512)[:, None] >> np.arange(9)) & 1
    for swap, down, across in product((False, True), (1, -1), (1, -1)):
        images = []
        for size in (3, side - 2):
            grid = np.arange(size * size).reshape(size, size)[::down, ::across]
            images.append(grid.T if swap else grid)
        # The nine blocks lie in a 3×3 grid, just as the squares of a window do.
        nine = images[0].ravel()
        windows = images[1]
        yield Symmetry(np.append(0, nine + 1), *np.divmod(windows, side - 2), bits @ (1 << nine))


def save_weights(m: Memory, path: Path) -> None:
    np.savez_compressed(
        path,
        patterns=np.round(m.patterns[_STORED_PLANS] * _STEPS).astype(np.int16),
        by_empty=np.round(m.by_empty * _STEPS) / _STEPS,
        by_prospect=np.round(m.by_prospect * _STEPS) / _STEPS,
        network=m.network,
    )


def load_weights(m: Memory, path: Path) -> None:
    with np.load(path) as file:
        stored = file["patterns"][:, :, : m.side - 2, : m.side - 2] / np.float32(_STEPS)
        m.by_empty = file["by_empty"]
        m.by_prospect = file["by_prospect"]
        m.network = file["network"]
    missing = set(range(PLANS if m.block_count else 1))
    for image, (plan, weights) in product(
        symmetries(m.side), zip(_STORED_PLANS, stored, strict=True)
    ):
        if image.plans[plan] in missing:
            missing.remove(image.plans[plan])
            rows = image.rows[..., None]
            columns = image.columns[..., None]
            m.patterns[image.plans[plan]][:, rows, columns, image.patterns] = weights


def memory_for(variant: Variant) -> Memory:
    """A memory that knows a variant's patches and track, with no weights yet."""
    m = Memory.zeroed()
    m.side = variant.side
    m.last_space = variant.last_space
    m.tile_points = variant.bonus_points
    m.joins_at = variant.reserve_joins_at
    blocks = placements(whole(variant.bonus_side), variant.side) if variant.bonus_side else ()
    m.block_count = len(blocks)
    for index, block in enumerate(blocks):
        m.blocks[index] = block & LOW, block >> SPLIT
    m.stage = STAGES - 1 - np.searchsorted(_STAGE_ENDS, np.arange(SQUARES) / variant.side**2)
    for space in range(variant.last_space + 1):
        m.paydays_left[space] = variant.paydays(space, variant.last_space)
    faces: list[int] = []
    for patch in (variants.LEATHER, *variant.patches.values()):
        m.cost[patch.id] = patch.cost
        m.time[patch.id] = patch.time
        m.income[patch.id] = patch.income
        m.area[patch.id] = patch.area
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
        low = free & LOW
        high = free >> SPLIT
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
