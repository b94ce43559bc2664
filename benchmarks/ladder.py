"""Play each level against the one below: fresh deals, each twice with seats swapped.

python -m benchmarks.ladder --variant express

"Level 0" stands for someone who has just done the tutorial: it buys any patch that it can, drawn
at random, and sews it at the first suggestion. It should beat level 1.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from benchmarks.arena import wilson
from engine import variants
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal, Position
from engine.search.levels import LEVELS
from engine.search.player import choose
from engine.variants import LEATHER, Variant

GOAL = 0.60, 0.85


def newcomer(position: Position, random: Random) -> Move:
    buyable = [patch for patch in position.offer if not position.obstacle(patch)]
    if not buyable and not position.leather_owed:
        return Pass()
    patch = LEATHER if position.leather_owed else random.choice(buyable)
    return Fitting(position, position.mover, patch, ranked=True).opened().move


def match(
    variant: Variant, levels: tuple[int, int], games: int, seconds: float, random: Random
) -> Iterator[tuple[bool, int]]:
    """Whether the first of the levels won each game, and its margin."""
    for _ in range(games // 2):
        deal = Deal.shuffled(variant, random)
        for seat in (0, 1):
            position = deal.start()
            while not position.finished:
                if level := levels[position.mover != seat]:
                    move = choose(position, level, seconds, random.getrandbits(31), None)
                else:
                    move = newcomer(position, random)
                position = position.play(move)
            yield position.winner == seat, position.score(seat) - position.score(1 - seat)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.1, help="for a move of the expert")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    variant, missed = variants.load(options.variant), False
    for level in options.levels:
        pair = (0, 1) if level == 1 else (level, level - 1)
        random = Random(f"ladder {options.seed} {level}")
        results = list(match(variant, pair, options.games, options.seconds, random))
        wins, games = sum(won for won, _ in results), len(results)
        low, high = wilson(wins, games)
        missed |= not GOAL[0] <= wins / games <= (1 if level == 1 else GOAL[1])
        print(
            f"level {pair[0]} against {pair[1]}: {wins / games:.1%} of {games} "
            f"({low:.0%} to {high:.0%}), margin {fmean(margin for _, margin in results):+.1f}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
