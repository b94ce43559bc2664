"""The rules again, compiled. A differential test holds them to `engine.position`."""

from engine.position import EMPTY_PENALTY
from engine.search.compiling import compiled, internal
from engine.search.layout import LEATHER, NOBODY, PASS, POINT, Memory, State
from engine.search.quilts import appraise, covered, mixed


@internal
def finished(m: Memory, state: State) -> bool:
    return state.seats[state.mover].time == m.last_space and not state.owed


@internal
def lead(m: Memory, state: State) -> int:
    """The mover's lead in points, with the income still to come."""
    points = 0
    for index in range(2):
        seat = state.seats[index]
        score = seat.buttons + seat.income * m.paydays_left[seat.time] - EMPTY_PENALTY * seat.empty
        if state.tile_owner == index:
            score += m.tile_points
        points += score if index == state.mover else -score
    return points


@internal
def result(m: Memory, state: State) -> int:
    """A finished game's value to `state.mover`. The tie-break is worth a quarter of a point."""
    return lead(m, state) * POINT + (POINT // 4 if state.first_home == state.mover else -POINT // 4)


@internal
def _sew(m: Memory, state: State, patch: int, spot: int, room: int, prospect: int) -> None:
    seat = state.seats[state.mover]
    low, high = covered(m, spot)
    seat.low ^= low
    seat.high ^= high
    seat.empty -= m.area[patch]
    seat.room, seat.prospect = room, prospect
    if prospect == 0:
        state.tile_open, state.tile_owner = 0, state.mover
        other = state.seats[1 - state.mover]
        other.room, other.prospect = appraise(m, other.low, other.high, 0)


@internal
def _take(m: Memory, before: State, state: State, action: int) -> None:
    """Remove a patch from the circle, and move the neutral token to its place."""
    count = before.count - 1
    for index in range(count - action):
        state.circle[index] = before.circle[index + action + 1]
    for index in range(action):
        state.circle[count - action + index] = before.circle[index]
    state.circle[count] = 0
    state.circle_key ^= 1 << before.circle[action]
    if state.waiting and count == m.joins_at:
        for index in range(state.waiting):
            state.circle[count + index] = m.reserve[index]
        count += state.waiting
        state.waiting = 0
        # Where the blue patches join is part of the circle's order from now on.
        state.circle_key = mixed(state.circle_key, state.circle[0] << 48)
    state.count = count


@compiled
def play(m: Memory, ply: int, action: int, spot: int, room: int, prospect: int) -> None:
    """Make a legal move from the state at `ply`, into the next. The last three are an option's."""
    before = m.states[ply]
    m.states[ply + 1] = before
    state = m.states[ply + 1]
    mover = state.mover
    seat, other = state.seats[mover], state.seats[1 - mover]
    if state.owed:
        _sew(m, state, LEATHER, spot, room, prospect)
        state.owed -= 1
    else:
        if action == PASS:
            end = min(other.time + 1, m.last_space)
            seat.buttons += end - seat.time
        else:
            patch = state.circle[action]
            end = min(seat.time + m.time[patch], m.last_space)
            seat.buttons -= m.cost[patch]
            seat.income += m.income[patch]
            _sew(m, state, patch, spot, room, prospect)
            _take(m, before, state, action)
        seat.buttons += seat.income * (m.paydays_left[seat.time] - m.paydays_left[end])
        seat.time = end
        if m.leather_by[end] > state.leather_gone:
            state.owed = min(m.leather_by[end] - state.leather_gone, seat.empty)
            state.leather_gone = m.leather_by[end]
        if end == m.last_space and state.first_home == NOBODY:
            state.first_home = mover
    if not state.owed and seat.time > other.time:
        state.mover = 1 - mover
