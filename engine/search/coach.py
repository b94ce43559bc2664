"""Judging a move in points, and giving hints. Importing this compiles or loads the kernel.

Its seconds are amounts of work, so an answer is the same on any machine and under any load.
"""

from dataclasses import dataclass
from functools import reduce

from engine import reasons
from engine.ghost import marked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Position
from engine.reasons import Cause, Reason
from engine.search.answers import CLOSER, Assessment, Hint
from engine.search.player import memory
from engine.search.root import MAX_DEPTH, Analysis, Finding, Root

# By box, the points within which two searches often disagree. `benchmarks.review` tests them.
NOISE = {"classic": 2.0, "express": 1.5}
# The seeds differ, so that the two looks make different guesses at the blue patches.
_HINT_SEED = 0
_FIRST_SEED = 1
_HORIZONS = 2, 6, 12  # spaces beyond the two moves, within which reasons are sought in turn


@dataclass(frozen=True, slots=True)
class _Look:
    root: Root
    whole: Analysis
    played: Finding

    @property
    def solved(self) -> bool:
        return self.whole.solved and self.played.proven

    @property
    def margin(self) -> float:
        return _points(self.whole.best, self.solved)

    @property
    def loss(self) -> float:
        return max(0.0, self.margin - _points(self.played, self.solved))


def _points(finding: Finding, solved: bool) -> float:
    """An exact margin is whole, once the quarter point for the tie-break is taken off."""
    return float(round(finding.margin)) if solved else finding.margin


def _look(position: Position, played: Move, seconds: float, seed: int) -> _Look:
    root = Root(memory(position.variant), position, seed, None)
    whole = root.analyse(seconds)
    same = whole.best.move == played
    return _Look(root, whole, whole.best if same else _best_of(root, whole, [played], seconds))


def _best_of(root: Root, whole: Analysis, moves: list[Move], seconds: float) -> Finding:
    """Searched as deep as the best of all was."""
    depth = MAX_DEPTH if whole.solved else whole.depth
    return root.analyse(seconds * (CLOSER if whole.solved else 1), depth, among=moves).best


def assess(position: Position, played: Move, seconds: float) -> Assessment:
    """What a move lost. Raises an `IllegalMove` if the rules refuse it.

    A loss counts only if it is exact, or if a second and deeper look finds it too. That look is
    the very search that gives a hint, so a hint's move is never blamed.
    """
    position.play(played)
    noise = NOISE[position.variant.box]
    look = _look(position, played, seconds, _FIRST_SEED)
    if not look.solved and look.loss >= noise / 2:
        first = look
        look = _look(position, played, CLOSER * seconds, _HINT_SEED)
        sure = look.loss >= noise and first.loss + look.loss >= 2 * noise
    else:
        sure = False
    if not (look.loss if look.solved else sure):
        return Assessment(played, round(look.margin, 1), solved=look.solved)
    best = look.whole.best.move
    well_placed = played
    placing = 0.0
    if _same_choice(best, played):
        well_placed = best
        placing = look.loss
    elif not isinstance(played, Pass):
        [places] = (moves for moves in look.root.choices() if played in moves)
        found = _best_of(look.root, look.whole, places, seconds)
        saved = _points(found, look.solved) - _points(look.played, look.solved)
        if saved >= (1 if look.solved else noise / 2):
            well_placed = found.move
            placing = min(saved, look.loss)
    if not look.solved and look.loss - placing < noise / 2:
        placing = look.loss  # the choice is as good as any
    if placing == look.loss:
        best = well_placed
        why = _for_placing(position, well_placed, played, seconds)
    else:
        why = _for_choosing(position, best, well_placed, look.loss - placing, seconds)
        if placing >= noise and not isinstance(well_placed, Pass):
            pin = marked(well_placed.squares).bit_length()
            why.append(Reason(Cause.PLACE, round(placing), space=pin))
    margin, loss, placing = (round(each, 1) for each in (look.margin, look.loss, placing))
    return Assessment(best, margin, loss, placing, look.solved, tuple(why))


def hint(position: Position, seconds: float) -> Hint:
    """The move that `assess` takes for the best at these `seconds`, and what decided it."""
    root = Root(memory(position.variant), position, _HINT_SEED, None)
    whole = root.analyse(CLOSER * seconds)
    best = whole.best.move
    choices = root.choices()
    if isinstance(best, Leather):
        return Hint(best, reasons=tuple(reasons.for_leather(position, best)))
    others = [move for moves in choices if best not in moves for move in moves]
    wins_tile = position.step(best)[1].bonus_won
    tempting = [m[0] for m in choices if not wins_tile and position.step(m[0])[1].bonus_won]
    if not others:
        return Hint(best)
    rival = _best_of(root, whole, tempting or others, CLOSER * seconds)
    solved = whole.solved and rival.proven
    lead = _points(whole.best, solved) - _points(rival, solved)
    lead = lead if lead >= (1 if solved else NOISE[position.variant.box] / 2) else 0
    if _same_choice(best, rival.move):
        why = _for_placing(position, best, rival.move, seconds)
    else:
        why = _for_choosing(position, best, rival.move, lead, seconds)
    if wins_tile:
        why = [Reason(Cause.TILE), *(each for each in why if each.cause is not Cause.TILE)]
    return Hint(best, rival.move, round(lead, 1), tuple(why))


def _same_choice(one: Move, other: Move) -> bool:
    if isinstance(one, Buy) and isinstance(other, Buy):
        return one.patch == other.patch
    return type(one) is type(other)


def _for_choosing(
    position: Position, better: Move, worse: Move, points: float, seconds: float
) -> list[Reason]:
    """The nearest that account for half of the points between the moves, or else for the most."""
    good = [better]
    bad = [worse]
    found = []
    for beyond in _HORIZONS:
        until = reasons.level_at(position, better, worse) + beyond
        good, bad = (_continued(position, line, until, seconds) for line in (good, bad))
        found.append(reasons.for_choosing(position, good, bad))
        if found[-1][0] >= max(1, points / 2):
            break
    return max(found, key=lambda each: each[0])[1]


def _for_placing(position: Position, better: Move, worse: Move, seconds: float) -> list[Reason]:
    until = reasons.level_at(position, better, worse) + _HORIZONS[-1]
    sequel = _continued(position, [better], until, seconds)[1:]
    return reasons.for_placing(position, better, worse, sequel)


def _continued(start: Position, moves: list[Move], until: int, seconds: float) -> list[Move]:
    """With the play that the search expects, up to a space, or to the hidden patches."""
    line = [*moves]
    position = reduce(Position.play, moves, start.as_seen())
    while not position.finished:
        there = min(player.time for player in position.players) >= until
        guessed = any(patch.id in start.reserve for patch in position.offer)
        if (there or guessed) and not position.leather_owed:
            break
        root = Root(memory(position.variant), position, _HINT_SEED, None)
        line.append(Pass() if position.must_pass else root.analyse(seconds / 8).best.move)
        position = position.play(line[-1])
    return line
