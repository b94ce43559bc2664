"""What each column may hold, and the two ways in which a reader lives with a row that breaks it.

A query leaves such rows out with `sound`, so they stay where they are, and count again once the
host has mended them. A reader that can't do without the row takes it `salvaged`.
"""

import logging
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Integer,
    Table,
    TextClause,
    case,
    text,
    type_coerce,
)
from sqlalchemy.types import NullType

from bot.model.clock import Hold
from bot.model.events import EventKind
from bot.model.game import Status
from bot.model.outcome import Ending, Remedy
from bot.model.pace import Alarm, Pace
from bot.model.pad import Pad
from bot.model.posts import PostKind
from bot.model.settings import DirectAlerts, Pings
from bot.model.terms import QUEUE_POOL, OriginKind
from bot.model.tournaments.match import LegEnd, State
from bot.model.tournaments.notices import NoticeKind
from bot.model.tournaments.plan import Format, Repeat
from bot.model.tournaments.tournament import Exit, Stage
from bot.model.turn import PingReason, RemarkKind, RequestKind
from bot.store.ranges import FLAG, TEXT, Range, one_of, or_null, real, whole
from bot.store.rows import PRIVATE_TABLE, SEAT_KINDS, Row
from bot.store.schema import metadata
from engine import variants
from engine.search.levels import SPELLINGS
from renderers import THEMES

log = logging.getLogger(__name__)

_MOST = 2**30  # for a counter, which leaves it room to grow in 32 bits
FURTHEST = 2e10  # seconds either side of 1970. A sum of three such times is still a date
ID = whole(0, 2**63 - 1)
COUNT = whole(0, _MOST)
PACE = one_of(pace for pace in Pace if not pace.is_wait)
VARIANT = one_of(variants.NAMES)
THEME = one_of(THEMES)
_SEAT = whole(0, 1)
_SIGNED = whole(-_MOST, _MOST)
_POSITIVE = whole(1, _MOST)
_MARK = whole(1 - 2**63, 2**63 - 1)

_BY_TYPE: dict[type, Range] = {
    BigInteger: ID,
    Integer: COUNT,
    Double: real(-FURTHEST, FURTHEST),
    Boolean: FLAG,
}
# By a column's name, in whichever table, or by its full name.
_BY_NAME: dict[str, Range] = {
    **dict.fromkeys(("seat", "origin_seat", "winner", "awarded", "bank_seat"), _SEAT),
    **dict.fromkeys(("request_seat", "remark_seat", "ping_seat"), _SEAT),
    **dict.fromkeys(("score", "opponent_score", "score_sum", "best", "margin", "par"), _SIGNED),
    **dict.fromkeys(("rating", "rating_before", "rating_after", "shown_version"), _SIGNED),
    **dict.fromkeys(("edition", "shard_count", "ratings.games", "decisions"), _POSITIVE),
    **dict.fromkeys(("tournaments.legs", "legs.number"), whole(1, 2)),
    **dict.fromkeys(("first_bank", "second_bank"), real(0, FURTHEST)),
    **dict.fromkeys(("mark", "other_id"), _MARK),
    "pool": whole(QUEUE_POOL, 2**63 - 1)._replace(stand_in=QUEUE_POOL),
    "day": whole(0, 200_000),
    "pace": PACE,
    "variant": VARIANT,
    "theme": THEME,
    "mu": real(-1000, 1000),
    "sigma": real(0.001, 1000),
    "status": one_of(Status),
    "origin": one_of(OriginKind),
    "correction": one_of(Remedy),
    "games.ending": one_of(Ending),
    "seats.kind": one_of(SEAT_KINDS.values()),
    "level": one_of(SPELLINGS),
    "preview_pivot": whole(0, 128),
    "preview_pad": one_of(Pad),
    "request": one_of(RequestKind),
    "remark": one_of(RemarkKind),
    "ping": one_of(PingReason),
    "rung": whole(0, Alarm.IDLE.value),
    "holds": whole(0, sum(Hold)),
    "wait": one_of(pace for pace in Pace if pace.is_wait),
    "posts.kind": one_of([*PostKind, PRIVATE_TABLE]),
    "events.kind": one_of(EventKind),
    "format": one_of(Format),
    "stage": one_of(Stage),
    "repeats": one_of(Repeat),
    "gone": one_of(Exit),
    "state": one_of(State),
    "legs.ending": one_of(LegEnd),
    "notices.kind": one_of(NoticeKind),
    "pings": one_of(Pings),
    "direct_alerts": one_of(DirectAlerts),
}
# Columns that hold a value whenever another does.
_NEEDED_BY = {
    "results": {
        "rating_after": "rating_before",
        "lost_choosing": "decisions",
        "lost_placing": "decisions",
    },
    "daily_attempts": {"margin": "ranked_at"},
    "turns": {"second_bank": "first_bank", "preview_ghost": "preview_patch"},
}
# Of the columns in a key, these say which row is meant, and are no person's id.
_NAMING = ("game_id", "tournament_id", "guild_id", "day", "shard_id", "number", "post", "seat")
_NOUNS = {"games": "game", "tournaments": "event"}


