"""The statements of a move, which take a short cut on SQLite.

Through SQLAlchemy one statement makes four trips to aiosqlite's thread. On a busy event loop each
trip takes milliseconds, all the while holding SQLite's only write lock. Here a read, or a whole
transaction, makes one trip. PostgreSQL runs the same statements the ordinary way.
"""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

_DIALECT = sqlite.dialect(paramstyle="named")


def _aiosqlite(connection: AsyncConnection) -> Any:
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

    async def read_in_one_trip(
        self, connection: AsyncConnection, values: Mapping[str, Any]
    ) -> list[list[Any]]:
        driver = _aiosqlite(connection)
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


class OneTripWriter:
    """Commits on one SQLite connection, each whole in the connection's own thread."""

    def __init__(self, connection: AsyncConnection, patience: float) -> None:
        self._driver = _aiosqlite(connection)
        self._patience = patience
        self._pragmas: dict[str, object] = {}

    async def commit(self, writes: Sequence[Write], durable: bool) -> None:
        # aiosqlite has no public way to run a function in its thread, so its version is held.
        await self._driver._execute(self._commit, writes, durable, time.perf_counter())

    def _commit(self, writes: Sequence[Write], durable: bool, asked_at: float) -> None:
        file: sqlite3.Connection = self._driver._conn
        # Time spent in the queue counts, so that behind a stuck lock all are told at about once.
        left = self._patience - round(time.perf_counter() - asked_at)
        self._set(file, "busy_timeout", max(100, int(1000 * left)))
        self._set(file, "synchronous", "FULL" if durable else "NORMAL")
        file.execute("BEGIN IMMEDIATE")
        try:
            for statement, values, or_else in writes:
                if not file.execute(*statement.for_sqlite(values)).rowcount and or_else:
                    raise or_else
            file.execute("COMMIT")
        finally:
            if file.in_transaction:
                file.execute("ROLLBACK")

    async def empty_journal(self) -> bool:
        emptied: bool = await self._driver._execute(self._empty_journal)
        return emptied

    def _empty_journal(self) -> bool:
        file: sqlite3.Connection = self._driver._conn
        self._set(file, "busy_timeout", 100)  # every move waits meanwhile
        [(busy, *_)] = file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def rebuild(self, folder: Path) -> None:
        await self._driver._execute(self._rebuild, folder)

    def _rebuild(self, folder: Path) -> None:
        file: sqlite3.Connection = self._driver._conn
        # It needs room for a copy, and the temp folder of a game panel has none.
        self._set(file, "temp_store_directory", "'" + str(folder).replace("'", "''") + "'")
        self._set(file, "busy_timeout", int(1000 * self._patience))
        file.execute("VACUUM")

    def _set(self, file: sqlite3.Connection, pragma: str, value: object) -> None:
        if self._pragmas.get(pragma) != value:
            file.execute(f"PRAGMA {pragma} = {value}")
            self._pragmas[pragma] = value
