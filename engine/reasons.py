"""Why one move is better than another, read from the play that the search expects after each.

Both tokens travel the whole track, and passing earns a button a space. So a final score is a
constant, plus each patch's gain over passing, plus leather and the tile. Two lines of play differ
only in those, and a reason is one of them in which the better move's line is ahead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from engine.moves import Buy, FitsNowhere, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Effect, Position
from engine.shapes import placements
from engine.squares import STRIDE, whole

_POCKET = 3  # so few squares, shut in together, are seldom filled
_IN_VIEW = 9  # the patches that the table shows


class Cause(StrEnum):
    """What the better move does. Stored reviews hold these values."""

    TILE = "tile"  # wins it at once
    TILE_SOON = "tile-soon"
    TILE_DENIED = "tile-denied"
    TILE_KEEPS = "tile-keeps"  # turns it down, and wins it later
    LEATHER = "leather"  # takes `amount` of it from the opponent, from `space` on
    GAIN = "gain"  # gains `amount` over passing, where the other move gains `other`
    PAYDAY = "payday"  # sews `amount` of income before the payday on `space`
    DENIES = "denies"  # keeps `patch`, which would gain `amount`, from the opponent
    TAKES = "takes"  # as that, by buying it now
    BOTH = "both"  # gains `amount`, and the other move's `patch` is bought later
    AGAIN = "again"  # keeps the turn, for `patch`
    AFFORDS = "affords"  # leaves the buttons for `patch`
    ROOM = "room"  # leaves room for `patch`
    LEADS_TO = "leads-to"  # `patch` comes to the player
    SAVES = "saves"  # spends `amount` buttons less
    SOONER = "sooner"  # takes `amount` time less
    PLACE = "place"  # the other move, pinned at square number `space`, would save `amount`
    FILLS = "fills"  # a lone hole
    HOLES = "holes"  # shuts in `amount` squares, and the other move `other`
    BLOCK = "block"  # leaves the 7×7 `amount` squares short, and the other move `other`
    OUTLINE = "outline"  # leaves a shorter edge around the free squares
    FITS = "fits"  # leaves `amount` ways to sew the patches in view, against `other`


@dataclass(frozen=True, slots=True)
class Reason:
    cause: Cause
    amount: int = 0
    other: int = 0
    patch: int = 0
    space: int = 0


_PLAIN = Cause.TILE, Cause.TILE_SOON, Cause.TILE_DENIED, Cause.TILE_KEEPS, Cause.LEATHER
_Weighed = tuple[float, Reason]
_Step = tuple[Position, Effect]  # a move, with the position before it


def gain(position: Position, effect: Effect) -> int:
    """The points that a move makes, less what passing over the same spaces would have earned."""
    if not isinstance(effect.move, Buy):
        return 0
    variant = position.variant
    patch = variant.patch(effect.move.patch)
    income = patch.income * variant.paydays(effect.start, variant.last_space)
    return EMPTY_PENALTY * patch.area + income - patch.cost - (effect.end - effect.start)


def level_at(position: Position, better: Move, worse: Move) -> int:
    """The space that both tokens must reach before the two moves' lines can be compared."""
    ends = [position.step(move)[1].end for move in (better, worse)]
    return max(*ends, position.players[1 - position.mover].time)


def for_choosing(
    position: Position, better: Sequence[Move], worse: Sequence[Move]
) -> tuple[float, list[Reason]]:
    """The points that they account for, and the reasons, the weightiest first.

    Each line begins with its move, and both run to the same space.
    """
    good = _steps(position, better)
    bad = _steps(position, worse)
    seat = position.mover
    weights: dict[Reason, float] = {}
    for find in (_tile, _leather, _their_patches, _own_patches):
        for weight, reason in find(good, bad, seat):
            # A patch that changes hands is told of once.
            told = next((r for r in weights if r.patch and r.patch == reason.patch), reason)
            weights[told] = weights.get(told, 0) + weight
    ranked = sorted((r for r in weights if weights[r] >= 1), key=lambda r: -weights[r])
    # The chief one, a second if it matters beside that, and whatever the picture makes plain.
    reasons = [
        reason
        for place, reason in enumerate(ranked)
        if reason.cause in _PLAIN or (place < 2 and weights[reason] >= weights[ranked[0]] / 3)
    ]
    return sum(map(weights.__getitem__, reasons)), reasons or [*_thrift(good[0][1], bad[0][1])]


