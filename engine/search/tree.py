"""Principal variation search over whole moves, with real quilts.

Each patch is tried in its best place first. Other places come later and less deep, and more of
them are tried as the depth grows, so that a deep enough search is exhaustive.
"""

from engine.position import EMPTY_PENALTY, OFFER_SIZE
from engine.search.compiling import compiled, internal
from engine.search.intrinsics import recurse
from engine.search.layout import (
    HINT_SIZE,
    INFINITY,
    KEPT,
    LEATHER,
    PASS,
    PLACEMENTS,
    POINT,
    TABLE_SIZE,
    Frame,
    Memory,
    State,
)
from engine.search.quilts import GAPS, appraise, covered, mixed, rank, recall
from engine.search.rules import finished, play, result
from engine.search.value import estimate

_LOWER = 1
_UPPER = 2
_PROVEN = 1000  # the depth of an entry that rests on no estimate
_NO_HINT = -2
_TIME_PRICE = 2  # points that a space of the track is worth, for ordering moves
_SLACK = POINT  # a move that looks this much too weak is still searched in full...
_PER_PLY = 2 * POINT  # ...and it loses a ply for each such amount beyond
_WIDEN = 4  # plies of depth for each further placement
_WIDE = 20  # the depth from which placements beyond the cached ones are tried


@internal
def _keys(state: State) -> tuple[int, int]:
    """A key without the quilts, which lets like positions share a best action, and one with."""
    flags = state.mover | state.owed << 1 | (state.tile_owner + 1) << 4
    loose = mixed(state.circle_key, (flags | (state.first_home + 1) << 6) << 48)
    first, second = state.seats[0], state.seats[1]
    purses = first.buttons | first.income << 10 | first.time << 17
    purses |= (second.buttons | second.income << 10 | second.time << 17) << 24
    loose = mixed(loose, purses | state.circle[0] << 48)
    return loose, mixed(mixed(mixed(loose, first.low), second.low), first.high | second.high << 30)


@internal
def _order(m: Memory, state: State, frame: Frame, hint: int) -> int:
    """List the actions that the mover can pay for, the most promising first, and count them."""
    if state.owed:
        frame.order[0] = 0
        return 1
    seat = state.seats[state.mover]
    steps = min(state.seats[1 - state.mover].time + 1, m.last_space) - seat.time
    count = 0
    for action in range(PASS, min(state.count, OFFER_SIZE)):
        promise = steps * (1 - _TIME_PRICE)
        if action != PASS:
            patch = state.circle[action]
            if m.cost[patch] > seat.buttons or m.area[patch] > seat.empty:
                continue
            promise = EMPTY_PENALTY * m.area[patch] + m.income[patch] * m.paydays_left[seat.time]
            promise -= m.cost[patch] + _TIME_PRICE * min(m.time[patch], m.last_space - seat.time)
        if action == hint:
            promise = INFINITY
        at = count
        while at and promise > frame.promise[at - 1]:
            frame.order[at], frame.promise[at] = frame.order[at - 1], frame.promise[at - 1]
            at -= 1
        frame.order[at], frame.promise[at] = action, promise
        count += 1
    return count


@internal
def _place(m: Memory, state: State, frame: Frame, action: int, width: int) -> None:
    seat, options = state.seats[state.mover], frame.options[action]
    patch = LEATHER if state.owed else state.circle[action]
    recall(m, seat.low, seat.high, patch, state.tile_open, options)
    if options.total <= 1:
        return
    last_sewing = seat.time + m.time[patch] >= m.last_space and state.owed <= 1
    tile_in_reach = state.tile_open and seat.prospect % GAPS <= m.area[patch]
    if last_sewing and state.leather_gone == m.leather_count and not tile_in_reach:
        options.count = options.total = 1
    elif width > KEPT and options.total > KEPT:
        rank(m, seat.low, seat.high, patch, state.tile_open, width, options)


