"""A PostgreSQL connection without SQLAlchemy: for a move's statements, and for plain SQL.

In plain SQL, values are written $1, $2 and so on.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.errors import Unavailable, clash, first_line
from bot.db.prepared import Prepared, Write


class Session:
    def __init__(self, connection: AsyncConnection) -> None:
        assert connection.sync_connection is not None
        self._driver: Any = connection.sync_connection.connection.driver_connection

    async def write_each(self, writes: Sequence[Write]) -> None:
        with _translated():
            cursor = self._driver.cursor()
            for statement, values, or_else in writes:
                await cursor.execute(*statement.for_postgres(values))
                if not cursor.rowcount and or_else:
                    raise or_else

    async def read(self, query: Prepared, values: Mapping[str, Any]) -> list[Any]:
        with _translated():
            cursor = await self._driver.cursor().execute(*query.for_postgres(values))
            return list(await cursor.fetchall())

    async def execute(self, statement: str, *values: object) -> None:
        await self.fetch(statement, *values)

    async def fetch(self, query: str, *values: object) -> list[Any]:
        from psycopg import AsyncRawCursor

        with _translated():
            async with AsyncRawCursor(self._driver) as cursor:
                await cursor.execute(query.encode(), values, prepare=False, binary=True)
                return [] if cursor.rownumber is None else await cursor.fetchall()

    async def fetchval(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        rows = await self.fetch(query, *values)
        return rows[0][0] if rows else None

    async def copy_records_to_table(
        self, table: str, records: Sequence[Sequence[Any]], columns: Sequence[str]
    ) -> None:
        """Raises `TypeError` for a value that its column can't hold."""
        from psycopg import AsyncCursor, DataError, IntegrityError, sql

        # The server would take bytes for text, and store their hexadecimal digits.
        if any(isinstance(value, bytes) for record in records for value in record):
            raise TypeError("bytes where text or a number belongs")
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
        with _translated():
            try:
                async with AsyncCursor(self._driver) as cursor, cursor.copy(statement) as copy:
                    for record in records:
                        await copy.write_row(record)
            except (DataError, IntegrityError) as error:
                raise TypeError(first_line(error)) from None


@contextmanager
def _translated() -> Iterator[None]:
    from psycopg import Error, IntegrityError

    try:
        yield
    except IntegrityError as error:
        raise clash(error, None) from None
    except Error as error:
        raise Unavailable(first_line(error)) from None
