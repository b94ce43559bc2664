"""How often the first player wins in each variant, when a level plays against itself."""

import sys
from random import Random
from statistics import fmean, stdev

from benchmarks import reporting
from benchmarks.arena import wilson
from engine import variants
from engine.position import Deal, Position
from engine.search.levels import EXPERT, LEVELS
from engine.search.player import choose


def played(name: str, level: int, seconds: float, random: Random) -> Position:
    position = Deal.shuffled(variants.load(name), random).start()
    while not position.finished:
        position = position.play(choose(position, level, seconds, random.getrandbits(31), None))
    return position


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--variants", nargs="+", choices=variants.NAMES, default=variants.NAMES)
    parser.add_argument("--games", type=reporting.positive, default=1000)
    parser.add_argument("--level", type=int, choices=LEVELS, default=EXPERT)
    parser.add_argument("--seconds", type=float, default=0.01, help="for a move of the expert")
    options, figures = parser.parse_args(), {}
    for name in options.variants:
        random = Random(f"first player {name}")
        ends = [played(name, options.level, options.seconds, random) for _ in range(options.games)]
        wins, margins = sum(e.winner == 0 for e in ends), [e.score(0) - e.score(1) for e in ends]
        low, high = wilson(wins, len(ends))
        doubt = 1.96 * stdev(margins) / len(ends) ** 0.5 if len(ends) > 1 else float("inf")
        figures[name] = (
            f"{wins / len(ends):.1%} ({low:.0%} to {high:.0%}), "
            f"margin {fmean(margins):+.1f} ± {doubt:.1f}"
        )
    reporting.report(figures, options.json)
    return 0


if __name__ == "__main__":
    sys.exit(main())
