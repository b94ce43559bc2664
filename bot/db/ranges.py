"""The kinds of value that a column may hold. Each can be tested in Python and in SQL.

SQLite lets any column hold any type, and sorts text and bytes after every number, as PostgreSQL
does NaN. So on both a test of the range is also a test of the type.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Range(NamedTuple):
    holds: Callable[[Any], bool]
    sql: str  # with {0} for the column
    stand_in: object  # for a value that is outside it


def whole(least: int, most: int) -> Range:
    return Range(
        lambda value: type(value) is int and least <= value <= most,
        f"{{0}} BETWEEN {least} AND {most} AND {{0}} = CAST({{0}} AS BIGINT)",
        max(0, least),
    )


def real(least: float, most: float) -> Range:
    return Range(
        lambda value: type(value) in (float, int) and least <= value <= most,
        f"{{0}} BETWEEN {least} AND {most}",
        max(0, least),
    )


def one_of(names: Iterable[str]) -> Range:
    """The first is the stand-in."""
    listed = [str(name) for name in names]
    quoted = ", ".join(f"'{name}'" for name in listed)
    return Range(frozenset(listed).__contains__, f"{{0}} IN ({quoted})", listed[0])


def or_null(inner: Range) -> Range:
    holds = inner.holds
    return Range(
        lambda value: value is None or holds(value), f"({{0}} IS NULL OR {inner.sql})", None
    )


FLAG = Range((0, 1).__contains__, "{0} IN (true, false)", False)
TEXT = Range(lambda value: type(value) is str, "{0} = CAST({0} AS TEXT)", "")
