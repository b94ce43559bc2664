"""The computer's moves, hints and verdicts. Importing this compiles or loads the kernel.

Calls share one memory for each variant, so a process must make them one at a time.
"""

import time
from functools import cache
from random import Random

from engine import variants
from engine.moves import GameOver, Move, Pass
from engine.position import Deal, Position
from engine.search.answers import LEVELS, Advice, Verdict
from engine.search.chances import chance
from engine.search.layout import Memory
from engine.search.loading import WEIGHTS, load_weights, memory_for
from engine.search.novices import NOVICES
from engine.search.root import MAX_DEPTH, Clock, Root
from engine.variants import Variant

_DEPTHS = {"strong": 3, "expert": MAX_DEPTH}


@cache
def memory(variant: Variant) -> Memory:
    m = memory_for(variant)
    load_weights(m, WEIGHTS / f"{variant.box}.npz")
    return m


def warm() -> None:
    """Pay every cost of a first call now."""
    for name in variants.NAMES:
        advise(Deal.shuffled(variants.load(name), Random(0)).start(), 0)


def choose(
    position: Position, level: str, seconds: float, seed: int, clock: Clock = time.perf_counter
) -> Move:
    """A legal move, within about `seconds`. Raises `GameOver` if there is none."""
    if level not in LEVELS:
        raise ValueError(f"there is no level '{level}'; choose {', '.join(LEVELS)}")
    if position.finished:
        raise GameOver
    if position.must_pass:
        return Pass()
    if level in NOVICES:
        return NOVICES[level].choose(position.as_seen(), Random(seed))
    root = Root(memory(position.variant), position, seed, clock)
    return root.analyse(seconds, _DEPTHS[level]).best.move


def advise(position: Position, seconds: float, clock: Clock = time.perf_counter) -> Advice:
    """The expert's move and its prospects. Raises `GameOver`."""
    if position.finished:
        raise GameOver
    best = Root(memory(position.variant), position, 0, clock).analyse(seconds).best
    margin = float(round(best.margin)) if best.proven else best.margin
    return Advice(best.move, chance(position, best.margin, best.proven), margin)


def judge(
    position: Position, played: Move, seconds: float, clock: Clock = time.perf_counter
) -> Verdict:
    """Compare a move with the best. Raises an `IllegalMove` if the rules refuse it."""
    position.play(played)
    analysis = Root(memory(position.variant), position, 0, clock).analyse(seconds, compare=played)
    best, actual = analysis.best, analysis.compared
    assert actual is not None
    if actual.margin >= best.margin:
        best = actual
    # Both go through the same curve, lest a proof for only one of them look like a cost.
    proven = best.proven and actual.proven
    best_chance = chance(position, best.margin, proven)
    first_seat = best_chance if position.mover == 0 else 1 - best_chance
    return Verdict(first_seat, best.move, best_chance, chance(position, actual.margin, proven))
