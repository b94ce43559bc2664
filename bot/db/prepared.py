"""The statements of a move, which are compiled once and go straight to the driver.

Through SQLAlchemy one statement makes four trips to aiosqlite's thread, and on a busy event loop
each trip takes milliseconds. Here a read, or a whole transaction, makes one trip. On PostgreSQL
the short cut saves CPU.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Delete, Insert, Select, Update, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

_DIALECT = sqlite.dialect(paramstyle="named")
_POSTGRES = make_url("postgresql+psycopg://").get_dialect()()


def driver_of(connection: AsyncConnection) -> Any:
    """Return the connection of aiosqlite or psycopg that lies under SQLAlchemy's."""
    assert connection.sync_connection is not None
    return connection.sync_connection.connection.driver_connection


class Prepared:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Update | Insert | Delete) -> None:
        self.statement = statement

    @cached_property
    def _compiled(self) -> tuple[str, dict[str, Any], list[int]]:
        compiled = self.statement.compile(dialect=_DIALECT)
        columns = enumerate(self.statement.exported_columns)
        booleans = [index for index, column in columns if isinstance(column.type, Boolean)]
        return str(compiled), dict(compiled.params), booleans

    def for_sqlite(self, values: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        text, fixed, _ = self._compiled
        return text, {**fixed, **values}

    @cached_property
    def _compiled_for_postgres(self) -> tuple[str, dict[str, Any]]:
        compiled = self.statement.compile(dialect=_POSTGRES)
        return str(compiled), dict(compiled.params)

    def for_postgres(self, values: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        text, fixed = self._compiled_for_postgres
        return text, {**fixed, **values}

    async def read_in_one_trip(
        self, connection: AsyncConnection, values: Mapping[str, Any]
    ) -> list[list[Any]]:
        driver = driver_of(connection)
        rows = [list(row) for row in await driver.execute_fetchall(*self.for_sqlite(values))]
        for row in rows:
            for index in self._compiled[2]:
                row[index] = bool(row[index])
        return rows


class Write(NamedTuple):
    statement: Prepared
    values: Mapping[str, Any] = {}
    or_else: type[Exception] | None = None  # ends the transaction if no row is changed


async def write_each(connection: AsyncConnection, writes: Sequence[Write]) -> None:
    for statement, values, or_else in writes:
        if not (await connection.execute(statement.statement, values)).rowcount and or_else:
            raise or_else
