"""The table in words, for text mode, menus and autocomplete. Nothing here needs a picture."""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import groupby

from bot.game.words.text_mode import in_words
from engine.moves import TooDear
from engine.position import OFFER_SIZE, Position
from engine.shapes import size
from engine.squares import COLUMNS, bit
from engine.variants import Patch
from locales import in_a_row, in_parts, tr, trc, trn
from renderers import words
from renderers.players import facts
from renderers.track import ahead
from renderers.words import price

_COMING = 3


@lru_cache(maxsize=512)
def sketch(shape: int) -> str:
    """A shape on one line, row by row."""
    width, height = size(shape)
    rows = (["■" if shape & bit(x, y) else "□" for x in range(width)] for y in range(height))
    return " / ".join(map("".join, rows))


def outline(shape: int) -> str:
    return words.outline(shape) if in_words() else sketch(shape)


def patch_line(patch: Patch) -> str:
    area = trn("{count} square", "{count} squares", patch.area)
    return in_parts([in_a_row([area, words.outline(patch.shape)]), price(patch)])


def obstacle(position: Position, patch: Patch) -> str | None:
    """In a few words, why the mover can't buy an offered patch."""
    found = position.obstacle(patch)
    if isinstance(found, TooDear):
        return trn("need {count} more", "need {count} more", found.cost - found.buttons)
    return tr("no room") if found else None


def _span(first: str, last: str) -> str:
    if first == last:
        return first
    if first.isdigit():
        return trc("rows", "{first} to {last}", first=first, last=last)
    return trc("columns", "{first} to {last}", first=first, last=last)


def free_squares(position: Position, seat: int) -> str:
    side = position.variant.side
    filled = position.players[seat].filled
    rows = []
    for y in range(side):
        covered = [bool(filled & bit(x, y)) for x in range(side)]
        alike = groupby(range(side), covered.__getitem__)
        runs = [[COLUMNS[x] for x in run] for is_covered, run in alike if not is_covered]
        rows.append(in_a_row(_span(run[0], run[-1]) for run in runs))
    parts = []
    for free, same in groupby(range(side), rows.__getitem__):
        numbers = [str(y + 1) for y in same]
        if free:
            span = _span(numbers[0], numbers[-1])
            parts.append(
                trn("row {span}: {free}", "rows {span}: {free}", len(numbers), span=span, free=free)
            )
    return tr("Free squares: {rows}.", rows=in_parts(parts)) if parts else tr("No square is free.")


def standing(position: Position, seat: int, who: str) -> str:
    space = tr(
        "space {space} of {last}",
        space=position.players[seat].time,
        last=position.variant.last_space,
    )
    return f"{words.summed_up(who, [*facts(position, seat), space])} {free_squares(position, seat)}"


def table(position: Position, who: Sequence[str], named: Container[int] = ()) -> str:
    """Return the whole table. Of the later patches, it has the next few and those `named`."""
    lines = [standing(position, seat, who[seat]) for seat in (0, 1)]
    if position.finished:
        return "\n".join(lines)
    lines.append(" ".join(ahead(position)))
    for slot, patch in enumerate(position.offer, 1):
        told = in_parts(filter(None, [patch_line(patch), obstacle(position, patch)]))
        lines.append(tr("Offer {number}: {patch}.", number=slot, patch=told))
    later = [
        patch_id
        for index, patch_id in enumerate(position.circle[OFFER_SIZE:])
        if index < _COMING or patch_id in named
    ]
    lines.append(numbered(position, later))
    return "\n".join(filter(None, lines))


def numbered(position: Position, wanted: Container[int]) -> str:
    """Describe those of the coming patches that are `wanted`, each under its number."""
    return "\n".join(
        tr("Patch {number}: {patch}.", number=number, patch=patch_line(position.variant.patch(id_)))
        for number, id_ in enumerate(position.coming, 1)
        if id_ in wanted
    )


def circle(position: Position, first: int = 0, count: int | None = None) -> str:
    """The coming patches after the `first`, numbered by place."""
    lines = []
    for place, patch_id in list(enumerate(position.coming, 1))[first:][:count]:
        line = patch_line(position.variant.patch(patch_id))
        waits = patch_id in position.reserve
        lines.append(f"{place}. {tr('Blue, waiting: {patch}', patch=line) if waits else line}")
    return "\n".join(lines)
