"""A yardstick that speaks the engine protocol: most points per space of time, sewn snugly."""

import sys

from engine.ghost import ranked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.search.protocol import converse, position_in
from engine.variants import LEATHER, Patch

PASS_RATE = 1  # passing earns a button a space


def rate(position: Position, patch: Patch) -> float:
    now, last = position.players[position.mover].time, position.variant.last_space
    points = EMPTY_PENALTY * patch.area + patch.income * position.variant.paydays(now, last)
    return (points - patch.cost) / min(patch.time, last - now)


def snuggest(position: Position, patch: Patch) -> int:
    filled = position.players[position.mover].filled
    return ranked(tuple(position.fits(patch)), filled, position.variant.side)[0]


def choose(position: Position) -> Move:
    if position.leather_owed:
        return Leather(snuggest(position, LEATHER))
    buyable = (patch for patch in position.offer if not position.obstacle(patch))
    best = max(buyable, key=lambda patch: rate(position, patch), default=None)
    if best is None or rate(position, best) <= PASS_RATE:
        return Pass()
    return Buy(best.id, snuggest(position, best))


if __name__ == "__main__":
    sys.exit(converse(lambda text: choose(position_in(text)), sys.stdin, sys.stdout))
