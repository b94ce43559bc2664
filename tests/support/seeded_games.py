"""Whole games to draw."""

from random import Random

from engine import variants
from engine.ghost import ranked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Deal, Position
from engine.records import Record
from engine.variants import LEATHER, Patch


def seeded_game(variant: str, seed: int) -> Record:
    """Both players buy what gains most for its time and sew it snugly, so quilts get full."""
    deal = Deal.shuffled(variants.load(variant), Random(seed))
    position, moves = deal.start(), []
    while not position.finished:
        moves.append(_greedy(position))
        position = position.play(moves[-1])
    return Record(deal, tuple(moves))


def _greedy(position: Position) -> Move:
    variant, player = position.variant, position.players[position.mover]

    def snuggest(patch: Patch) -> int:
        return ranked(tuple(position.fits(patch)), player.filled, variant.side)[0]

    def worth(patch: Patch) -> float:
        paydays = variant.paydays(player.time, variant.last_space)
        return (2 * patch.area - patch.cost + patch.income * paydays) / patch.time

    if position.leather_owed:
        return Leather(snuggest(LEATHER))
    best = max((p for p in position.offer if not position.obstacle(p)), key=worth, default=None)
    return Buy(best.id, snuggest(best)) if best else Pass()
