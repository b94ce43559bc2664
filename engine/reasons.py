"""Why one move is better than another. A reason is a claim, which replaying two lines can check.

Each line begins with its move, and goes on with the play that the search expects. A fact is read
from the two moves alone, and a forecast from the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine import ledger
from engine.ledger import Part, gain
from engine.moves import Buy, FitsNowhere, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Effect, Position
from engine.shapes import placements
from engine.squares import STRIDE, whole

_POCKET = 3  # so few squares, shut in together, are seldom filled
_SQUARES_A_SPACE = 1.5  # that a quick player covers
_CERTAINTY = 1.5  # a fact weighs so much more than a forecast, which may not come true
IN_VIEW = 9  # the patches that the table shows. A reason names no other
GOOD_BUY = 4  # the least gain of a patch that is called so


class Cause(StrEnum):
    """What is claimed of the better move. Stored reviews hold these values."""

    TILE = "tile"  # it wins the tile
    LEATHER = "leather"  # it wins leather, and the other doesn't
    AGAIN = "again"  # it keeps the turn, and `patch` can be bought next; the other doesn't
    BIGGER = "bigger"  # its patch, beside the other's
    INCOME = "income"
    CHEAPER = "cheaper"
    QUICKER = "quicker"
    REPAYS = "repays"  # its patch's income is more than its price
    COVERS = "covers"  # its patch's squares are worth more than its price and time
    WORTH = "worth"  # they are, with its income
    DEAR = "dear"  # the other's patch gains less than nothing
    SLOW = "slow"  # the other's patch gains less than a point for each space of its time
    PAYDAY = "payday"  # its patch pays income on this very move
    HOLES = "holes"  # it shuts in fewer squares
    FILLS = "fills"  # it fills a hole of one square
    BLOCK = "block"  # it leaves the fullest 7×7 fuller
    OUTLINE = "outline"  # it leaves a shorter edge around the free squares
    FITS = "fits"  # it leaves more ways to sew the patches in view
    ANYWHERE = "anywhere"  # the player will sew nothing more, and no square wins the tile
    FORCED = "forced"

    TILE_SOON = "tile-soon"
    TILE_DENIED = "tile-denied"
    TILE_KEEPS = "tile-keeps"  # the other wins it now, and this one later
    LEATHER_SOON = "leather-soon"  # it gets leather that would go to the opponent
    TAKES = "takes"  # the opponent would buy its patch
    DENIES = "denies"  # the opponent would buy `patch`
    BOTH = "both"  # the other's `patch` is bought later
    AFFORDS = "affords"  # `patch` is bought, which would be too dear
    ROOM = "room"  # `patch` is bought, which wouldn't fit
    LEADS_TO = "leads-to"  # `patch` is bought, which wouldn't be
    SAVES = "saves"  # it leaves more buttons, and a patch is bought later
    SOONER = "sooner"  # it leaves more time, and a patch is bought later
    FULLER = "fuller"  # the quilt ends up fuller
    STARVES = "starves"  # the opponent's patches gain less
    NO_MATTER = "no-matter"  # the least likely square for the leather is about as good


FORECASTS = frozenset([*Cause][[*Cause].index(Cause.TILE_SOON) :])
MERITS = {
    Part.SQUARES: Cause.BIGGER,
    Part.INCOME: Cause.INCOME,
    Part.PRICES: Cause.CHEAPER,
    Part.TIME: Cause.QUICKER,
}


@dataclass(frozen=True, slots=True)
class Reason:
    cause: Cause
    patch: int = 0


_Weighed = tuple[float, tuple[Reason, ...]]  # the points that some reasons account for
_Step = tuple[Position, Effect]  # a move, with the position before it


def _because(points: float, cause: Cause, patch: int = 0) -> _Weighed:
    return points, (Reason(cause, patch),)


def level_at(position: Position, better: Move, worse: Move) -> int:
    """The space that both tokens must reach before the two moves' lines can be compared."""
    ends = [position.step(move)[1].end for move in (better, worse)]
    return max(*ends, position.players[1 - position.mover].time)


def for_choosing(position: Position, better: Sequence[Move], worse: Sequence[Move]) -> _Weighed:
    """The chief reason, which may be two merits of a patch. Both lines run to one space."""
    good = _steps(position, better)
    bad = _steps(position, worse)
    finders = _tile, _leather, _bargain, _own_patches, _their_patches
    found = [each for find in finders for each in find(good, bad) if each[0] >= 1]
    return max(
        found,
        key=lambda each: each[0] * (1 if each[1][0].cause in FORECASTS else _CERTAINTY),
        default=(0, ()),
    )


