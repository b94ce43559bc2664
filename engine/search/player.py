"""The computer's moves, hints and verdicts. Importing this compiles or loads the kernel.

Calls share one memory for each variant, so a process must make them one at a time.
"""

import time
from functools import cache
from random import Random

from engine import variants
from engine.moves import GameOver, Move, Pass
from engine.position import Deal, Position
from engine.search.answers import Advice, Verdict
from engine.search.cache import note_compiled
from engine.search.chances import chance
from engine.search.layout import Memory
from engine.search.levels import EXPERT, number_of
from engine.search.loading import WEIGHTS, load_weights, memory_for
from engine.search.novices import novice_at
from engine.search.root import Clock, Root
from engine.search.thinkers import THINKERS
from engine.variants import Variant

note_compiled()


@cache
def memory(variant: Variant) -> Memory:
    m = memory_for(variant)
    load_weights(m, WEIGHTS / f"{variant.edition}.npz")
    return m


def warm() -> None:
    """Pay every cost of a first call now."""
    for name in variants.NAMES:
        advise(Deal.shuffled(variants.load(name), Random(0)).start(), 0)


def choose(
    position: Position,
    level: str | int,
    seconds: float,
    seed: int,
    clock: Clock | None = time.perf_counter,
) -> Move:
    """A legal move. Only the expert heeds `seconds`. Raises `GameOver` if there is none."""
    number = number_of(level)
    if position.finished:
        raise GameOver
    if position.must_pass:
        return Pass()
    if novice := novice_at(position, number):
        return novice.choose(position.as_seen(), Random(seed))
    m = memory(position.variant)
    if number == EXPERT:
        return Root(m, position, seed, clock).analyse(seconds).best.move
    thinker = THINKERS[position.variant.box][number]
    return thinker.choose(Root(m, position, seed, None), Random(seed))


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
    best = analysis.best
    actual = analysis.compared
    assert actual is not None
    if actual.margin >= best.margin:
        best = actual
    # Both go through the same curve, lest a proof for only one of them look like a cost.
    proven = best.proven and actual.proven
    best_chance = chance(position, best.margin, proven)
    first_seat = best_chance if position.mover == 0 else 1 - best_chance
    return Verdict(first_seat, best.move, best_chance, chance(position, actual.margin, proven))
