"""The computer's moves. Importing this compiles or loads the kernel.

Calls share one memory for each variant, so a process must make them one at a time.
"""

import time
from functools import cache
from random import Random

from engine import variants
from engine.moves import GameOver, Move, Pass
from engine.position import Deal, Position
from engine.search.cache import note_compiled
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
        opening = Deal.shuffled(variants.load(name), Random(0)).start()
        Root(memory(opening.variant), opening, 0, time.perf_counter).analyse(0)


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