def _steps(position: Position, moves: Sequence[Move]) -> list[_Step]:
    steps = []
    for move in moves:
        after, effect = position.step(move)
        steps.append((position, effect))
        position = after
    return steps


def _tile(good: list[_Step], bad: list[_Step], seat: int) -> Iterator[_Weighed]:
    wins, would = (next((e.seat for _, e in line if e.bonus_won), None) for line in (good, bad))
    points = good[0][0].variant.bonus_points
    if wins == seat and would != seat:
        yield 2 * points, Reason(Cause.TILE if good[0][1].bonus_won else Cause.TILE_SOON)
    elif would == 1 - seat and wins is None:
        yield points, Reason(Cause.TILE_DENIED)
    elif wins == seat and bad[0][1].bonus_won and not good[0][1].bonus_won:
        yield points, Reason(Cause.TILE_KEEPS)


def _leather(good: list[_Step], bad: list[_Step], seat: int) -> Iterator[_Weighed]:
    def takers(line: list[_Step]) -> dict[int, int]:
        return {s: e.seat for at, e in line if e.leather_won for s in at.leather if s <= e.end}

    takes = takers(good)
    would = takers(bad)
    # Leather that only one line has reached is still open in the other.
    won = [space for space in takes if takes[space] == seat and would.get(space) == 1 - seat]
    lost = [space for space in takes if takes[space] != seat and would.get(space) == seat]
    if (more := len(won) - len(lost)) > 0:
        yield 2 * EMPTY_PENALTY * more, Reason(Cause.LEATHER, more, space=min(won))


def _patch(effect: Effect) -> int:
    return effect.move.patch if isinstance(effect.move, Buy) else 0


def _bought(line: list[_Step], seat: int) -> dict[int, int]:
    """A player's patches, each with its gain."""
    return {
        effect.move.patch: gain(at, effect)
        for at, effect in line
        if effect.seat == seat and isinstance(effect.move, Buy)
    }


def _own_patches(good: list[_Step], bad: list[_Step], seat: int) -> Iterator[_Weighed]:
    gets = _bought(good, seat)
    would = _bought(bad, seat)
    ahead = sum(gets.values()) - sum(would.values())
    position, first = good[0]
    first_gain = gain(*bad[0])
    if isinstance(first.move, Buy) and first.move.patch in would:
        # Both lines buy it, so only its timing can differ.
        if (sooner := gets[first.move.patch] - would[first.move.patch]) > 0 and first.paydays:
            payday = min(s for s in position.variant.income_spaces if s > first.start)
            yield sooner, Reason(Cause.PAYDAY, sooner, space=payday)
    elif isinstance(first.move, Buy) and _patch(bad[0][1]) in gets and ahead > 0:
        worth = gets[first.move.patch]
        yield min(worth, ahead), Reason(Cause.BOTH, worth, patch=_patch(bad[0][1]))
    elif (more := gain(*good[0]) - first_gain) > 0 and ahead > 0:
        yield min(more, ahead), Reason(Cause.GAIN, gain(*good[0]), first_gain, _patch(first))
    later = {p: worth for p, worth in _bought(good[1:], seat).items() if p not in would}
    if later and ahead > 0:
        patch = max(later, key=later.__getitem__)
        cause = _why_missed(good, bad, patch)
        yield min(later[patch], ahead), Reason(cause, later[patch], patch=patch)


def _why_missed(good: list[_Step], bad: list[_Step], patch_id: int) -> Cause:
    seat = good[0][1].seat
    if patch_id in _bought([*takewhile(lambda step: step[1].seat == seat, good)], seat) and (
        len(bad) < 2 or bad[1][1].seat != seat
    ):
        return Cause.AGAIN
    for at, effect in bad[1:]:
        patch = at.variant.patch(patch_id)
        if effect.seat == seat and patch in at.offer and (obstacle := at.obstacle(patch)):
            return Cause.ROOM if isinstance(obstacle, FitsNowhere) else Cause.AFFORDS
    return Cause.LEADS_TO


