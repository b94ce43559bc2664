"""Positions for tests: drawn by hand, or played out at random."""

from dataclasses import replace
from random import Random

from engine import squares, variants
from engine.moves import Buy
from engine.position import Deal, Player
from engine.records import Record


def position_with(variant="classic", *, offer=(), quilt="", them=None, only=False, **values):
    """Seat 0 to move, with these patches first in the circle. Other values are the player's."""
    rules = variants.load(variant)
    rest = () if only else (patch for patch in rules.circle_ids if patch not in offer)
    start = Deal(rules, (*offer, *rest), rules.reserve_ids).start()
    own = {name: values.pop(name) for name in list(values) if name in Player.__slots__}
    me = Player(**{"buttons": 5, "filled": squares.drawn(quilt)} | own)
    opponent = Player(**{"buttons": 5, "time": me.time} | (them or {}))
    leather = tuple(space for space in start.leather if space > max(me.time, opponent.time))
    return replace(start, **{"players": (me, opponent), "leather": leather} | values)


def buy(patch, covered):
    return Buy(patch, squares.parse(covered))


def random_game(variant, seed):
    random = Random(seed)
    deal = Deal.shuffled(variants.load(variant), random)
    position, moves = deal.start(), []
    while not position.finished:
        legal = list(position.legal_moves())
        moves.append(random.choice(legal) if random.random() < 0.8 else legal[0])
        position = position.play(moves[-1])
    return Record(deal, tuple(moves))


def opening(*first, variant="classic"):
    """A game with no moves yet, whose circle begins with these patch ids from engine/data."""
    position = position_with(variant, offer=first)
    return Record(Deal(position.variant, position.circle, position.reserve))


def game_where(variant, wanted):
    """A random game, and the index of its first move for which `wanted(position, effect)`."""
    for seed in range(500):
        game = random_game(variant, seed)
        for index, (position, move) in enumerate(zip(game.positions(), game.moves, strict=False)):
            if wanted(position, position.step(move)[1]):
                return game, index
    raise LookupError("no such move in 500 games")