def _range_of(column: Column[Any]) -> Range:
    named = _BY_NAME.get(str(column)) or _BY_NAME.get(column.name)
    found = named or _BY_TYPE.get(type(column.type), TEXT)
    return or_null(found) if column.nullable else found


_RANGES = {
    table: {column.name: _range_of(column) for column in table.c}
    for table in metadata.tables.values()
}
_TESTS = {
    table: {name: each.holds for name, each in ranges.items()} for table, ranges in _RANGES.items()
}


class Fault(NamedTuple):
    """What is wrong with one row, in words that hold no stored text and no person's id."""

    row: str
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.row} ({', '.join(self.columns)})"


def fault(table: Table, row: Row, columns: Iterable[str]) -> Fault:
    if table.name in _NOUNS:
        return Fault(f"{_NOUNS[table.name]} {row['id']}", tuple(columns))
    keys = (key.name for key in table.primary_key if key.name in _NAMING)
    known = [f"{name} {row[name]}" for name in keys if ID.holds(row.get(name))]
    which = f" with {' and '.join(known)}" if known else ""
    return Fault(f"a row of {table.name}{which}", tuple(columns))


_reported: LRUCache[Fault, bool] = LRUCache(10_000)


def report(*faults: Fault) -> None:
    """Log each once."""
    for each in faults:
        if not _reported.get(each):
            _reported[each] = True
            log.warning("%s can't be read, and is set aside; run patchwork check", each)


def report_anew() -> None:
    """For a bot that starts."""
    _reported.clear()


def unsound_in(table: Table, row: Row) -> list[str]:
    """The names of the bad values in a row, of which some columns may be left out."""
    tests = _TESTS[table]
    bad = [name for name, value in row.items() if not tests[name](value)]
    for name, other in _NEEDED_BY.get(table.name, {}).items():
        if row.get(other) is not None and row.get(name, 0) is None:
            bad.append(name)
    return bad


def with_stand_ins(table: Table, row: Row, bad: Collection[str], stand_ins: Row) -> Row:
    ranges = _RANGES[table]
    return {**row, **{name: stand_ins.get(name, ranges[name].stand_in) for name in bad}}


def salvaged(table: Table, row: Row, **stand_ins: object) -> Row:
    """The row with a stand-in for each bad value, which is reported."""
    if bad := unsound_in(table, row):
        report(fault(table, row, bad))
        return with_stand_ins(table, row, bad, stand_ins)
    return row


def _condition(table: Table, names: Collection[str]) -> str:
    ranges = _RANGES[table]
    tests = [ranges[name].sql.format(f"{table.name}.{name}") for name in names or ranges]
    for name, other in _NEEDED_BY.get(table.name, {}).items():
        if not names:
            tests.append(f"({table.name}.{other} IS NULL OR {table.name}.{name} IS NOT NULL)")
    return " AND ".join(tests)


@cache
def sound(table: Table, *names: str) -> TextClause:
    """The condition that a row's values are good: all of them, or those that are named."""
    # Inside a CASE the ranges can't sway the choice of an index.
    return text(f"CASE WHEN {_condition(table, names)} THEN true ELSE false END")


@cache
def unsound(table: Table, *names: str) -> TextClause:
    return text(f"CASE WHEN {_condition(table, names)} THEN false ELSE true END")


def as_stored(columns: Iterable[ColumnElement[Any]]) -> list[ColumnElement[Any]]:
    """For a query. Otherwise anything in a flag's column would be read as true or false."""
    return [type_coerce(column, NullType()).label(None) for column in columns]


def named(table: Table, values: Iterable[object]) -> Mapping[str, Any]:
    """A whole row, from its values in the table's order. Any further values are left unread."""
    return dict(zip(_RANGES[table], values, strict=False))


def one_more(counter: ColumnElement[int]) -> ColumnElement[int]:
    """A counter that is out of range stays so, where adding to it could fail the transaction."""
    return case((counter.between(0, _MOST), counter + 1), else_=counter)
