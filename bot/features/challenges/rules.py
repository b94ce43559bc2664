"""Even it out: choosing a head start from the games that went before.

All figures are points by which one side, called "mine", is expected to win without a handicap.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.position import MOST_HANDICAP
from engine.variants import Variant

LOOKED_BACK = 12  # games
RESIGNED_BY = 10  # points, with the handicap, by which a resigned game counts as lost
_FADING = 0.7  # a game weighs so much, beside the one after it
_GUESS_FADING = 0.5  # the first guess weighs as one game, and this much less after each
# From `benchmarks.first_player`, by edition.
_FIRST_MOVE = {"classic": 2.5, "halloween": 0.2, "express": 0.5}
# By box. Margins spread by about 15 and 9 points, which gives these from a rating's odds.
_PER_SKILL = {"classic": 1.4, "express": 0.8}
# By box, each level's lead over level 1. `benchmarks.handicaps --levels` measures them.
STRENGTHS = {
    "classic": (0, 15, 29, 38, 50, 60, 68, 77, 82, 89),
    "express": (0, 8, 12, 16, 24, 28, 31, 33, 35, 37),
}
_NEWCOMER = 2  # the level that someone is taken to have, until they have played


class Meeting(NamedTuple):
    """An earlier game, from my side."""

    margin: float  # without the handicap
    seat: int
    edition: str
    level: int | None = None  # if it was against the computer


def _first_move(edition: str, seat: int) -> float:
    return _FIRST_MOVE[edition] * (-1 if seat else 1)


def _expected(guess: float, margins: Sequence[float]) -> float:
    """The margins come newest first."""
    weights = [_FADING**age for age in range(len(margins))]
    doubt = _GUESS_FADING ** len(margins)
    weighed = sum(weight * margin for weight, margin in zip(weights, margins, strict=True))
    return (doubt * guess + weighed) / (doubt + sum(weights))


def _making_up_for(lead: float, variant: Variant, seat: int) -> int:
    points = -round(lead + _first_move(variant.edition, seat))
    return max(-MOST_HANDICAP, min(MOST_HANDICAP, points))


def between(meetings: Sequence[Meeting], skill_lead: float, variant: Variant, seat: int) -> int:
    """Return my head start in this seat; a negative one is my opponent's."""
    margins = [each.margin - _first_move(each.edition, each.seat) for each in meetings]
    return _making_up_for(_expected(skill_lead * _PER_SKILL[variant.box], margins), variant, seat)


def against_computer(meetings: Sequence[Meeting], variant: Variant, seat: int) -> tuple[int, int]:
    """Return the level that is nearest to mine, and my head start against it."""
    strengths = STRENGTHS[variant.box]
    shown = [
        each.margin - _first_move(each.edition, each.seat) + strengths[each.level - 1]
        for each in meetings
        if each.level
    ]
    mine = _expected(strengths[_NEWCOMER - 1], shown)
    nearest = min(strengths, key=lambda strength: abs(strength - mine))
    return strengths.index(nearest) + 1, _making_up_for(mine - nearest, variant, seat)
