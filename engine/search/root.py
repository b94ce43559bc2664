"""The top of the search: which moves to try, ever deeper, until the time is up."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from random import Random

from engine.moves import Buy, Leather, Move, Pass
from engine.position import Position
from engine.search.answers import Interrupted
from engine.search.compiling import bound
from engine.search.giving_way import halted
from engine.search.layout import INFINITY, LOW, PASS, PLACEMENTS, POINT, SPLIT, Memory
from engine.search.loading import load_position
from engine.search.quilts import rank
from engine.search.tree import probe
from engine.squares import whole
from engine.variants import LEATHER

Clock = Callable[[], float]

MAX_DEPTH = 120
ORDERS = 4  # guesses at the order of the blue patches, whose values are averaged
# With no clock, so many nodes count as a second. A search is then the same under any load.
NODES_A_SECOND = 2_000_000
_CALL = 6  # nodes that could be searched in the time of one call of the kernel
_SLICE = 4000  # nodes that may be searched before the speed is known
_LONGEST = 300_000  # nodes between looks at the clock, in case the machine suddenly gets busy
_ASPIRATION = 3 * POINT // 2


class _OutOfTime(Exception):
    pass


@dataclass(slots=True, eq=False)
class Line:
    """A move at the root, and what is known of it."""

    move: Move
    action: int
    spot: int
    place: int  # among the placements of its patch, by room, from 0
    value: int = -INFINITY  # to the mover; for all but the best, only an upper bound
    proven: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    move: Move
    margin: float  # the mover's expected final margin
    proven: bool


@dataclass(frozen=True, slots=True)
class Analysis:
    best: Finding
    depth: int
    nodes: int
    solved: bool  # no move that was asked about can do better than the best


def lines_of(m: Memory, position: Position) -> list[Line]:
    """Every legal move, each patch's placements from the best down. Loads the position."""
    load_position(m, position)
    state = m.states[0]
    options = m.frames[0].options[0]
    faces = m.faces.tolist()
    free = whole(position.variant.side) & ~position.players[position.mover].filled
    lines = [] if position.leather_owed else [Line(Pass(), PASS, 0, 0)]
    for action, patch in enumerate([LEATHER] if position.leather_owed else position.offer):
        if patch.cost > position.players[position.mover].buttons:
            continue
        bound(rank, m)(
            free & LOW, free >> SPLIT, patch.id, state.tile_open, PLACEMENTS - 1, options
        )
        for place, spot in enumerate(options.spot[: options.count].tolist()):
            squares = faces[spot >> 7] << (spot & 127)
            move = Buy(patch.id, squares) if patch.id else Leather(squares)
            lines.append(Line(move, action, spot, place))
    return lines


