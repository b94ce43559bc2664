"""The value of a position: the lead so far, plus a small network's estimate of the rest."""

from itertools import accumulate

from engine.search.compiling import internal
from engine.search.intrinsics import network
from engine.search.layout import BITS, PATCHES, POINT, PROSPECTS, SPACES, SQUARES, Memory, State
from engine.search.rules import finished, lead, result

_PURSES = 48
_INCOMES = 32
_TRAILS = 8
_REACHES = 14
_PHASES = 8
_SEAT = (SPACES, _PURSES, _INCOMES, SQUARES, PROSPECTS + 2)

# Each group of inputs switches on one of its rows in the network's table. Before those rows come
# the weights of the two quilts' room, and the output weights for each phase of the game.
_CIRCLE = (*[4 * PATCHES] * 3, *[2 * PATCHES] * 3, PATCHES, PATCHES)
GROUPS = (*_SEAT, *_SEAT, 2 * _TRAILS, 8 * _REACHES, 2 * PATCHES, *_CIRCLE)
OUTPUTS = 2
STARTS = tuple(accumulate(GROUPS, initial=OUTPUTS + _PHASES))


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
def _offered(m: Memory, state: State, index: int) -> int:
    """A patch of the circle, with whether the mover can pay for it, and whether the other can."""
    patch = state.circle[index]
    mine, theirs = state.seats[state.mover].buttons, state.seats[1 - state.mover].buttons
    row = 2 * patch + (m.cost[patch] <= theirs)
    return int(2 * row + (m.cost[patch] <= mine) if index < 3 else row)


@internal
def inputs(m: Memory, state: State) -> tuple[tuple[int, ...], int, int, int]:
    """The rows that a state switches on, the two quilts' room, and the row of output weights."""
    seat, other = state.seats[state.mover], state.seats[1 - state.mover]
    trail = min(abs(other.time - seat.time), _TRAILS - 1) + (_TRAILS if state.owed else 0)
    reach = max(0, min(m.leather_at[state.leather_gone] - seat.time, _REACHES - 1))
    shared = (
        STARTS[10] + trail,
        STARTS[11] + (m.leather_count - state.leather_gone) * _REACHES + reach,
        STARTS[12] + state.count + (PATCHES if state.waiting else 0),
        STARTS[13] + _offered(m, state, 0),
        STARTS[14] + _offered(m, state, 1),
        STARTS[15] + _offered(m, state, 2),
        STARTS[16] + _offered(m, state, 3),
        STARTS[17] + _offered(m, state, 4),
        STARTS[18] + _offered(m, state, 5),
        STARTS[19] + state.circle[6],
        STARTS[20] + state.circle[7],
    )
    rows = _seat_rows(state, state.mover, 0) + _seat_rows(state, 1 - state.mover, 5) + shared
    phase = seat.time * _PHASES // (m.last_space + 1)
    return rows, seat.room + 16 * POINT, other.room + 16 * POINT, OUTPUTS + phase


@internal
def estimate(m: Memory, state: State) -> int:
    """The final margin that `state.mover` can expect."""
    if finished(m, state):
        return result(m, state)
    rows, room, other_room, output = inputs(m, state)
    rest = network(m.network, rows, room, other_room, output) * POINT >> 2 * BITS
    return lead(m, state) * POINT + rest
