"""How long a tournament can take, and whether that is over before it repeats."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.features.tournaments.rules.format import MOST_ENTRANTS, Format, Programme, Repeat
from bot.game.model.pace import ALARMS, DAY, SEASON_PACES, Alarm, Pace
from engine import variants

FEWEST_TO_FIT = 4  # entrants, without room for whom a series is refused
# By box, the moves that one player makes in a long game.
_MOVES = {"classic": 30, "express": 20}
_PERIODS = {Repeat.WEEKLY: 7 * DAY, Repeat.MONTHLY: 28 * DAY}
_SIGN_UP = DAY  # at least, between two seasons
_QUICK = Pace.TEN_MINUTES, Pace.RAPID


def longest_match(plan: Programme) -> float:
    """If both players use all their time. Infinity if there is no clock."""
    moves = _MOVES[variants.load(plan.variant).box]
    pace = plan.terms.pace
    if bank := pace.bank:
        each: float = bank.start + moves * bank.increment
    else:
        each = moves * ALARMS[pace].get(Alarm.LATE, math.inf)
    return 2 * each * plan.legs


def season_length(plan: Programme) -> float:
    return _PERIODS[plan.repeat or Repeat.MONTHLY] - _SIGN_UP


def _with_pace(plan: Programme, pace: Pace) -> Programme:
    return replace(plan, terms=replace(plan.terms, pace=pace))


def fitted(plan: Programme) -> Programme:
    """Give a season the longest clock that fits, and one game a match if need be."""
    if not plan.is_season:
        return plan
    options = (_with_pace(replace(plan, legs=n), p) for n in (plan.legs, 1) for p in SEASON_PACES)
    return next(each for each in options if longest_match(each) <= season_length(plan))


def longest(plan: Programme, entrants: int) -> float:
    return (
        season_length(plan) if plan.is_season else plan.rounds_for(entrants) * longest_match(plan)
    )


def room(plan: Programme) -> int:
    """Return the most entrants with whom it surely ends before it repeats."""
    if plan.is_season:
        return MOST_ENTRANTS if fitted(plan).legs == plan.legs else 0
    period = _PERIODS[plan.repeat] if plan.repeat else math.inf
    return max((n for n in range(2, MOST_ENTRANTS + 1) if longest(plan, n) <= period), default=0)


def most_entrants(plan: Programme) -> int:
    """A series that can't fit was made before those were refused, and keeps its limit."""
    return most if (most := room(plan)) >= FEWEST_TO_FIT else MOST_ENTRANTS


def remedies(plan: Programme) -> Iterator[Programme]:
    """Yield the nearest settings that do fit, each of another kind."""
    league = replace(plan, format=Format.LEAGUE, rounds=None)
    kinds = (
        [replace(plan, legs=1)],
        [replace(plan, repeat=Repeat.MONTHLY), replace(plan, repeat=Repeat.MONTHLY, legs=1)],
        [league, replace(league, legs=1)] if not plan.is_season else [],
        [_with_pace(plan, pace) for pace in _QUICK],
    )
    for kind in kinds:
        yield from [fitted(each) for each in kind if room(each) >= FEWEST_TO_FIT][:1]