@compiled
def search(m: Memory, ply: int, depth: int, alpha: int, beta: int, viewer: int) -> int:
    """The value to `viewer` of the state at `ply`; outside the window, a bound on it.

    The result means nothing if `m.nodes` has reached `m.node_limit`.
    """
    state, frame = m.states[ply], m.frames[ply]
    mover = state.mover
    sign = 1
    if mover != viewer:
        sign, alpha, beta = -1, -beta, -alpha
    if finished(m, state):
        return sign * result(m, state)
    if depth <= 0:
        m.guesses += 1
        return sign * estimate(m, state)

    loose, key = _keys(state)
    entry = m.table[key & (TABLE_SIZE - 1)]
    key ^= m.salt
    hint, hinted_rank = m.hints[loose & (HINT_SIZE - 1)] + _NO_HINT, 0
    if depth > 1 and entry.key == key:
        wanted = (_LOWER if entry.value > alpha else 0) | (_UPPER if entry.value < beta else 0)
        if ply and entry.depth >= depth and entry.bound & wanted == wanted:
            m.guesses += entry.depth != _PROVEN
            return sign * entry.value
        hint, hinted_rank = entry.action, entry.rank

    count = _order(m, state, frame, hint)
    width = min(1 + depth // _WIDEN, KEPT)
    if depth >= _WIDE:
        width = min(KEPT << min((depth - _WIDE) // _WIDEN + 1, 7), PLACEMENTS - 1)
    full = depth if state.owed else depth - 1
    floor, guesses = alpha, m.guesses
    best, best_action, best_rank = -INFINITY, hint, 0
    turn, rounds = 0, 1
    while turn < rounds * count and best < beta:
        lap, action = turn // count, frame.order[turn % count]
        turn += 1
        choice = lap
        if action == PASS:
            if lap:
                continue
            play(m, ply, PASS, 0, 0, 1)
        else:
            options = frame.options[action]
            if lap == 0:
                _place(m, state, frame, action, width)
                options.count = min(options.count, width)
                rounds = max(rounds, options.count)
                m.guesses += options.count < options.total
            if lap >= options.count:
                continue
            if action == hint and lap <= hinted_rank < options.count:
                choice = lap - 1 if lap else hinted_rank
            spot, room = options.spot[choice], options.room[choice]
            play(m, ply, action, spot, room, options.prospect[choice])
        m.nodes += 1

        reduced, before = full, m.guesses
        first = best == -INFINITY
        if full and not (first and beta - alpha > 1):
            child = m.states[ply + 1]
            looks = estimate(m, child) if child.mover == mover else -estimate(m, child)
            reduced -= max(0, alpha - looks - _SLACK) // _PER_PLY + (min(lap, 3) + 1 if lap else 0)
        value = alpha + 1
        if reduced < full:
            value = recurse(m, ply + 1, reduced, alpha, alpha + 1, mover)
        if value > alpha and full and not first and beta - alpha > 1:
            m.guesses = before
            value = recurse(m, ply + 1, full, alpha, alpha + 1, mover)
            if alpha < value < beta:
                m.guesses = before
                value = recurse(m, ply + 1, full, alpha, beta, mover)
        elif value > alpha:
            m.guesses = before
            value = recurse(m, ply + 1, full, alpha, beta, mover)
        if m.nodes >= m.node_limit:
            return 0
        best = max(best, value)
        if value > alpha:
            alpha, best_action, best_rank = value, action, choice
        if value >= beta:
            # One refutation is proof enough, whatever was guessed about the other moves.
            m.guesses = guesses + m.guesses - before

    frame.best_action, frame.best_rank = best_action, best_rank
    if best > floor:
        m.hints[loose & (HINT_SIZE - 1)] = best_action - _NO_HINT
    if depth > 1:
        entry.key, entry.value = key, best
        entry.depth = _PROVEN if m.guesses == guesses else depth
        entry.bound = (_LOWER if best > floor else 0) | (_UPPER if best < beta else 0)
        entry.action, entry.rank = best_action, best_rank if best > floor else hinted_rank
    return sign * best


@compiled
def probe(
    m: Memory, action: int, spot: int, depth: int, alpha: int, beta: int, nodes: int
) -> tuple[int, bool, int]:
    """Search one move from the first state, within a number of nodes.

    Returns its value to the mover, whether that is proven, and the nodes used.
    """
    state = m.states[0]
    seat = state.seats[state.mover]
    room, prospect = 0, 1
    if action != PASS:
        low, high = covered(m, spot)
        room, prospect = appraise(m, seat.low ^ low, seat.high ^ high, state.tile_open)
    play(m, 0, action, spot, room, prospect)
    m.nodes, m.node_limit, m.guesses = 0, nodes, 0
    value = search(m, 1, depth - 1, alpha, beta, state.mover)
    return value, m.guesses == 0, m.nodes
