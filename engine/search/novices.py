"""The two lower levels, which play by rules of thumb as people do, and don't look ahead."""

from dataclasses import dataclass
from random import Random

from engine.ghost import ranked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.variants import LEATHER, Patch


@dataclass(frozen=True, slots=True)
class Novice:
    foresight: float  # the share of a patch's future income that it counts
    time_price: float  # points that it thinks a space of the track is worth
    thrift: float  # points that it thinks a button is worth
    whim: float  # points of noise in its liking for a patch
    places: int  # it picks among this many of the snuggest placements

    def choose(self, position: Position, random: Random) -> Move:
        if position.leather_owed:
            return Leather(self._place(position, LEATHER, 1, random))
        likings = {
            patch: self._liking(position, patch) + random.gauss(0, self.whim)
            for patch in position.offer
            if not position.obstacle(patch)
        }
        patch = max(likings, key=likings.__getitem__, default=None)
        if patch is None or likings[patch] < 0:
            return Pass()
        return Buy(patch.id, self._place(position, patch, self.places, random))

    def _liking(self, position: Position, patch: Patch) -> float:
        now, last = position.players[position.mover].time, position.variant.last_space
        income = self.foresight * patch.income * position.variant.paydays(now, last)
        time = self.time_price * min(patch.time, last - now)
        return EMPTY_PENALTY * patch.area + income - self.thrift * patch.cost - time

    @staticmethod
    def _place(position: Position, patch: Patch, among: int, random: Random) -> int:
        filled = position.players[position.mover].filled
        fits = ranked(tuple(position.fits(patch)), filled, position.variant.side)
        # With few places to choose from, even a beginner sees which are bad.
        return random.choice(fits[: min(among, 1 + len(fits) // 3)])


NOVICES = {
    "beginner": Novice(foresight=0.0, time_price=0.5, thrift=1.6, whim=3.0, places=24),
    "casual": Novice(foresight=1.0, time_price=1.5, thrift=1.0, whim=0.5, places=1),
}
