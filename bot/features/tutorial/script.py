"""The tutorial's positions: the opening of an Express game, and the last move of a Classic one.

The engine plays every move. Squares that a learner can't have chosen give way to the suggestion.
"""

from dataclasses import replace
from functools import lru_cache

from engine import records, variants
from engine.fitting import Fitting
from engine.moves import Buy, Move, Pass
from engine.position import Deal, Effect, Position
from engine.squares import STRIDE, parse, whole
from engine.variants import LEATHER, Patch

YOU = 0
RIVAL = 1

_EXPRESS = variants.load("express", 1)
# The learner can afford one patch, then one that lands on the rival's space, and then none.
OPENING = Deal(
    _EXPRESS, (6, 12, 14, 5, 10, 1, 13, 11, 4, 9, 8, 3, 15, 2, 7), _EXPRESS.reserve_ids
).start()
_RIVALS_FIRST = Buy(5, parse("a1 b1 b2 c2"))
_RIVALS_SECOND = Buy(11, parse("a2 a3 b3 c3 a4"))

_CLASSIC_GAME = records.read_one("""
variant: classic
circle: 19 3 29 4 5 11 27 17 7 6 21 30 20 2 18 12 25 16 26 14 13 22 31 32 23 24 28 8 9 33 10 15 1
buy 3 a1 b1 c1
buy 5 a1 b1 c1 b2
pass
pass
pass
buy 17 d1 e1 f1 e2 e3
buy 21 d1 c2 d2 e2 f2 d3
buy 2 a2 a3 b3
buy 12 g1 h1 i1 g2 i2
buy 25 f2 h2 f3 g3 h3 g4
buy 14 e1 f1 g1 g2 h2
buy 22 i2 f3 g3 h3 i3 f4
buy 31 c3 a4 b4 c4 d4 e4 c5
buy 24 d3 c4 d4 e4 f4 e5
pass
buy 8 a5 b5 a6 a7
buy 33 h4 g5 h5 i5 g6 h6 i6 h7
pass
buy 15 a2 b2 c2 d2 c3
leather f5
buy 29 d5 b6 c6 d6 b7 c7
pass
leather i7
buy 27 d7 a8 b8 c8 d8 d9
buy 6 e6 f6 f7 g7
pass
buy 18 a5 a6 a7 a8 a9
buy 13 a3 b3 a4 b4 b5
buy 32 g4 i4 g5 h5 i5 g6 i6
leather e3
buy 28 b6 b7 c7 b8 c8 b9
buy 1 h1 i1
buy 4 e5 f5 e6
buy 7 e9 f9 g9 h9
buy 16 e7 d8 e8 f8 e9
leather d7
buy 26 h6 h7 i7 h8 i8 i9
buy 9 e7 e8 f8 g8
leather h4
pass
pass
""").positions()
MIDGAME = _CLASSIC_GAME[18]
# Any move ends the game. The learner wins only by filling the hole in this block, for the tile.
ENDING = _CLASSIC_GAME[-1]
BLOCK = whole(ENDING.variant.bonus_side)


def first_patch(ghost: int = 0) -> Fitting:
    return _held(OPENING, _affordable(OPENING), ghost)


@lru_cache(maxsize=1)  # every later position of the opening starts from it
def behind(first: int) -> Position:
    """Each has bought a patch, and the rival's took longer."""
    return _sewn(first_patch(first)).play(_RIVALS_FIRST)


def second_patch(first: int, ghost: int = 0) -> Fitting:
    """It opens away from the first, to show that patches need not touch."""
    position = behind(first)
    fitting = _held(position, _affordable(position), ghost)
    if fitting.ghost == ghost:
        return fitting
    near = _with_neighbours(position.players[YOU].filled)
    return fitting.at(next(fit for fit in _sound_fits(fitting) if not fit & near))


def on_the_same_space(first: int, second: int) -> Position:
    return _sewn(second_patch(first, second))


def before_payday(first: int, second: int) -> Position:
    """The learner has passed, and the rival has gone on to just short of the leather."""
    return on_the_same_space(first, second).play(Pass()).play(_RIVALS_SECOND)


def leather(first: int, second: int, ghost: int = 0) -> tuple[Fitting, Effect]:
    """Return the leather in hand, and the pass that won it."""
    position, passed = before_payday(first, second).step(Pass())
    return _held(position, LEATHER, ghost), passed


def last_patch(slot: int, ghost: int = 0) -> Fitting:
    return _held(ENDING, ENDING.offer[(slot - 1) % len(ENDING.offer)], ghost)


def finished(slot: int, ghost: int) -> tuple[Position, Effect]:
    return ENDING.step(_move(last_patch(slot, ghost)))


def next_fit(fitting: Fitting) -> Fitting:
    """Do as Next fit does in a game, but skip the spots that a learner should not be shown."""
    sound = _sound_fits(fitting)
    fitting = fitting.adjusted("next")
    while fitting.ghost not in sound:
        fitting = fitting.adjusted("next")
    return fitting


def affordable_slot(position: Position) -> int:
    return position.offer.index(_affordable(position)) + 1


def _affordable(position: Position) -> Patch:
    [patch] = (patch for patch in position.offer if not position.obstacle(patch))
    return patch


def _held(position: Position, patch: Patch, ghost: int = 0) -> Fitting:
    fitting = Fitting(position, position.mover, patch, ranked=True).at(ghost)
    return fitting if fitting.ghost == ghost else replace(fitting, ghost=_sound_fits(fitting)[0])


def _move(fitting: Fitting) -> Move:
    return (fitting.opened() if fitting.overlap else fitting).move


def _sewn(fitting: Fitting) -> Position:
    return fitting.position.play(_move(fitting))


def _sound_fits(fitting: Fitting) -> list[int]:
    """Return the fits, best first, that miss no tile and shut no squares off needlessly."""
    if winning := [fit for fit in fitting.fits if fitting.position.wins_bonus(fitting.seat, fit)]:
        return winning
    free = whole(fitting.side) & ~fitting.position.players[fitting.seat].filled
    pieces = {fit: _pieces(free & ~fit) for fit in fitting.fits}
    allowed = max(_pieces(free), min(pieces.values()))
    return [fit for fit, count in pieces.items() if count <= allowed]


def _pieces(free: int) -> int:
    count = 0
    while free:
        piece = free & -free
        while (grown := _with_neighbours(piece) & free) != piece:
            piece = grown
        free ^= piece
        count += 1
    return count


def _with_neighbours(squares: int) -> int:
    return squares | squares << 1 | squares >> 1 | squares << STRIDE | squares >> STRIDE
