"""How fast and how deep the expert searches, over games against itself, on the CPU clock."""

import argparse
import time
from random import Random
from statistics import fmean, median

from engine import variants
from engine.position import Deal
from engine.search.player import memory
from engine.search.root import Root


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search_speed", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.25)
    options = parser.parse_args()
    variant, random = variants.load(options.variant), Random(1)
    m = memory(variant)
    nodes, depths, solved = 0, [], []
    start = time.process_time()
    for _ in range(max(1, options.games)):
        position, proofs = Deal.shuffled(variant, random).start(), 0
        while not position.finished:
            analysis = Root(m, position, 0, time.process_time).analyse(options.seconds)
            nodes += analysis.nodes
            proofs += analysis.best.proven
            if not analysis.best.proven:
                depths.append(analysis.depth)
            position = position.play(analysis.best.move)
        solved.append(proofs)
    print(f"{nodes / (time.process_time() - start):,.0f} positions a second")
    print(f"median depth {median(depths):g} moves; the last {fmean(solved):.1f} moves are solved")


if __name__ == "__main__":
    main()
