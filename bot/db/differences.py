"""The statements that turn one state of a row into another, and write no column needlessly."""

from functools import lru_cache

from sqlalchemy import Table, bindparam, delete, insert, update

from bot.db.prepared import Prepared, Write
from bot.db.soundness import Row


def row_writes(table: Table, key: Row, old: Row | None, new: Row | None) -> list[Write]:
    """None is no row."""
    if new is None:
        return [] if old is None else [Write(_deleting(table, tuple(key)), _as_key(key))]
    if old is None:
        return [Write(_inserting(table), {**key, **new})]
    values = differing(old, new)
    return [updating(table, key, values)] if values else []


def differing(old: Row, new: Row) -> Row:
    return {name: value for name, value in new.items() if value != old[name]}


def updating(table: Table, key: Row, values: Row) -> Write:
    return Write(_updating(table, tuple(key), tuple(values)), {**values, **_as_key(key)})


def _as_key(key: Row) -> Row:
    return {f"key_{name}": value for name, value in key.items()}


@lru_cache
def _inserting(table: Table) -> Prepared:
    return Prepared(insert(table))


@lru_cache
def _deleting(table: Table, key: tuple[str, ...]) -> Prepared:
    return Prepared(delete(table).filter_by(**{name: bindparam(f"key_{name}") for name in key}))


@lru_cache(maxsize=256)
def _updating(table: Table, key: tuple[str, ...], names: tuple[str, ...]) -> Prepared:
    change = update(table).filter_by(**{name: bindparam(f"key_{name}") for name in key})
    return Prepared(change.values({name: bindparam(name, None) for name in names}))
