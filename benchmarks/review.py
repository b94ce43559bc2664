"""How often a review names a planted blunder, and how often it blames a good move.

python -m benchmarks.review --variant classic

Fresh games are played between middling levels. At positions drawn evenly from their first, middle
and last thirds, a referee searches ten times as long as the review's first look, with other
guesses at the blue patches. The review then judges the referee's own move, and a planted one: a
pass, another patch or another place, drawn at random until the referee finds it 6 points worse.
"""

import argparse
import secrets
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.arena import wilson
from engine import variants
from engine.moves import Move
from engine.position import Deal, Position
from engine.search.answers import FIRST_LOOK
from engine.search.coach import assess
from engine.search.player import choose, memory
from engine.search.root import Root
from engine.variants import Variant

BLUNDER, LONGER = 6, 10
NAMED_AT_LEAST, BLAMED_AT_MOST = 0.90, 0.01
PHASES = "early", "middle", "late"
_CANDIDATES = 6
_SCREEN = 4  # points that a candidate must seem to lose, at a glance, to go to the referee


def positions(variant: Variant, random: Random) -> Iterator[tuple[str, Position]]:
    """Without end: one position with a choice from each third of a game."""
    while True:
        levels = random.choice((4, 6, 8)), random.choice((4, 6, 8))
        position, choices = Deal.shuffled(variant, random).start(), []
        while not position.finished:
            choices += [] if position.must_pass else [position]
            seed = random.getrandbits(31)
            position = position.play(choose(position, levels[position.mover], 0, seed, None))
        third = len(choices) // 3
        parts = choices[:third], choices[third:-third], choices[-third:]
        yield from zip(PHASES, map(random.choice, parts), strict=True)


def refereed(position: Position, seconds: float, random: Random) -> tuple[Move, Move | None]:
    """The referee's move, and a blunder if one is found."""
    root = Root(memory(position.variant), position, 2 + random.getrandbits(30), None)
    whole = root.analyse(LONGER * seconds)
    for _ in range(_CANDIDATES):
        places = random.choice(root.choices())
        move = places[0] if random.random() < 0.6 else random.choice(places)
        glance = root.analyse(seconds / 10, whole.depth, among=[move]).best
        if whole.best.margin - glance.margin >= _SCREEN:
            found = root.analyse(LONGER * seconds / 2, whole.depth, among=[move]).best
            if whole.best.margin - found.margin >= BLUNDER:
                return whole.best.move, move
    return whole.best.move, None


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=FIRST_LOOK)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    options = parser.parse_args(arguments)
    print(f"{options.positions} positions of {options.variant}, seed {options.seed}", flush=True)
    random, planted, named = Random(options.seed), Counter[str](), Counter[str]()
    source, blamed, explained, cpu = positions(variants.load(options.variant), random), 0, 0, 0.0
    for _ in range(options.positions):
        phase, position = next(source)
        best, blunder = refereed(position, options.seconds, random)
        blamed += assess(position, best, options.seconds).loss > 0
        if blunder is not None:
            began, found = time.process_time(), assess(position, blunder, options.seconds)
            cpu += time.process_time() - began
            planted[phase] += 1
            named[phase] += found.loss > 0
            explained += bool(found.why.reasons)
    for phase in PHASES:
        print(f"{phase}: {named[phase]} of {planted[phase]} blunders named")
    print(f"{explained} of the {named.total()} named have a reason")
    print(f"{cpu / max(1, planted.total()):.2f} s of CPU for each blunder")
    high = wilson(blamed, options.positions)[1]
    print(f"{blamed} of {options.positions} good moves blamed (95% interval up to {high:.1%})")
    found_enough = all(named[phase] >= NAMED_AT_LEAST * planted[phase] > 0 for phase in PHASES)
    return int(not found_enough or blamed > BLAMED_AT_MOST * options.positions)


if __name__ == "__main__":
    sys.exit(main())
