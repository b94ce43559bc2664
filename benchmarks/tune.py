"""Tune one box's weights by self-play: first the quilt patterns, then the network.

python -m benchmarks.tune classic
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.tune_network import Learner, Samples, self_play
from benchmarks.tune_quilts import tune_quilts
from engine import variants
from engine.search.layout import Memory
from engine.search.loading import WEIGHTS, load_weights, memory_for, save_weights
from engine.variants import Variant

SOLITAIRE_GAMES = {"classic": 2_000_000, "express": 600_000}
# Games and search depth for each round of self-play.
ROUNDS = {
    "classic": ((2000, 2), (4000, 3), (8000, 4), (16000, 4), (20000, 5), (20000, 5)),
    "express": ((3000, 2), (6000, 3), (12000, 4), (20000, 4)),
}
REMEMBERED = 2  # rounds whose games the network learns from
EPOCHS = 12
RATE = 0.006


def tune_network(m: Memory, box: Sequence[Variant], scale: float, seed: int) -> None:
    """The variants of a box differ only in their leather spaces, so they share a network."""
    learner, random = Learner(seed), Random(f"tuning {seed}")
    rounds: list[Samples] = []
    for games, depth in ROUNDS[box[0].box]:
        each = max(1, round(games * scale / len(box)))
        fresh = Samples.joined([self_play(m, variant, each, depth, random) for variant in box])
        unseen = learner.error(fresh)
        rounds = [*rounds, fresh][-REMEMBERED:]
        learner.fit(Samples.joined(rounds), EPOCHS, RATE)
        m.network = learner.table
        print(f"depth {depth}: error {unseen:.3f} points, {learner.error(fresh):.3f} once fitted")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tune", description=__doc__)
    parser.add_argument("box", choices=ROUNDS)
    parser.add_argument("--output", type=Path, help="by default, the engine's own weights")
    parser.add_argument("--quilts", type=Path, help="take the quilt patterns from these weights")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    box = [variant for variant in map(variants.load, variants.NAMES) if variant.box == options.box]
    m = memory_for(box[0])
    if options.quilts:
        load_weights(m, options.quilts)
    else:
        tune_quilts(m, box[0], round(SOLITAIRE_GAMES[options.box] * options.scale), options.seed)
    tune_network(m, box, options.scale, options.seed)
    save_weights(m, options.output or WEIGHTS / f"{options.box}.npz")
    return 0


if __name__ == "__main__":
    sys.exit(main())
