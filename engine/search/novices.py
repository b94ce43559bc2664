"""The lower levels, which play by rules of thumb as people do. They need no compiled code."""

from dataclasses import dataclass
from random import Random

from engine.ghost import ranked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.suggestions import suggested
from engine.variants import LEATHER, Patch


@dataclass(frozen=True, slots=True)
class Novice:
    foresight: float  # the share of a patch's future income that it counts
    time_price: float  # points that it thinks a space of the track is worth
    thrift: float  # points that it thinks a button is worth
    whim: float  # points of noise in its liking for a patch
    places: int  # it picks among this many of the snuggest placements
    wary: float = 0  # the share that it counts of what a move leaves on offer

    def choose(self, position: Position, random: Random) -> Move:
        if position.leather_owed:
            return Leather(self._place(position, LEATHER, 1, random))
        likings: dict[Move, float] = {Pass(): 0}
        for patch in position.offer:
            if not position.obstacle(patch):
                move = Buy(patch.id, self._place(position, patch, self.places, random))
                likings[move] = self._liking(position, patch) + random.gauss(0, self.whim)
        return max(likings, key=lambda move: likings[move] + self._sequel(position, move))

    def _liking(self, position: Position, patch: Patch) -> float:
        now = position.players[position.mover].time
        last = position.variant.last_space
        income = self.foresight * patch.income * position.variant.paydays(now, last)
        time = self.time_price * min(patch.time, last - now)
        return EMPTY_PENALTY * patch.area + income - self.thrift * patch.cost - time

    def _sequel(self, position: Position, move: Move) -> float:
        """The leather that a move wins, and the best patch that it leaves for whoever is next."""
        if not self.wary:
            return 0
        after, effect = position.step(move)
        while after.leather_owed:
            after = after.play(next(after.legal_moves()))
        buyable = () if after.finished else (p for p in after.offer if not after.obstacle(p))
        best = max([0, *(self._liking(after, patch) for patch in buyable)])
        sign = 1 if after.mover == position.mover else -1
        return self.wary * (EMPTY_PENALTY * effect.leather_won + sign * best)

    def _place(self, position: Position, patch: Patch, among: int, random: Random) -> int:
        if self.wary:
            fits = suggested(position, position.mover, patch)
        else:
            filled = position.players[position.mover].filled
            fits = ranked(tuple(position.fits(patch)), filled, position.variant.side)
        # With few places to choose from, even a beginner sees which are bad.
        return random.choice(fits[: min(among, 1 + len(fits) // 3)])


# By box. `benchmarks.ladder` measures the steps between them.
NOVICES = {
    "classic": {
        1: Novice(foresight=0.0, time_price=0.5, thrift=2.2, whim=4.0, places=50),
        2: Novice(foresight=0.4, time_price=1.0, thrift=1.4, whim=3.0, places=10),
        3: Novice(foresight=1.0, time_price=1.5, thrift=1.0, whim=0.5, places=1),
        4: Novice(foresight=1.3, time_price=2.0, thrift=1.5, whim=0.0, places=1, wary=0.6),
    },
    "express": {
        1: Novice(foresight=0.0, time_price=0.5, thrift=2.6, whim=4.0, places=60),
        2: Novice(foresight=0.3, time_price=1.0, thrift=1.6, whim=3.0, places=12),
        3: Novice(foresight=1.0, time_price=1.5, thrift=1.0, whim=1.5, places=2),
        4: Novice(foresight=1.0, time_price=2.0, thrift=1.2, whim=0.0, places=1, wary=0.6),
    },
}


def novice_at(position: Position, level: int) -> Novice | None:
    return NOVICES[position.variant.box].get(level)
