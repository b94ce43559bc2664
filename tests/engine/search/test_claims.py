"""Every reason that the coach gives is checked by replaying its lines with the main engine.

The checks here share no code with `engine.reasons`. They work out each claim as its sentence puts
it, from the rules alone.
"""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from engine.habits import Decision, Habit, reasons_by
from engine.moves import Buy, Leather, Pass
from engine.reasons import FORECASTS, Cause
from engine.search.coach import assess, hint
from engine.squares import cells_of, whole
from tests.engine.search.games import positions
from tests.support import greedy

pytestmark = pytest.mark.slow

SECONDS = 0.0005


class Line:
    def __init__(self, start, moves):
        self.start, self.me, self.steps, at = start, start.mover, [], start
        for move in moves:
            after, effect = at.step(move)
            self.steps.append((at, effect))
            at = after
        self.end, self.first, self.after = at, self.steps[0][1], start.play(moves[0])
        self.own = self.after.players[self.me]
        self.free = {*cells_of(whole(start.variant.side) & ~self.own.filled)}
        self.income, self.time = 0, self.first.end - self.first.start
        if isinstance(moves[0], Buy):
            self.patch = start.variant.patch(moves[0].patch)
            self.income = self.patch.income * paydays_after(start, self.first.start)

    def buys(self, seat, skip=0):
        """Each patch, with what it adds to its buyer's final score, over passing its spaces."""
        return {
            effect.move.patch: at.play(effect.move).projected(seat)
            - at.projected(seat)
            - (effect.end - effect.start)
            - at.variant.bonus_points * effect.bonus_won
            for at, effect in self.steps[skip:]
            if effect.seat == seat and isinstance(effect.move, Buy)
        }

    def leather(self, seat):
        return sum(effect.leather_won for _, effect in self.steps if effect.seat == seat)

    def tile(self):
        return next((effect.seat for _, effect in self.steps if effect.bonus_won), None)

    def shut_in(self):
        left, total = {*self.free}, 0
        while left:
            pocket = [left.pop()]
            for square in pocket:
                pocket += (joined := around(square) & left)
                left -= joined
            total += len(pocket) * (len(pocket) <= 3)
        return total

    def edge(self):
        return sum(len(around(square) - self.free) for square in self.free)

    def ways(self, patches):
        return sum(len([*self.after.fits(self.start.variant.patch(p), self.me)]) for p in patches)


def around(square):
    x, y = square
    return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}


def paydays_after(position, space):
    return sum(payday > space for payday in position.variant.income_spaces)


