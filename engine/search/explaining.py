"""The lines that the search expects after two moves, played out until they show a difference."""

from collections.abc import Iterator
from functools import reduce

from engine import reasons
from engine.moves import Move, Pass
from engine.position import Position
from engine.search.answers import Explanation, same_choice
from engine.search.player import memory
from engine.search.root import Root

_HORIZONS = 2, 6, 12  # spaces beyond the two moves, within which reasons are sought in turn
_SEED = 0

_Line = tuple[Move, ...]


def explain(
    position: Position,
    better: Move,
    worse: Move,
    points: float,
    seconds: float,
    *,
    by_place: bool = False,
) -> Explanation:
    """Give the nearest reasons that account for half of the points, or else those for the most.

    With `by_place`, most of the points come from where the worse move's patch lies.
    """
    if by_place or same_choice(better, worse):
        *_, lines = _lines(position, better, worse, seconds)
        why = reasons.for_placing(position, *lines)
        if why or same_choice(better, worse):
            return Explanation(why, *lines)
    most, found = 0.0, None
    for lines in _lines(position, better, worse, seconds):
        accounted, why = reasons.for_choosing(position, *lines)
        if accounted > most:
            most, found = accounted, Explanation(why, *lines)
        if most >= max(1, points / 2):
            break
    if found:
        return found
    why = reasons.for_want_of_better(position, *lines) or reasons.for_placing(position, *lines)
    return Explanation(why, *lines)


def _lines(
    position: Position, better: Move, worse: Move, seconds: float
) -> Iterator[tuple[_Line, _Line]]:
    good: _Line = (better,)
    bad: _Line = (worse,)
    for beyond in _HORIZONS:
        until = reasons.level_at(position, better, worse) + beyond
        good, bad = (_continued(position, line, until, seconds) for line in (good, bad))
        yield good, bad


def _continued(start: Position, moves: _Line, until: int, seconds: float) -> _Line:
    """With the play that the search expects, up to a space, or to the hidden patches."""
    line = [*moves]
    position = reduce(Position.play, moves, start.as_seen())
    while not position.finished:
        there = min(player.time for player in position.players) >= until
        guessed = any(patch.id in start.reserve for patch in position.offer)
        if (there or guessed) and not position.leather_owed:
            break
        if position.must_pass:
            line.append(Pass())
        else:
            root = Root(memory(position.variant), position, _SEED, None)
            line.append(root.analyse(seconds / 8).best.move)
        position = position.play(line[-1])
    return tuple(line)
