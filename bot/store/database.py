"""Opening the database, and the ways to read and write it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
)
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import NullPool, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.model.refusals import Unavailable
from bot.store import addresses, migrate, route
from bot.store.errors import ChannelTaken, Unusable
from bot.store.prepared import OneTripWriter, Prepared, Write, write_each

# How long a write waits for a lock, or for a server, before the player is told.
PATIENCE = 5.0
SLOW = 3600.0


class Database:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        """Raises `Unusable` for an address that can't be used. Connects to nothing yet."""
        self.address = addresses.parse(url)
        self.path = self.address.path
        self._patience = patience
        self._writer = asyncio.Lock()
        # SQLite connections that all callers share: their threads keep the queue.
        self._lanes: dict[str, AsyncConnection] = {}
        self._one_trip: OneTripWriter | None = None
        self._opening = asyncio.Lock()
        self._file_lock: FileLock | None = None
        self._route = route.Route({}) if self.path else None
        try:
            pool = {"pool_size": 5 if self.path else 8, "max_overflow": 0, "pool_timeout": patience}
            self.engine = self._engine(patience, pool_pre_ping=self.shared, **pool)
        except ModuleNotFoundError:
            raise Unusable(
                "PostgreSQL needs its driver: install this package with its 'postgres' extra, "
                "as in pip install '.[postgres]'."
            ) from None
        if self.path:
            event.listen(self.engine.sync_engine, "connect", _tune_sqlite)
        # PostgreSQL's driver has one time limit for each connection, so slow work takes another.
        self._slow_engine = self.engine if self.path else self._engine(SLOW, poolclass=NullPool)

    def _engine(self, statement_seconds: float, **options: Any) -> AsyncEngine:
        engine = create_async_engine(
            self.address.url,
            connect_args=self.address.connect_args(self._patience, statement_seconds),
            # Transactions are begun and ended by hand, so a lone statement costs one trip.
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            hide_parameters=True,
            **options,
        )
        event.listen(engine.sync_engine, "do_connect", self._take_route)
        return engine

    def _take_route(self, _dialect: Any, _record: Any, _args: Any, named: dict[str, Any]) -> None:
        assert self._route is not None
        named.update(self._route.connect_args)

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
                with _translated():
                    self._file_lock = await asyncio.to_thread(_claim, self.path)
                    await asyncio.to_thread(migrate.prepare_file, self.path, progress)
            else:
                async with self.writing(slow=True) as connection:
                    await connection.run_sync(migrate.upgrade, "head", progress)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._one_trip = None
        while self._lanes:
            await self._lanes.popitem()[1].close()
        await self.engine.dispose()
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
        """
        async with AsyncExitStack() as stack:
            if self.path:
                # SQLite has one writer. Queueing here is fair, and spares its busy-wait.
                with _translated():
                    async with asyncio.timeout(self._patience * 2):
                        await stack.enter_async_context(self._writer)
            yield await stack.enter_async_context(
                self._connection(slow, transaction=not one_statement)
            )

    @asynccontextmanager
    async def _connection(self, slow: bool, *, transaction: bool) -> AsyncIterator[AsyncConnection]:
        with _translated():
            if self._route is None:
                self._route = await route.find(self.address, self._patience)
            async with (self._slow_engine if slow else self.engine).connect() as connection:
                if not transaction and not self._route.preamble:
                    yield connection
                    return
                try:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.path else "BEGIN")
                    for statement in self._route.preamble:
                        await connection.exec_driver_sql(statement)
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
                return await write_each(connection, writes)
        with _translated():
            return await (await self._one_trip_writer()).commit(writes, durable)

    async def commit_each(self, writes: Sequence[Write]) -> None:
        """Statements that need not happen together, on the rows of many games."""
        if self.shared:
            # One transaction would hold these rows while it waited for a game that wants them.
            together = self._route is not None and not self._route.preamble
            for batch in [writes] if together else [[write] for write in writes]:
                async with self.writing(one_statement=True) as connection:
                    await write_each(connection, batch)
        elif writes:
            await self.commit(writes)

    async def wipe(self) -> bool:
        """Empty SQLite's journal, which keeps deleted rows. False if a reader stands in the way."""
        if self.shared:
            return True
        with _translated():
            async with self._writer:
                return await (await self._one_trip_writer()).empty_journal()

    async def rebuild(self) -> None:
        """Write an SQLite file anew. Rows that have moved between its pages leave copies behind."""
        assert self.path is not None
        with _translated():
            async with self._writer:
                await (await self._one_trip_writer()).rebuild(self.path.resolve().parent)

    async def _one_trip_writer(self) -> OneTripWriter:
        if self._one_trip is None:
            lane = await self._lane("write")
            self._one_trip = self._one_trip or OneTripWriter(lane, self._patience)
        return self._one_trip

    async def fetch(self, query: Prepared, **values: object) -> Sequence[Sequence[Any]]:
        if self.shared:
            async with self.reading() as connection:
                return (await connection.execute(query.statement, values)).all()
        with _translated():
            return await query.read_in_one_trip(await self._lane("read"), values)

    async def _lane(self, name: str) -> AsyncConnection:
        async with self._opening:
            if name not in self._lanes:
                self._lanes[name] = await self.engine.connect()
            return self._lanes[name]

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that has the `on_conflict_…` clauses, which both databases spell alike."""
        return sqlite.insert(table) if self.path else postgresql.insert(table)


def _claim(path: Path) -> FileLock:
    """An SQLite file is for one process, which keeps games in memory and hears each tap alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock", is_singleton=True, thread_local=False)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        raise Unusable(
            f"Another bot is still running on {path}; stop it first, or use PostgreSQL for "
            "several processes."
        ) from None
    return lock


async def _roll_back(connection: AsyncConnection) -> None:
    try:
        await connection.exec_driver_sql("ROLLBACK")
    except (exc.SQLAlchemyError, OSError):
        # Closing the connection ends whatever is left of the transaction.
        await connection.invalidate()


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    # FULL, because in WAL mode anything less can lose the last commits in a power cut.
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, sqlite3.IntegrityError) as error:
        # Every other clash is caught first, by a version or an `or_else`.
        raise ChannelTaken from error
    except exc.DBAPIError as error:
        raise Unavailable(str(error.orig)) from error
    except (exc.TimeoutError, TimeoutError) as error:
        raise Unavailable("it did not answer in time") from error
    except (OSError, sqlite3.DatabaseError) as error:
        raise Unavailable(str(error)) from error
    except Exception as error:
        # asyncpg's errors on connecting reach us unwrapped, and it may not be installed.
        if type(error).__module__.startswith("asyncpg"):
            raise Unavailable(str(error)) from error
        raise
