"""The table in words, for text mode, menus and autocomplete. Nothing here needs a picture."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from bot.words.names import amount, number
from engine.moves import TooDear, listed
from engine.position import OFFER_SIZE, Position
from engine.shapes import size
from engine.squares import COLUMNS, bit, spell
from engine.variants import Patch

_COMING = 3


@lru_cache(maxsize=512)
def sketch(shape: int) -> str:
    """A shape on one line, row by row."""
    width, height = size(shape)
    rows = (["■" if shape & bit(x, y) else "□" for x in range(width)] for y in range(height))
    return " / ".join(map("".join, rows))


def outline(shape: int, in_words: bool) -> str:
    return f"shaped {spell(shape)}" if in_words else sketch(shape)


def price(patch: Patch) -> str:
    return f"cost {patch.cost}, time {patch.time}, income {patch.income}"


def patch_line(patch: Patch) -> str:
    return f"{patch.area} squares, {outline(patch.shape, True)}; {price(patch)}"


def obstacle(position: Position, patch: Patch) -> str | None:
    """In a few words, why the mover can't buy an offered patch."""
    found = position.obstacle(patch)
    if isinstance(found, TooDear):
        return f"need {found.cost - found.buttons} more"
    return "no room" if found else None


def free_squares(position: Position, seat: int) -> str:
    side, filled = position.variant.side, position.players[seat].filled
    rows = []
    for y in range(side):
        runs = [
            [COLUMNS[x] for x in run]
            for covered, run in groupby(range(side), lambda x, y=y: bool(filled & bit(x, y)))  # type: ignore[misc]
            if not covered
        ]
        rows.append(", ".join(r[0] if len(r) == 1 else f"{r[0]} to {r[-1]}" for r in runs))
    parts = []
    for text, alike in groupby(range(side), rows.__getitem__):
        first, *others = (y + 1 for y in alike)
        if text:
            parts.append(
                f"rows {first} to {others[-1]}: {text}" if others else f"row {first}: {text}"
            )
    return f"Free squares: {'; '.join(parts) or 'none'}."


def standing(position: Position, seat: int, who: str) -> str:
    player, gap = position.players[seat], position.bonus_gap(seat)
    parts = [
        amount(player.buttons, "button"),
        f"income {player.income}",
        f"space {player.time} of {position.variant.last_space}",
        f"{position.empty(seat)} empty",
        f"projected score {number(position.projected(seat))}",
    ]
    if player.has_bonus or gap is not None:
        parts.append("has the 7×7 tile" if player.has_bonus else f"{gap} short of the 7×7")
    return f"{who}: {', '.join(parts)}. {free_squares(position, seat)}"


def table(position: Position, who: Sequence[str]) -> str:
    lines = [standing(position, seat, who[seat]) for seat in (0, 1)]
    if position.finished:
        return "\n".join(lines)
    behind = min(player.time for player in position.players)
    paydays = [space for space in position.variant.income_spaces if space > behind]
    leather = f" Leather on {listed(position.leather)}." if position.leather else ""
    if paydays:
        lines.append(f"Income on {listed(paydays)}.{leather}")
    for slot, patch in enumerate(position.offer, 1):
        why_not = obstacle(position, patch)
        lines.append(f"Offer {slot}: {patch_line(patch)}{f'; {why_not}' if why_not else ''}.")
    for patch_id in position.circle[OFFER_SIZE : OFFER_SIZE + _COMING]:
        lines.append(f"Then: {patch_line(position.variant.patch(patch_id))}.")
    return "\n".join(lines)


def circle(position: Position) -> str:
    patch = position.variant.patch
    lines = [f"{place}. {patch_line(patch(p))}" for place, p in enumerate(position.circle, 1)]
    lines += [f"Blue, waiting: {patch_line(patch(p))}" for p in position.as_seen().reserve]
    return "\n".join(lines)
