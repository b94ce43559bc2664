"""Play each level against the one below: fresh deals, each twice with seats swapped.

python -m benchmarks.ladder --variant express

"Level 0" stands for someone who has just done the tutorial: it buys any patch that it can, drawn
at random, and sews it at the first suggestion. It should beat level 1.
"""

import argparse
import sys
from collections.abc import Sequence
from random import Random
from statistics import fmean

from benchmarks.arena import wilson
from engine import variants
from engine.search.levels import LEVELS
from tests.support.ladder import match

GOAL = 0.60, 0.85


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
