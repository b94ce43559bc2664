"""Where points come from.

Both tokens travel the whole track, and passing earns a button a space. So a final score is a
constant, plus income, squares and the tile, less the prices and the time of the patches.
"""

from enum import StrEnum

from engine.moves import Buy, Move
from engine.position import EMPTY_PENALTY, Position

# A space is worth the button that passing it would earn, and while patches are to be had, another.
_TIME_PRICE = 2
_LAST_STRETCH = 6  # spaces


class Part(StrEnum):
    INCOME = "income"
    PRICES = "prices"
    TIME = "time"
    SQUARES = "squares"
    TILE = "tile"
    HANDICAP = "handicap"


Parts = dict[Part, int]


def of_move(position: Position, move: Move) -> Parts:
    """Return the points that a move makes in the end, over passing the same spaces."""
    parts = dict.fromkeys(Part, 0)
    if isinstance(move, Buy):
        variant = position.variant
        patch = variant.patch(move.patch)
        start = position.players[position.mover].time
        parts[Part.INCOME] = patch.income * variant.paydays(start, variant.last_space)
        parts[Part.PRICES] = -patch.cost
        parts[Part.TIME] = -min(patch.time, variant.last_space - start)
        parts[Part.SQUARES] = EMPTY_PENALTY * patch.area
    return parts


def gain(position: Position, move: Move) -> int:
    """Return the sum of a move's parts, which leaves out any leather and the tile."""
    return sum(of_move(position, move).values())


def time_price(position: Position) -> int:
    left = position.variant.last_space - position.players[position.mover].time
    return _TIME_PRICE if left > _LAST_STRETCH else 1


def at_a_glance(position: Position, move: Move) -> int:
    """Return a move's worth by the usual rule of thumb, which looks no further than the move."""
    effect = position.step(move)[1]
    prizes = EMPTY_PENALTY * effect.leather_won + position.variant.bonus_points * effect.bonus_won
    return gain(position, move) + prizes - (time_price(position) - 1) * (effect.end - effect.start)


def of_margin(positions: list[Position], moves: tuple[Move, ...], seat: int) -> Parts:
    """Return a seat's lead in each part that the game has. They add up to its margin.

    In an unfinished game, they count the income that the quilts would still pay.
    """
    lead = dict.fromkeys(Part, 0)
    for position, move in zip(positions, moves, strict=False):
        for part, points in of_move(position, move).items():
            lead[part] += points if position.mover == seat else -points
    end = positions[-1]
    lead[Part.SQUARES] = EMPTY_PENALTY * (end.empty(1 - seat) - end.empty(seat))
    lead[Part.TILE] = end.bonus(seat) - end.bonus(1 - seat)
    lead[Part.HANDICAP] = end.head_start(seat) - end.head_start(1 - seat)
    absent = {Part.TILE: not end.variant.bonus_side, Part.HANDICAP: not end.handicap}
    return {part: points for part, points in lead.items() if not absent.get(part)}