def for_want_of_better(
    position: Position, better: Sequence[Move], worse: Sequence[Move]
) -> tuple[Reason, ...]:
    """When the lines are level so far, what the better move keeps in hand must pay later."""
    good = _steps(position, better)
    bad = _steps(position, worse)
    seat = position.mover
    first, other = good[0][1], bad[0][1]
    saved = other.paid - other.earned - other.income - first.paid + first.earned + first.income
    sooner = (other.end - first.end) * ledger.time_price(position)
    if _bought(good[1:], seat) and max(saved, sooner) > 0:
        return (Reason(Cause.SAVES if saved > sooner else Cause.SOONER),)
    if isinstance(better[0], Buy):
        if isinstance(worse[0], Buy):
            return _merits(position, better[0], worse[0])
        if gain(position, better[0]) > 0:
            return (Reason(against_passing(position, better[0])),)
    if sum(_bought(good, 1 - seat).values()) < sum(_bought(bad, 1 - seat).values()):
        return (Reason(Cause.STARVES),)
    return ()


def _steps(position: Position, moves: Sequence[Move]) -> list[_Step]:
    steps = []
    for move in moves:
        after, effect = position.step(move)
        steps.append((position, effect))
        position = after
    return steps


def _tile(good: list[_Step], bad: list[_Step]) -> Iterator[_Weighed]:
    seat = good[0][1].seat
    wins, would = (next((e.seat for _, e in line if e.bonus_won), None) for line in (good, bad))
    points = good[0][0].variant.bonus_points
    if wins == seat and would != seat:
        yield _because(2 * points, Cause.TILE if good[0][1].bonus_won else Cause.TILE_SOON)
    elif would == 1 - seat and wins is None:
        yield _because(points, Cause.TILE_DENIED)
    elif wins == seat and bad[0][1].bonus_won and not good[0][1].bonus_won:
        yield _because(points, Cause.TILE_KEEPS)


def _leather(good: list[_Step], bad: list[_Step]) -> Iterator[_Weighed]:
    def takers(line: list[_Step]) -> dict[int, int]:
        return {s: e.seat for at, e in line if e.leather_won for s in at.leather if s <= e.end}

    seat = good[0][1].seat
    takes = takers(good)
    would = takers(bad)
    # Leather that only one line has reached is still open in the other.
    won = [space for space in takes if takes[space] == seat and would.get(space) == 1 - seat]
    lost = [space for space in takes if takes[space] != seat and would.get(space) == seat]
    if (more := len(won) - len(lost)) > 0:
        is_now = good[0][1].leather_won and not bad[0][1].leather_won
        yield _because(2 * EMPTY_PENALTY * more, Cause.LEATHER if is_now else Cause.LEATHER_SOON)


def _bought(line: list[_Step], seat: int) -> dict[int, int]:
    """A player's patches, each with its gain."""
    return {
        effect.move.patch: gain(at, effect.move)
        for at, effect in line
        if effect.seat == seat and isinstance(effect.move, Buy)
    }


def _good_buys(start: Position, bought: dict[int, int], without: dict[int, int]) -> dict[int, int]:
    shown = start.circle[:IN_VIEW]
    return {p: g for p, g in bought.items() if p in shown and p not in without and g >= GOOD_BUY}


def _bargain(good: list[_Step], bad: list[_Step]) -> Iterator[_Weighed]:
    """What the two moves themselves bring, unless both lines come to buy the same."""
    position, first = good[0]
    better, worse = first.move, bad[0][1].move
    if isinstance(better, Buy) and better.patch in _bought(bad, first.seat):
        return
    spaces = bad[0][1].end - first.end
    more = gain(position, better) - gain(position, worse)
    more += (ledger.time_price(position) - 1) * spaces
    if isinstance(better, Buy) and isinstance(worse, Buy):
        if more > 0:
            yield more, _merits(position, better, worse)
    elif isinstance(better, Buy):
        if gain(position, better) > 0:
            yield _because(more, against_passing(position, better))
    elif (worth := gain(position, worse)) < 0:
        yield _because(max(more, -worth), Cause.DEAR)
    elif worth < bad[0][1].end - first.start:
        yield _because(more, Cause.SLOW)


def _merits(position: Position, better: Buy, worse: Buy) -> tuple[Reason, ...]:
    """The one or two ways in which a patch is most clearly the better."""
    own, other = (ledger.of_move(position, move) for move in (better, worse))
    leads = {part: own[part] - other[part] for part in MERITS}
    leads[Part.TIME] *= ledger.time_price(position)
    first, second, *_ = sorted(leads, key=lambda part: -leads[part])
    chief = (part for part in (first, second) if leads[part] >= max(1, leads[first] / 2))
    return tuple(Reason(MERITS[part]) for part in chief)


def against_passing(position: Position, move: Buy) -> Cause:
    parts = ledger.of_move(position, move)
    if parts[Part.INCOME] > max(-parts[Part.PRICES], parts[Part.SQUARES] / 2):
        return Cause.REPAYS
    return Cause.COVERS if sum(parts.values()) > parts[Part.INCOME] else Cause.WORTH