def holds(why, good, bad):
    me, they, patch, start = good.me, 1 - good.me, why.patch, good.start
    later = good.buys(me, skip=1)
    gets_it = later.get(patch, -99) > 0 and patch not in bad.buys(me)
    match why.cause:
        case Cause.TILE:
            return good.first.bonus_won
        case Cause.LEATHER:
            return good.first.leather_won and not bad.first.leather_won
        case Cause.AGAIN:
            may_buy = {move.patch for move in good.after.legal_moves() if isinstance(move, Buy)}
            return good.after.mover == me and patch in may_buy
        case Cause.BIGGER:
            return len(good.free) < len(bad.free)
        case Cause.INCOME:
            return good.income > bad.income
        case Cause.CHEAPER:
            return good.first.paid < bad.first.paid
        case Cause.QUICKER:
            return good.time < bad.time
        case Cause.REPAYS:
            return good.income > good.first.paid
        case Cause.COVERS:
            return 2 * good.patch.area > good.first.paid + good.time
        case Cause.WORTH:
            return 2 * good.patch.area + good.income > good.first.paid + good.time
        case Cause.DEAR:
            return 2 * bad.patch.area + bad.income < bad.first.paid + bad.time
        case Cause.SLOW:
            return 2 * bad.patch.area + bad.income < bad.first.paid + 2 * bad.time
        case Cause.PAYDAY:
            return good.first.paydays and good.patch.income
        case Cause.HOLES:
            return good.shut_in() < bad.shut_in()
        case Cause.FILLS:
            return not around(*cells_of(good.first.move.squares)) & good.free
        case Cause.BLOCK:
            return good.after.bonus_gap(me) < bad.after.bonus_gap(me)
        case Cause.OUTLINE:
            return later and good.edge() < bad.edge()
        case Cause.FITS:
            coming = good.after.circle[:9]
            return later and good.ways(coming) > bad.ways(coming)
        case Cause.ANYWHERE:
            ends = [start.play(move) for move in start.legal_moves()]
            is_home = good.own.time == start.variant.last_space and not good.after.leather_owed
            return is_home and len({end.score(me) for end in ends}) == 1
        case Cause.FORCED:
            return [*start.legal_moves()] == [Pass()]
        case Cause.TILE_SOON:
            return good.tile() == me != bad.tile()
        case Cause.TILE_DENIED:
            return bad.tile() == they != good.tile()
        case Cause.TILE_KEEPS:
            return good.tile() == me and bad.first.bonus_won and not good.first.bonus_won
        case Cause.LEATHER_SOON:
            return good.leather(me) and bad.leather(they)
        case Cause.TAKES:
            return good.patch.id in bad.buys(they)
        case Cause.DENIES:
            return bad.buys(they).get(patch, 0) > 0 and patch not in good.buys(they)
        case Cause.BOTH:
            return bad.patch.id == patch and patch in later
        case Cause.AFFORDS:
            cost = start.variant.patch(patch).cost
            poor = [at for at, _ in bad.steps[1:] if at.mover == me and patch in at.circle[:3]]
            return gets_it and any(at.players[me].buttons < cost for at in poor)
        case Cause.ROOM:
            return patch in later and not any(bad.end.fits(start.variant.patch(patch), me))
        case Cause.LEADS_TO:
            return gets_it
        case Cause.SAVES:
            return later and good.own.buttons > bad.own.buttons
        case Cause.SOONER:
            return later and good.own.time < bad.own.time
        case Cause.FULLER:
            return good.end.finished and good.end.empty(me) < bad.end.empty(me)
        case Cause.STARVES:
            return sum(good.buys(they).values()) < sum(bad.buys(they).values())
        case Cause.NO_MATTER:
            return isinstance(good.first.move, Leather)


def explained(position, random):
    """Returns an explanation with its two moves, from a hint or else from a review."""
    if random.random() < 0.5:
        played = random.choice([greedy.choose(position), random.choice([*position.legal_moves()])])
        found = assess(position, played, SECONDS)
        lines = Line(position, [found.best]), Line(position, [played])
        for habit in Habit:
            for reason in {*reasons_by(habit, Decision(position, played, found))}:
                assert reason in found.why.reasons or holds(reason, *lines), (habit, reason)
        if found.loss or found.lure:
            return found.why, found.best, found.lure or played
    found = hint(position, SECONDS)
    assert not (found.lead and Cause.NO_MATTER in {why.cause for why in found.why.reasons})
    return found.why, found.move, found.rival


@pytest.mark.parametrize(("name", "how_many"), [("classic", 320), ("express", 200)])
def test_every_claim_holds_when_its_lines_are_replayed(name, how_many):
    random, given, without = Random(name), Counter(), 0
    games = (position for seed in count() for position in positions(name, seed, greed=0.85))
    for position in islice((p for p in games if not p.must_pass), how_many):
        why, better, worse = explained(position, random)
        assert (why.better[0], why.worse[0]) == (better, worse)
        # The real order of the hidden patches must do as well as the one that the search saw.
        good, bad = Line(position, why.better), Line(position, why.worse)
        at_once = Line(position, why.better[:1]), Line(position, why.worse[:1])
        for reason in why.reasons:
            needs_more = reason.cause in {*FORECASTS, Cause.OUTLINE, Cause.FITS}
            assert holds(reason, *((good, bad) if needs_more else at_once)), (reason, why)
            assert not reason.patch or reason.patch in position.circle[:9]
            given[reason.cause] += 1
        without += not why.reasons
    assert len(given) >= 18 and without <= 0.03 * how_many, (without, given)
