"""A PostgreSQL connection without SQLAlchemy: for a move's statements, and for COPY."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.errors import Unavailable, clash, first_line
from bot.db.prepared import Prepared, Write, driver_of


class Session:
    def __init__(self, connection: AsyncConnection) -> None:
        self._driver = driver_of(connection)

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

    async def execute(self, statement: str) -> None:
        with _translated():
            await self._driver.execute(statement.encode(), prepare=False)

    async def copy_rows(self, table: str, columns: list[str], rows: list[Sequence[Any]]) -> None:
        """Raises `TypeError` for a value that its column can't hold."""
        from psycopg import AsyncCursor, DataError, IntegrityError, sql

        # The server would take bytes for text, and store their hexadecimal digits.
        if any(isinstance(value, bytes) for row in rows for value in row):
            raise TypeError("bytes where text or a number belongs")
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
        with _translated():
            try:
                async with AsyncCursor(self._driver) as cursor, cursor.copy(statement) as copy:
                    for row in rows:
                        await copy.write_row(row)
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