def _their_patches(good: list[_Step], bad: list[_Step], seat: int) -> Iterator[_Weighed]:
    get = _bought(good, 1 - seat)
    would = _bought(bad, 1 - seat)
    handed = {patch: worth for patch, worth in would.items() if patch not in get}
    if handed:
        patch = max(handed, key=handed.__getitem__)
        if (weight := min(handed[patch], sum(would.values()) - sum(get.values()))) > 0:
            cause = Cause.TAKES if patch == _patch(good[0][1]) else Cause.DENIES
            yield weight, Reason(cause, handed[patch], patch=patch)


def _thrift(good: Effect, bad: Effect) -> Iterator[Reason]:
    """When the lines are level so far, what the better move keeps in hand must pay later."""
    if (saved := bad.paid - bad.earned - good.paid + good.earned) >= 2:
        yield Reason(Cause.SAVES, saved)
    if (sooner := bad.end - good.end) >= 2:
        yield Reason(Cause.SOONER, sooner)


def for_placing(
    position: Position, better: Move, worse: Move, sequel: Sequence[Move] = ()
) -> list[Reason]:
    """For two places of one patch, the weightiest first. `sequel` follows the better one."""
    assert not isinstance(better, Pass) and not isinstance(worse, Pass)
    seat = position.mover
    side = position.variant.side
    good, effect = position.step(better)
    bad = position.play(worse)
    free, would_be = (whole(side) & ~each.players[seat].filled for each in (good, bad))
    reasons = []
    if effect.bonus_won and not bad.players[seat].has_bonus:
        return [Reason(Cause.TILE)]
    for patch, worth in _bought(_steps(good, sequel), seat).items():
        if not any(bad.fits(position.variant.patch(patch), seat)):
            reasons.append(Reason(Cause.ROOM, worth, patch=patch))
            break
    before = _shut_in(whole(side) & ~position.players[seat].filled)
    holes, more = (max(0, _shut_in(each) - before) for each in (free, would_be))
    if holes < more:
        reasons.append(Reason(Cause.HOLES, holes, more))
    gap = good.bonus_gap(seat)
    wider = bad.bonus_gap(seat)
    if gap is not None and wider is not None and gap < wider:
        reasons.append(Reason(Cause.BLOCK, gap, wider))
    if _outline(free) < _outline(would_be):
        reasons.append(Reason(Cause.OUTLINE))
    if not reasons and (fits := _fits(good, free)) > (fewer := _fits(bad, would_be)):
        reasons.append(Reason(Cause.FITS, fits, fewer))
    return reasons[:2]


def for_leather(position: Position, move: Leather) -> list[Reason]:
    """With no other place to compare it with."""
    seat = position.mover
    after, effect = position.step(move)
    if effect.bonus_won:
        return [Reason(Cause.TILE)]
    free = whole(position.variant.side) & ~position.players[seat].filled
    smoother = _outline(free) - _outline(free ^ move.squares)
    reasons = [Reason(Cause.FILLS if smoother == 4 else Cause.OUTLINE)] if smoother > 0 else []
    gap = after.bonus_gap(seat)
    before = position.bonus_gap(seat)
    if gap is not None and before is not None and gap < before:
        reasons.append(Reason(Cause.BLOCK, gap, before))
    return reasons


def _shut_in(free: int) -> int:
    """How many free squares lie in small pockets."""
    total = 0
    while free:
        pocket = 0
        grown = free & -free
        while grown != pocket:
            pocket = grown
            grown = free & (
                pocket | pocket << 1 | pocket >> 1 | pocket << STRIDE | pocket >> STRIDE
            )
        free ^= pocket
        total += pocket.bit_count() if pocket.bit_count() <= _POCKET else 0
    return total


def _outline(free: int) -> int:
    joins = (free & free << 1).bit_count() + (free & free << STRIDE).bit_count()
    return 4 * free.bit_count() - 2 * joins


def _fits(position: Position, free: int) -> int:
    variant = position.variant
    shapes = (variant.patch(patch).shape for patch in position.circle[:_IN_VIEW])
    return sum(mask & free == mask for shape in shapes for mask in placements(shape, variant.side))
