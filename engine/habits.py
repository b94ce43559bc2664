"""Which habit a player's mistakes come from.

One mistake fits several habits: a slow patch may be dear too. So each habit is tried as a blind
spot that would account for all of the player's choices, the sound ones included.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import product
from math import exp
from typing import NamedTuple

from engine import ledger
from engine.ledger import Part
from engine.moves import Buy, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.reasons import MERITS, Cause, Reason, against_passing
from engine.search.answers import Assessment, same_choice

# By box, the points that a habit must have cost. `benchmarks.habits` tests all these figures.
_LEAST = {"classic": 3.0, "express": 2.0}
_FORESIGHTS = 0.3, 0.7, 1.0  # from going by the rule of thumb, 0, to seeing what the search sees
_TASTES = -2, 0, 2  # points by which a player likes a pass, whatever their habit
_PASSES = 0.45  # the share of idle passes, for someone with that habit
_NO_HABIT = 0.5  # the weight of having no habit at all, where most habits have 1
_USUAL_AREA = 5
_SLIPS = 0.02  # the share of choices that follow no pattern


class Habit(StrEnum):
    INCOME = "income"  # ignoring it
    PRICES = "prices"  # overpaying
    TIME = "time"  # wasting it
    SQUARES = "squares"  # ignoring a patch's size
    PASSING = "passing"
    PACKING = "packing"


BLIND_TO = {
    Habit.INCOME: Part.INCOME,
    Habit.PRICES: Part.PRICES,
    Habit.TIME: Part.TIME,
    Habit.SQUARES: Part.SQUARES,
}
# Slow patches are often big and dear too, so time needs less evidence than size and price do.
_WEIGHTS = {Habit.TIME: 2, Habit.PRICES: 0.5, Habit.SQUARES: 0.2}
_TELLING = {
    Habit.INCOME: {Cause.INCOME, Cause.REPAYS, Cause.PAYDAY},
    Habit.PRICES: {Cause.CHEAPER, Cause.DEAR, Cause.SAVES, Cause.AFFORDS},
    Habit.TIME: {Cause.QUICKER, Cause.SLOW, Cause.SOONER, Cause.AGAIN},
    Habit.SQUARES: {Cause.BIGGER, Cause.COVERS},
    Habit.PASSING: {Cause.REPAYS, Cause.COVERS, Cause.WORTH},
    Habit.PACKING: {Cause.HOLES, Cause.FILLS, Cause.OUTLINE, Cause.ROOM, Cause.FITS},
}


class Decision(NamedTuple):
    position: Position
    played: Move
    found: Assessment


def cost(habit: Habit, decisions: Sequence[Decision]) -> float:
    """Return the points lost by the mistakes that fit a habit. A mistake may fit others too."""
    return sum(_cost(habit, decision) for decision in decisions)


def chief(decisions: Sequence[Decision]) -> Habit | None:
    """Return the habit that cost most, when each one's cost is weighed by how likely it is."""
    if not decisions:
        return None
    least = _LEAST[decisions[0].position.variant.box]
    costs = {habit: cost(habit, decisions) for habit in Habit}
    packing = costs.pop(Habit.PACKING)
    # A habit that cost little accounts for none of the loss, however well it fits the sound moves.
    odds = {habit: _likelihood(habit, decisions) for habit in costs if costs[habit] >= least}
    likeliest = max(odds, key=lambda habit: costs[habit] * odds[habit], default=None)
    if likeliest is None:
        return Habit.PACKING if packing >= least else None
    # What loose packing costs is measured, while poor choices may have no one cause at all.
    chance = odds[likeliest] / (sum(odds.values()) + _NO_HABIT * _likelihood(None, decisions))
    return Habit.PACKING if packing >= max(least, chance * costs[likeliest]) else likeliest


def plainest(habit: Habit, decisions: Sequence[Decision]) -> int:
    """Return the index of a habit's costliest mistake, of those that show it most plainly."""

    def clarity(index: int) -> tuple[bool, float]:
        decision = decisions[index]
        lost = _cost(habit, decision)
        is_told = _is_told(habit, decision.found.why.reasons)
        is_plain = lost > 0 and _is_told(habit, reasons_by(habit, decision))
        return is_plain, lost * (2 if is_told else 1)

    return max(range(len(decisions)), key=clarity)


def reasons_by(habit: Habit, decision: Decision) -> tuple[Reason, ...]:
    """Return a mistake's reasons, or if they don't touch on the habit, the fact that does."""
    position, played, found = decision
    best = found.best
    if _is_told(habit, found.why.reasons) or not _cost(habit, decision):
        return found.why.reasons
    if habit is Habit.PASSING and isinstance(best, Buy) and ledger.gain(position, best) > 0:
        return (Reason(against_passing(position, best)),)
    if (part := BLIND_TO.get(habit)) and ledger.of_move(position, best)[part] > (
        ledger.of_move(position, played)[part]
    ):
        # A pass takes time too, which its parts don't show.
        ends = [position.step(move)[1].end for move in (best, played)]
        if part is not Part.TIME or ends[0] < ends[1]:
            return (Reason(MERITS[part]),)
    return found.why.reasons


def _is_told(habit: Habit, reasons: Sequence[Reason]) -> bool:
    return any(why.cause in _TELLING[habit] for why in reasons)


def _cost(habit: Habit, decision: Decision) -> float:
    position, played, found = decision
    if habit is Habit.PACKING:
        return found.placing
    fits = pull(habit, position, played) > pull(habit, position, found.best)
    return found.choosing if fits else 0.0


def pull(habit: Habit, position: Position, move: Move) -> float:
    """Return how much better a move looks to someone with this habit."""
    if habit is Habit.PASSING:
        return isinstance(move, Pass)
    points = ledger.of_move(position, move)[BLIND_TO[habit]]
    if habit is Habit.SQUARES and points:
        return EMPTY_PENALTY * _USUAL_AREA - points  # every patch looks the same size
    return -points * (ledger.time_price(position) if habit is Habit.TIME else 1)


def _likelihood(habit: Habit | None, decisions: Sequence[Decision]) -> float:
    """Return the chance of the player's choices, summed over several kinds of player."""
    chances = dict.fromkeys(product(_FORESIGHTS, _TASTES), 1.0)
    idle = _PASSES * (habit is Habit.PASSING)
    for position, played, found in decisions:
        made = [same_choice(move, played) for move, _ in found.options]
        if len(made) < 2:
            continue
        seen = [
            (margin, ledger.at_a_glance(position, move), isinstance(move, Pass))
            for move, margin in found.options
        ]
        pulls = [
            pull(habit, position, move) if habit and not idle else 0 for move, _ in found.options
        ]
        for foresight, taste in chances:
            likings = [
                foresight * far + (1 - foresight) * near + taste * passes + bias
                for (far, near, passes), bias in zip(seen, pulls, strict=True)
            ]
            weights = [exp(liking - max(likings)) for liking in likings]
            chance = (1 - idle) * weights[made.index(True)] / sum(weights)
            chance += idle * isinstance(played, Pass)
            chances[foresight, taste] *= (1 - _SLIPS) * chance + _SLIPS / len(made)
    return sum(chances.values()) * (_WEIGHTS.get(habit, 1) if habit else 1)
