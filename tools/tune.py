"""Tune an edition's weights by self-play: the quilt patterns, the network, and the patterns again.

python -m tools.tune classic

Halloween has classic's shapes, so it takes classic's patterns and learns only a network.
"""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine import variants
from engine.search.layout import Memory
from engine.search.loading import WEIGHTS, load_weights, memory_for, save_weights
from engine.variants import Variant
from tools.tune_in_play import tune_in_play
from tools.tune_network import Learner, Samples, self_play
from tools.tune_quilts import tune_quilts

STAGES = "solitaire", "network", "play"
PLAYED_GAMES = {"classic": 1_100_000, "express": 500_000}
SOLITAIRE_GAMES = {"classic": 4_000_000, "express": 1_500_000}
# Thousands of games, and the search depth, for each round of self-play.
ROUNDS = {
    "classic": ((2, 2), (6, 3), (20, 4), (40, 5), (60, 6), (60, 6), (60, 7)),
    "express": ((3, 2), (6, 3), (20, 4), (50, 5), (60, 6), (60, 7)),
}
REMEMBERED = 3  # rounds whose games the network learns from
EPOCHS = 7
RATE = 0.006


def tune_network(m: Memory, edition: Sequence[Variant], scale: float, seed: int) -> None:
    """The variants of an edition differ only in their leather spaces, so they share a network."""
    learner, random = Learner(seed), Random(f"tuning {seed}")
    rounds: list[Samples] = []
    for thousands, depth in ROUNDS[edition[0].box]:
        each = max(1, round(1000 * thousands * scale / len(edition)))
        fresh = Samples.joined([self_play(m, variant, each, depth, random) for variant in edition])
        unseen = learner.error(fresh)
        rounds = [*rounds, fresh][-REMEMBERED:]
        learner.fit(Samples.joined(rounds), EPOCHS, RATE)
        m.network = learner.rounded
        print(f"depth {depth}: error {unseen:.3f} points, {learner.error(fresh):.3f} once fitted")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.tune", description=__doc__)
    parser.add_argument("edition", choices=("classic", "express", "halloween"))
    parser.add_argument("--output", type=Path, help="by default, the engine's own weights")
    parser.add_argument("--stages", nargs="+", choices=STAGES)
    parser.add_argument("--start", type=Path, help="the output of the stages before those")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    edition = [v for v in map(variants.load, variants.NAMES) if v.edition == options.edition]
    box, scale, seed = edition[0].box, options.scale, options.seed
    borrows = box != options.edition
    weights = options.start or (WEIGHTS / f"{box}.npz" if borrows else None)
    stages = options.stages or (["network"] if borrows else STAGES)
    with TemporaryDirectory() as folder:
        # Each stage starts from a file, so stages run one at a time give the same weights.
        for stage in (each for each in STAGES if each in stages):
            m = memory_for(edition[0])
            if weights:
                load_weights(m, weights)
            if stage == "solitaire":
                tune_quilts(m, edition[0], round(SOLITAIRE_GAMES[box] * scale), seed)
            elif stage == "network":
                tune_network(m, edition, scale, seed)
            else:
                tune_in_play(m, edition, round(PLAYED_GAMES[box] * scale), seed)
            save_weights(m, weights := Path(folder, f"{stage}.npz"))
        assert weights is not None
        shutil.copyfile(weights, options.output or WEIGHTS / f"{options.edition}.npz")
    return 0


if __name__ == "__main__":
    sys.exit(main())
