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

from bot.db.ranges import FLAG, TEXT, Range, or_null, real, whole
from bot.db.schema import holds_a_person, shards
from engine.records import BadRecord

log = logging.getLogger(__name__)

_MOST = 2**30  # for a counter, which leaves it room to grow in 32 bits
FURTHEST = 2e10  # seconds either side of 1970. A sum of three such times is still a date
LARGEST_ID = 2**63 - 1
ID = whole(0, LARGEST_ID)
COUNT = whole(0, _MOST)
SIGNED = whole(-_MOST, _MOST)
POSITIVE = whole(1, _MOST)
MARK = whole(1 - 2**63, 2**63 - 1)

_BY_TYPE: dict[type, Range] = {
    BigInteger: ID,
    Integer: COUNT,
    Double: real(-FURTHEST, FURTHEST),
    Boolean: FLAG,
}

Row = Mapping[str, Any]

# What reading a row that someone or something has spoilt can raise.
SPOILT = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
    *(RecursionError, StopIteration, OSError, BadRecord),
)


def restrict(table: Table, **ranges: Range) -> None:
    """Say what some columns may hold. Any other number is taken to be 0 or more."""
    for name, allowed in ranges.items():
        table.c[name].info["range"] = allowed


def require_together(table: Table, **others: str) -> None:
    """Say that each of these columns holds a value whenever its other one does."""
    table.info["needed by"] = others


@cache
def _ranges(table: Table) -> dict[str, Range]:
    ranges = {}
    for column in table.c:
        allowed = column.info.get("range") or _BY_TYPE.get(type(column.type), TEXT)
        ranges[column.name] = or_null(allowed) if column.nullable else allowed
    return ranges


restrict(shards, shard_count=POSITIVE)


class Fault(NamedTuple):
    """What is wrong with one row, in words that hold no stored text and no person's id."""

    row: str
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.row} ({', '.join(self.columns)})"


def fault(table: Table, row: Row, columns: Iterable[str]) -> Fault:
    if noun := table.info.get("noun"):
        return Fault(f"{noun} {row['id']}", tuple(columns))
    keys = (key.name for key in table.primary_key if not holds_a_person(key))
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
    ranges = _ranges(table)
    bad = [name for name, value in row.items() if not ranges[name].holds(value)]
    for name, other in table.info.get("needed by", {}).items():
        if row.get(other) is not None and row.get(name, 0) is None:
            bad.append(name)
    return bad


def with_stand_ins(table: Table, row: Row, bad: Collection[str], stand_ins: Row) -> Row:
    ranges = _ranges(table)
    return {**row, **{name: stand_ins.get(name, ranges[name].stand_in) for name in bad}}


def salvaged(table: Table, row: Row, **stand_ins: object) -> Row:
    """The row with a stand-in for each bad value, which is reported."""
    if bad := unsound_in(table, row):
        report(fault(table, row, bad))
        return with_stand_ins(table, row, bad, stand_ins)
    return row


def _condition(table: Table, names: Collection[str]) -> str:
    ranges = _ranges(table)
    tests = [ranges[name].sql.format(f"{table.name}.{name}") for name in names or ranges]
    for name, other in table.info.get("needed by", {}).items():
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
    return dict(zip(_ranges(table), values, strict=False))


def one_more(counter: ColumnElement[int]) -> ColumnElement[int]:
    """A counter that is out of range stays so, where adding to it could fail the transaction."""
    return case((counter.between(0, _MOST), counter + 1), else_=counter)