def _own_patches(good: list[_Step], bad: list[_Step]) -> Iterator[_Weighed]:
    position, first = good[0]
    worse = bad[0][1].move
    gets = _bought(good, first.seat)
    would = _bought(bad, first.seat)
    ahead = sum(gets.values()) - sum(would.values())
    if isinstance(first.move, Buy) and first.move.patch in would and first.paydays:
        # Both lines buy it, so only its timing can differ.
        yield _because(gets[first.move.patch] - would[first.move.patch], Cause.PAYDAY)
    elif isinstance(first.move, Buy) and isinstance(worse, Buy) and worse.patch in gets:
        yield _because(min(gets[first.move.patch], ahead), Cause.BOTH, worse.patch)
    if later := _good_buys(position, _bought(good[1:], first.seat), would):
        patch = max(later, key=later.__getitem__)
        yield _because(min(later[patch], ahead), _why_missed(good, bad, patch), patch)


def _why_missed(good: list[_Step], bad: list[_Step], patch_id: int) -> Cause:
    position, first = good[0]
    after_other = position.play(bad[0][1].move)
    keeps_turn_too = after_other.mover == first.seat and not after_other.finished
    if patch_id in _bought(good[1:2], first.seat) and not keeps_turn_too:
        return Cause.AGAIN
    for at, effect in bad[1:]:
        patch = at.variant.patch(patch_id)
        if effect.seat == first.seat and patch in at.offer and (obstacle := at.obstacle(patch)):
            return Cause.ROOM if isinstance(obstacle, FitsNowhere) else Cause.AFFORDS
    return Cause.LEADS_TO


def _their_patches(good: list[_Step], bad: list[_Step]) -> Iterator[_Weighed]:
    position, first = good[0]
    get = _bought(good, 1 - first.seat)
    would = _bought(bad, 1 - first.seat)
    if handed := _good_buys(position, would, get):
        patch = max(handed, key=handed.__getitem__)
        is_taken = isinstance(first.move, Buy) and first.move.patch == patch
        points = min(handed[patch], sum(would.values()) - sum(get.values()))
        yield _because(points, Cause.TAKES if is_taken else Cause.DENIES, patch)


def for_placing(
    position: Position, better: Sequence[Move], worse: Sequence[Move]
) -> tuple[Reason, ...]:
    """The chief way in which the better move leaves the better quilt, if there is one."""
    return tuple(_of_quilts(position, better, worse))[:1]


def _of_quilts(
    position: Position, better: Sequence[Move], worse: Sequence[Move]
) -> Iterator[Reason]:
    seat = position.mover
    lines = _steps(position, better), _steps(position, worse)
    good, bad = position.play(better[0]), position.play(worse[0])
    blank = whole(position.variant.side)
    before, free, would_be = (blank & ~each.players[seat].filled for each in (position, good, bad))
    if lines[0][0][1].bonus_won and not lines[1][0][1].bonus_won:
        yield Reason(Cause.TILE)
    if isinstance(better[0], Leather) and not _sews_again(good, seat):
        if not any(position.wins_bonus(seat, move.squares) for move in _leathers(position)):
            yield Reason(Cause.ANYWHERE)
        return
    later = _bought(lines[0][1:], seat)
    for patch in later:
        shown = patch in position.circle[:IN_VIEW] and patch not in _bought(lines[1], seat)
        if shown and not any(bad.fits(position.variant.patch(patch), seat)):
            yield Reason(Cause.ROOM, patch)
    yield from (reasons[0] for _, reasons in _tile(*lines))
    if later and isinstance(better[0], Leather) and _outline(before) - _outline(free) == 4:
        yield Reason(Cause.FILLS)
    if later and max(_shut_in(before), _shut_in(free)) < _shut_in(would_be):
        yield Reason(Cause.HOLES)
    if later and _outline(free) < _outline(would_be) and not isinstance(better[0], Pass):
        yield Reason(Cause.OUTLINE)
    gap, wider = good.bonus_gap(seat), bad.bonus_gap(seat)
    reach = _SQUARES_A_SPACE * (position.variant.last_space - good.players[seat].time)
    if gap is not None and wider is not None and gap < wider and gap <= reach:
        yield Reason(Cause.BLOCK)
    if later and _fits(good, free) > _fits(good, would_be) and not isinstance(better[0], Pass):
        yield Reason(Cause.FITS)
    ends = [at.play(effect.move) for at, effect in (line[-1] for line in lines)]
    if all(end.finished for end in ends) and ends[0].empty(seat) < ends[1].empty(seat):
        yield Reason(Cause.FULLER)


def _leathers(position: Position) -> list[Leather]:
    return [move for move in position.legal_moves() if isinstance(move, Leather)]


def _sews_again(position: Position, seat: int) -> bool:
    """Whether the rules could still let this seat sew anything."""
    return position.players[seat].time < position.variant.last_space or bool(position.leather_owed)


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
    shapes = (variant.patch(patch).shape for patch in position.circle[:IN_VIEW])
    return sum(mask & free == mask for shape in shapes for mask in placements(shape, variant.side))
