"""The levels between the novices and the expert. They search, but not far, and they misjudge.

Each does a fixed amount of work, so a seed gives the same move on any machine.
"""

from dataclasses import dataclass
from random import Random

from engine.moves import Move
from engine.search.root import Root

_NEAR = 4  # a slip goes to one of this many next best places


@dataclass(frozen=True, slots=True)
class Thinker:
    depth: int  # the moves that it looks ahead
    whim: float = 0  # the most points by which it misjudges a choice
    slip: float = 0  # the chance that it overlooks a patch's best place

    def choose(self, root: Root, random: Random) -> Move:
        if not self.whim:
            return root.analyse(float("inf"), self.depth).best.move
        likings = {}
        for moves in root.choices():
            slips = random.random() < self.slip and len(moves) > 3 * _NEAR
            move = moves[1 + int(_NEAR * random.random()) if slips else 0]
            margin = root.analyse(float("inf"), self.depth, among=[move]).best.margin
            likings[move] = margin + self.whim * (random.random() - random.random())
        return max(likings, key=likings.__getitem__)


# By box. `benchmarks.ladder` measures the steps between them.
THINKERS = {
    "classic": {
        5: Thinker(depth=1, whim=4.8, slip=0.34),
        6: Thinker(depth=2, whim=2.8, slip=0.18),
        7: Thinker(depth=3, whim=0.8, slip=0.03),
        8: Thinker(depth=5),
        9: Thinker(depth=10),
    },
    "express": {
        5: Thinker(depth=1, whim=3.5, slip=0.25),
        6: Thinker(depth=2, whim=2.5, slip=0.2),
        7: Thinker(depth=3, whim=1.0, slip=0.05),
        8: Thinker(depth=4),
        9: Thinker(depth=6),
    },
}
