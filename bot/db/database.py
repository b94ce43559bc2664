"""Opening the database, and the ways to read and write it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from filelock import FileLock
from sqlalchemy import Executable, NullPool, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.db import addresses, files, migrate
from bot.db.errors import translated
from bot.db.prepared import Prepared, Write
from bot.db.session import Session
from bot.db.write_queue import Work, WriteQueue

# The PostgreSQL driver is an extra, so what needs it is imported only for a PostgreSQL address.
if TYPE_CHECKING:
    from bot.db.route import Route

T = TypeVar("T")

# How long a write waits for a lock, or for a server, before the player is told.
PATIENCE = 5.0
SLOW = 3600.0


class Database:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        """Raises `Unusable` for an address that can't be used. Connects to nothing yet."""
        self.address = addresses.parse(url)
        self.path = self.address.path
        self._patience = patience
        self._queue: WriteQueue | None = None
        # An SQLite connection that all callers of `fetch` share: its thread keeps their queue.
        self._fetching: AsyncConnection | None = None
        self._opening = asyncio.Lock()
        self._file_lock: FileLock | None = None
        self._route: Route | None = None
        pool = {"max_overflow": 0, "pool_timeout": patience}
        if self.path:
            self.engine = self._engine(connect_args={"timeout": patience}, pool_size=5, **pool)
            event.listen(self.engine.sync_engine, "connect", _read_any_text)
            self._slow_engine = self.engine
        else:
            self.engine = self._served(patience, pool_size=8, pool_pre_ping=True, **pool)
            # Each connection has one time limit, so slow work takes another.
            self._slow_engine = self._served(SLOW, poolclass=NullPool)

    def _engine(self, **options: Any) -> AsyncEngine:
        return create_async_engine(
            self.address.url,
            # Transactions are begun and ended by hand, so a lone statement costs one trip.
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            hide_parameters=True,
            # Otherwise psycopg reports -1 for an INSERT, and a repeated action would pass as new.
            execution_options={"preserve_rowcount": True},
            **options,
        )

    def _served(self, statement_seconds: float, **options: Any) -> AsyncEngine:
        from bot.db import postgres

        async def connect() -> postgres.Connection:
            route = await self._way()
            return await postgres.connect(
                route.parameters, self._patience, statement_seconds, prepares=route.prepares
            )

        return self._engine(async_creator=connect, use_native_hstore=False, **options)

    async def _way(self) -> "Route":
        if self._route is None:
            from bot.db import route

            self._route = await route.find(self.address, self._patience)
        return self._route

    @property
    def shared(self) -> bool:
        """Whether other processes may be writing to it too."""
        return self.path is None

    async def open(self) -> None:
        """Claim the database, check it, and bring its tables up to date.

        Raises `Unusable` or `Unavailable`.
        """
        progress = migrate.LoggedProgress()
        try:
            if self.path:
                with translated():
                    self._file_lock = await asyncio.to_thread(files.claim, self.path)
                    await asyncio.to_thread(migrate.prepare_file, self.path, progress)
                    await asyncio.to_thread(files.make_private, self.path)
                    await self._write_queue().open()
            else:
                async with self.writing(slow=True) as connection:
                    await connection.run_sync(migrate.upgrade, "head", progress)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        fetching = self._fetching
        self._fetching = None
        if fetching is not None:
            await fetching.close()
        await self.engine.dispose()
        # The writer closes last, because only the last connection folds the journal into the file.
        queue = self._queue
        self._queue = None
        if queue is not None:
            await queue.close()
        if self._file_lock is not None:
            self._file_lock.release()
            self._file_lock = None

    def reading(self, *, slow: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._connection(slow, transaction=False)

    @asynccontextmanager
    async def writing(
        self, *, one_statement: bool = False, slow: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction: on leaving, all of it is on disk or none of it is.

        `slow` is for statements on whole tables, which may take longer than a player would wait.
        On SQLite every other write waits while the block runs, unless it has `one_statement`. So
        for anything frequent, use `commit` or `transact`.
        """
        with translated():
            if self.shared:
                async with self._connection(slow, transaction=not one_statement) as connection:
                    yield connection
            elif one_statement:
                yield self._write_queue().statements()
            else:
                async with self._write_queue().held() as connection:
                    yield connection

    async def all(self, query: Executable) -> list[Any]:
        """Return a query's rows."""
        async with self.reading() as connection:
            return list(await connection.execute(query))

    async def scalars(self, query: Executable) -> list[Any]:
        """Return the first value of each of a query's rows."""
        return [row[0] for row in await self.all(query)]

    async def scalar(self, query: Executable) -> Any:
        """Return the first value of a query's first row, or None."""
        return next(iter(await self.scalars(query)), None)

    async def execute(self, statement: Executable) -> int:
        """Make one statement a transaction, and return how many rows it changed."""
        async with self.writing(one_statement=True) as connection:
            return (await connection.execute(statement)).rowcount

    async def transact(self, work: Work[T], *, slow: bool = False) -> T:
        """Run a function as one transaction, and return its result.

        On SQLite all of it runs in the writer's thread, so it may await only its connection.
        """
        if self.shared:
            async with self.writing(slow=slow) as connection:
                return await work(connection)
        with translated():
            return await self._write_queue().transact(work)

    @asynccontextmanager
    async def _connection(self, slow: bool, *, transaction: bool) -> AsyncIterator[AsyncConnection]:
        with translated():
            preamble = (await self._way()).preamble if self.shared else ()
            async with (self._slow_engine if slow else self.engine).connect() as connection:
                if not transaction and not preamble:
                    yield connection
                    return
                try:
                    await connection.exec_driver_sql("BEGIN")
                    for statement in preamble:
                        await Session(connection).execute(statement)
                    yield connection
                    await connection.exec_driver_sql("COMMIT")
                except BaseException:
                    await _roll_back(connection)
                    raise

    async def commit(self, writes: Sequence[Write], *, durable: bool = True) -> None:
        """A transaction whose statements are all known beforehand.

        One that is not `durable` survives a crash of the bot, but perhaps not a power cut.
        """
        if self.shared:
            async with self.writing(one_statement=len(writes) == 1) as connection:
                return await Session(connection).write_each(writes)
        with translated():
            return await self._write_queue().commit(writes, durable)

    async def commit_each(self, writes: Sequence[Write]) -> None:
        """Statements that need not happen together, on the rows of many games."""
        if self.shared:
            # One transaction would hold these rows while it waited for a game that wants them.
            together = self._route is not None and not self._route.preamble
            for batch in [writes] if together else [[write] for write in writes]:
                async with self.writing(one_statement=True) as connection:
                    await Session(connection).write_each(batch)
        elif writes:
            await self.commit(writes)

    async def wipe(self) -> bool:
        """Empty SQLite's journal, which keeps deleted rows. False if a reader stands in the way."""
        if self.shared:
            return True
        with translated():
            return await self._write_queue().empty_journal()

    async def rebuild(self) -> None:
        """Write an SQLite file anew. Rows that have moved between its pages leave copies behind."""
        with translated():
            await self._write_queue().rebuild()

    def _write_queue(self) -> WriteQueue:
        if self._queue is None:
            assert self.path is not None
            self._queue = WriteQueue(self.path, self._patience)
        return self._queue

    async def fetch(self, query: Prepared, **values: object) -> Sequence[Sequence[Any]]:
        if self.shared:
            async with self.reading() as connection:
                return await Session(connection).read(query, values)
        with translated():
            return await query.read_in_one_trip(self._fetching or await self._fetcher(), values)

    async def _fetcher(self) -> AsyncConnection:
        async with self._opening:
            if self._fetching is None:
                self._fetching = await self.engine.connect()
            return self._fetching

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that has the `on_conflict_…` clauses, which both databases spell alike."""
        return sqlite.insert(table) if self.path else postgresql.insert(table)


async def _roll_back(connection: AsyncConnection) -> None:
    try:
        await connection.exec_driver_sql("ROLLBACK")
    except (exc.SQLAlchemyError, OSError):
        # Closing the connection ends whatever is left of the transaction.
        await connection.invalidate()


def _read_any_text(connection: Any, _record: object) -> None:
    """Otherwise one byte that is no UTF-8 would fail every query that meets its row."""
    connection.driver_connection.text_factory = partial(str, encoding="utf-8", errors="replace")