class Root:
    """One search of one position. It sees only `position.as_seen()`."""

    def __init__(self, m: Memory, position: Position, seed: int, clock: Clock | None) -> None:
        self._m = m
        self._clock = clock
        self._start = clock() if clock else 0.0
        self._probe = bound(probe, m)
        self._deadline = float("inf")
        self._nodes = 0
        self._spent = 0.0  # seconds, on earlier analyses
        seen = position.as_seen()
        random = Random(seed)
        self._lines = lines_of(m, seen)
        # A head start changes no choice, so the kernel leaves it out.
        self._head_start = seen.head_start(seen.mover) - seen.head_start(1 - seen.mover)
        self._blank = not seen.players[seen.mover].filled
        blue = seen.reserve
        self._orders = [random.sample(blue, len(blue)) for _ in range(ORDERS if blue else 1)]
        # The last search may have stopped at any of its orders' salts.
        m.salt = self._salt = int(m.salt) + ORDERS
        m.hints.fill(0)

    def choices(self) -> list[list[Move]]:
        """The pass, and each patch that can be had, with its placements from the likeliest down."""
        by_action: dict[int, list[Move]] = {}
        for line in self._lines:
            by_action.setdefault(line.action, []).append(line.move)
        return [*by_action.values()]

    def analyse(
        self,
        seconds: float,
        max_depth: int = MAX_DEPTH,
        among: Collection[Move] | None = None,
    ) -> Analysis:
        """Search until the time is up or the result is proven. The first depth always finishes.

        With `among`, only those moves are looked at. A further call builds on what earlier ones
        have found.
        """
        wanted = None if among is None else set(among)
        lines = [replace(line) for line in self._lines if wanted is None or line.move in wanted]
        lines.sort(key=lambda line: line.place)
        best = self._finding(lines[0])
        reached = 0
        solved = False
        self._deadline = float("inf")
        try:
            for depth in range(1, max_depth + 1):
                self._deepen(lines, depth)
                best = self._finding(lines[0])
                reached = depth
                self._deadline = self._spent + seconds
                if solved := all(line.proven for line in lines):
                    break
        except _OutOfTime:
            # Half an iteration may have found a better move.
            best = self._finding(lines[0])
        self._spent = self._elapsed()
        return Analysis(best, reached, self._nodes, solved)

    def _elapsed(self) -> float:
        return self._clock() - self._start if self._clock else self._nodes / NODES_A_SECOND

    def _deepen(self, lines: list[Line], depth: int) -> None:
        """Search the lines one ply deeper, keeping the best in front at all times."""
        leader, *others = lines
        self._settle(leader, depth)
        # On a blank quilt each placement has up to seven mirror images, which rank beside it.
        stride = 8 if self._blank else 1
        width = 1 + depth + (depth // 8) ** 3
        for count, line in enumerate(others):
            tried = line.place < width * stride and not line.place % stride
            if not (tried and self._beats(line, lines[0], depth, count)):
                continue
            if line.value > lines[0].value:
                lines.remove(line)
                lines.insert(0, line)

    def _beats(self, line: Line, best: Line, depth: int, count: int) -> bool:
        """Whether a line is better than the best so far. If so, its value is exact."""
        if line.proven and line.value <= best.value:
            return False
        shallow = depth - (0 if line.place == 0 else min((count + 1).bit_length() - 1, 4))
        for step in sorted({max(1, shallow), depth}):
            line.value, line.proven = self._value(line, step, best.value, best.value + 1)
            if line.value <= best.value:
                return False
        if len(self._orders) == 1:
            line.value, line.proven = self._value(line, depth, best.value, INFINITY)
        return line.value > best.value

    def _settle(self, line: Line, depth: int) -> None:
        """Find a line's exact value, looking first near its last one."""
        low = line.value - _ASPIRATION
        high = line.value + _ASPIRATION
        if line.value == -INFINITY:
            low = -INFINITY
            high = INFINITY
        value, proven = self._value(line, depth, low, high)
        if len(self._orders) == 1 and not low < value < high:
            value, proven = self._value(line, depth, -INFINITY, INFINITY)
        line.value = value
        line.proven = proven

    def _value(self, line: Line, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        if len(self._orders) == 1:
            return self._search(line, depth, alpha, beta)
        total = 0
        for index, order in enumerate(self._orders):
            self._m.reserve[: len(order)] = order
            self._m.salt = self._salt + index
            total += self._search(line, depth, -INFINITY, INFINITY)[0]
        return total // len(self._orders), False

    def _search(self, line: Line, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        """The kernel has no clock, so it gets nodes for most of the time left, and may resume."""
        while (now := self._elapsed()) < self._deadline:
            speed = (self._nodes + 1) / max(now, 1e-3)
            allowed = _SLICE + int(min(0.8 * speed * (self._deadline - now), _LONGEST))
            value, proven, used = self._probe(line.action, line.spot, depth, alpha, beta, allowed)
            if halted.is_set():
                raise Interrupted
            self._nodes += used + _CALL
            if used < allowed:
                return value, proven
        raise _OutOfTime

    def _finding(self, line: Line) -> Finding:
        return Finding(line.move, line.value / POINT + self._head_start, line.proven)
