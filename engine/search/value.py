"""The value of a position: the lead so far, plus a small network's estimate of the rest."""

from itertools import accumulate

from engine.search.compiling import internal
from engine.search.intrinsics import network
from engine.search.layout import PATCHES, POINT, PROSPECTS, SPACES, SQUARES, Memory, State
from engine.search.rules import finished, lead, result

_PURSES = 48
_INCOMES = 32
_TRAILS = 8
_REACHES = 14
_SEAT = (SPACES, _PURSES, _INCOMES, SQUARES, PROSPECTS + 2)

# Each group of inputs switches on one of its rows in the network's table. The table's first
# three rows are the output weights and the weights of the two quilts' room.
GROUPS = (*_SEAT, *_SEAT, 2 * _TRAILS, 8 * _REACHES, 2 * PATCHES, *[PATCHES] * 6)
STARTS = tuple(accumulate(GROUPS, initial=3))


@internal
def _seat_rows(state: State, index: int, group: int) -> tuple[int, int, int, int, int]:
    seat = state.seats[index]
    tile = seat.prospect if state.tile_open else PROSPECTS + (state.tile_owner == index)
    return (
        STARTS[group] + seat.time,
        STARTS[group + 1] + min(seat.buttons, _PURSES - 1),
        STARTS[group + 2] + min(seat.income, _INCOMES - 1),
        STARTS[group + 3] + seat.empty,
        STARTS[group + 4] + tile,
    )


@internal
def inputs(m: Memory, state: State) -> tuple[tuple[int, ...], float, float]:
    """The rows that a state switches on, and the room of the mover's and the other's quilt."""
    seat, other = state.seats[state.mover], state.seats[1 - state.mover]
    trail = min(abs(other.time - seat.time), _TRAILS - 1) + (_TRAILS if state.owed else 0)
    reach = max(0, min(m.leather_at[state.leather_gone] - seat.time, _REACHES - 1))
    shared = (
        STARTS[10] + trail,
        STARTS[11] + (m.leather_count - state.leather_gone) * _REACHES + reach,
        STARTS[12] + state.count + (PATCHES if state.waiting else 0),
        STARTS[13] + state.circle[0],
        STARTS[14] + state.circle[1],
        STARTS[15] + state.circle[2],
        STARTS[16] + state.circle[3],
        STARTS[17] + state.circle[4],
        STARTS[18] + state.circle[5],
    )
    rows = _seat_rows(state, state.mover, 0) + _seat_rows(state, 1 - state.mover, 5) + shared
    return rows, seat.room / (4 * POINT) + 4, other.room / (4 * POINT) + 4


@internal
def estimate(m: Memory, state: State) -> int:
    """The final margin that `state.mover` can expect."""
    if finished(m, state):
        return result(m, state)
    rows, room, other_room = inputs(m, state)
    return lead(m, state) * POINT + int(network(m.network, rows, room, other_room) * POINT)
