"""A simple player: most points per space of time, sewn snugly."""

from engine import ghost
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.variants import LEATHER, Patch

PASS_RATE = 1  # passing earns a button a space


def rate(position: Position, patch: Patch) -> float:
    now, last = position.players[position.mover].time, position.variant.last_space
    points = EMPTY_PENALTY * patch.area + patch.income * position.variant.paydays(now, last)
    return (points - patch.cost) / min(patch.time, last - now)


def choose(position: Position) -> Move:
    if position.leather_owed:
        return Leather(snuggest(position, position.mover, LEATHER)[0])
    buyable = (patch for patch in position.offer if not position.obstacle(patch))
    best = max(buyable, key=lambda patch: rate(position, patch), default=None)
    if best is None or rate(position, best) <= PASS_RATE:
        return Pass()
    return Buy(best.id, snuggest(position, position.mover, best)[0])


def snuggest(position: Position, seat: int, patch: Patch) -> tuple[int, ...]:
    fits = tuple(position.fits(patch, seat))
    return ghost.ranked(fits, position.players[seat].filled, position.variant.side)
