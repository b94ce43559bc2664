"""Check the engine's winning chances against the outcomes of games that it plays against itself.

python -m benchmarks.calibration --variant express
"""

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from statistics import fmean

import numpy as np

from engine import variants
from engine.position import Deal
from engine.search.chances import scale, time_left
from engine.search.layout import Array
from engine.search.player import advise

BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1.0)


@dataclass(frozen=True)
class Forecast:
    """One position, as its favourite saw it, and what came of it."""

    left: float
    chance: float
    won: bool
    surprise: float  # the final margin less the expected one


def forecasts(deal: Deal, seconds: float) -> Iterator[Forecast]:
    position, seen = deal.start(), []
    while not position.finished:
        advice = advise(position, seconds, time.process_time)
        seen.append((position, advice))
        position = position.play(advice.move)
    for before, advice in seen:
        favourite = before.mover if advice.chance >= 0.5 else 1 - before.mover
        margin = position.score(before.mover) - position.score(1 - before.mover)
        chance = max(advice.chance, 1 - advice.chance)
        won = position.winner == favourite
        yield Forecast(time_left(before), chance, won, margin - advice.margin)


def table(results: Sequence[Forecast]) -> Iterator[str]:
    yield "| Favourite's chance | Positions | Mean chance | Really won |"
    yield "|---|---|---|---|"
    for low, high in pairwise(BANDS):
        band = [each for each in results if low <= each.chance < high or each.chance == high == 1]
        if band:
            said, won = fmean(each.chance for each in band), fmean(each.won for each in band)
            yield f"| {low:.0%}–{high:.0%} | {len(band)} | {said:.1%} | {won:.1%} |"


def fitted_curve(results: Sequence[Forecast]) -> tuple[float, float, float]:
    """The likeliest curve for the margins' errors, which say far more per game than wins do."""
    left: Array = np.array([each.left for each in results if each.chance < 1])
    errors = np.abs([each.surprise for each in results if each.chance < 1])

    def misfit(curve: tuple[float, float, float]) -> float:
        scales = scale(left, curve)
        return float(
            np.sum(np.log(scales) + errors / scales + 2 * np.log1p(np.exp(-errors / scales)))
        )

    curves = (
        (end / 10, start / 10, power / 10)
        for end in range(2, 14, 2)
        for start in range(16, 80, 2)
        for power in range(6, 26, 2)
    )
    return min(curves, key=misfit)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.25, help="CPU time for a move")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    random, variant = Random(options.seed), variants.load(options.variant)
    deals = [Deal.shuffled(variant, random) for _ in range(options.games)]
    results = [each for deal in deals for each in forecasts(deal, options.seconds)]
    print(*table(results), sep="\n")
    print(f"Brier score {fmean((each.chance - each.won) ** 2 for each in results):.3f}")
    print(f"curve that fits these games, for `chances.CURVES`: {fitted_curve(results)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
