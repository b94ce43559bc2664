"""Games between two levels of the computer. Level 0 is someone who has just done the tutorial."""

from collections.abc import Iterator
from random import Random

from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal, Position
from engine.search.player import choose
from engine.variants import LEATHER, Variant


def newcomer(position: Position, random: Random) -> Move:
    buyable = [patch for patch in position.offer if not position.obstacle(patch)]
    if not buyable and not position.leather_owed:
        return Pass()
    patch = LEATHER if position.leather_owed else random.choice(buyable)
    return Fitting(position, position.mover, patch, ranked=True).opened().move


def match(
    variant: Variant, levels: tuple[int, int], games: int, seconds: float, random: Random
) -> Iterator[tuple[bool, int]]:
    """Whether the first of the levels won each game, and its margin."""
    for _ in range(games // 2):
        deal = Deal.shuffled(variant, random)
        for seat in (0, 1):
            position = deal.start()
            while not position.finished:
                if level := levels[position.mover != seat]:
                    move = choose(position, level, seconds, random.getrandbits(31), None)
                else:
                    move = newcomer(position, random)
                position = position.play(move)
            yield position.winner == seat, position.score(seat) - position.score(1 - seat)
