"""The one connection that writes to an SQLite file, and the one queue for it.

aiosqlite's thread for that connection takes jobs in the order of their arrival. Most jobs are whole
transactions, so the thread goes from one to the next without waiting for the event loop.
It is also the only connection that checkpoints: with two, SQLite 3.7.0 to 3.51.2 can corrupt a
file (sqlite.org/wal.html, "The WAL-Reset Bug").
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar, cast

import aiosqlite
from sqlalchemy import Connection, Executable, StaticPool, create_engine
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db import files
from bot.db.prepared import Write

T = TypeVar("T")
Work = Callable[[AsyncConnection], Coroutine[Any, Any, T]]
# The steps of a transaction that holds the thread. None ends them.
_Jobs = SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]

# A transaction that sends nothing for this many times the patience is rolled back.
_IDLE_PATIENCES = 6


class WriteQueue:
    def __init__(self, path: Path, patience: float) -> None:
        self._file = _File(path, patience)
        self._longest_idle = _IDLE_PATIENCES * patience
        self._driver: aiosqlite.Connection | None = None
        self._connecting = asyncio.Lock()

    async def open(self) -> None:
        await self._connect()

    async def close(self) -> None:
        """Finish the jobs that are waiting. The queue can't be used afterwards."""
        if self._driver is not None:
            await self._run(self._file.close)
            await self._driver.close()

    async def _connect(self) -> aiosqlite.Connection:
        async with self._connecting:
            if self._driver is None:
                driver = aiosqlite.Connection(self._file.open, iter_chunk_size=1)
                driver._thread.daemon = True  # so that a stuck disk can't keep the process alive
                self._driver = await driver
            return self._driver

    async def _run(self, job: Callable[[], T]) -> T:
        """Cancelling the wait does not cancel the job."""
        driver = self._driver or await self._connect()
        # aiosqlite has no public way to run a function in its thread, so its version is held.
        return cast(T, await driver._execute(job))  # type: ignore[no-untyped-call]

    def commit(self, writes: Sequence[Write], durable: bool) -> Awaitable[None]:
        return self._run(partial(self._file.commit, writes, durable, time.perf_counter()))

    def transact(self, work: Work[T]) -> Awaitable[T]:
        asked_at = time.perf_counter()

        async def at_once(step: Callable[[], Any]) -> Any:
            return step()

        def whole() -> T:
            with self._file.transaction(asked_at):
                return _finished(work(self._connection(at_once)))

        return self._run(whole)

    def statements(self) -> AsyncConnection:
        """A connection on which each statement is a transaction, and takes its own turn."""

        def alone(step: Callable[[], T], asked_at: float) -> T:
            self._file.prepare(asked_at, durable=True)
            return step()

        return self._connection(lambda step: self._run(partial(alone, step, time.perf_counter())))

    @asynccontextmanager
    async def held(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that the event loop leads. Every other job waits until it has ended."""
        hold = _Hold(self._longest_idle)
        driver = self._driver or await self._connect()
        driver._tx.put_nowait((None, partial(self._serve_only, hold.steps)))
        try:
            await hold.ask(partial(self._file.begin, time.perf_counter()))
            yield self._connection(hold.ask)
            committed = hold.send(self._file.end)
        finally:
            hold.release()
        await committed

    def _serve_only(self, steps: _Jobs) -> None:
        for step, answer in iter(steps.get, None):
            try:
                tell = partial(answer.set_result, step())
            except BaseException as error:
                tell = partial(answer.set_exception, error)
            # The loop that asked may have closed.
            with suppress(RuntimeError):
                answer.get_loop().call_soon_threadsafe(_unless_cancelled, answer, tell)
        self._file.roll_back()

    def empty_journal(self) -> Awaitable[bool]:
        return self._run(self._file.empty_journal)

    def rebuild(self) -> Awaitable[None]:
        return self._run(self._file.rebuild)

    def _connection(self, run: Callable[[Callable[[], Any]], Awaitable[Any]]) -> AsyncConnection:
        return cast(AsyncConnection, _Statements(self._file, run))


class _Hold:
    """The steps of one transaction, while it has the thread to itself."""

    def __init__(self, longest_idle: float) -> None:
        self.steps: _Jobs = SimpleQueue()
        self._longest_idle = longest_idle
        self._released = False
        self._idle: asyncio.TimerHandle | None = None

    async def ask(self, step: Callable[[], T]) -> T:
        try:
            return await self.send(step)
        finally:
            self._idle = asyncio.get_running_loop().call_later(self._longest_idle, self.release)

    def send(self, step: Callable[[], T]) -> Awaitable[T]:
        """Cancelling the answer does not cancel the step."""
        if self._released:
            raise TimeoutError
        if self._idle:
            self._idle.cancel()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.steps.put((step, answer))
        return answer

    def release(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._released = True
        self.steps.put(None)


class _Statements:
    """The part of `AsyncConnection` that queries use. Each call is one job for the thread."""

    def __init__(self, file: "_File", run: Callable[[Callable[[], Any]], Awaitable[Any]]) -> None:
        self._file = file
        self._run = run

    async def run_sync(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return await self._run(lambda: function(self._file.connection, *arguments))

    async def execute(self, statement: Executable, values: Any = None) -> Any:
        return await self.run_sync(lambda file: _fetched(file.execute(statement, values)))

    async def exec_driver_sql(self, statement: str, values: Any = None) -> Any:
        return await self.run_sync(lambda file: _fetched(file.exec_driver_sql(statement, values)))

    async def scalar(self, statement: Executable, values: Any = None) -> Any:
        return (await self.execute(statement, values)).scalar()

    async def scalars(self, statement: Executable, values: Any = None) -> Any:
        return (await self.execute(statement, values)).scalars()


class _File:
    """The connection itself, which only the thread may touch."""

    def __init__(self, path: Path, patience: float) -> None:
        self._path = path
        self._patience = patience
        self._pragmas: dict[str, object] = {}
        self._opened: sqlite3.Connection | None = None

    def open(self) -> sqlite3.Connection:
        if self._opened is None:
            files.create_private(self._path)
            file = sqlite3.connect(self._path, timeout=self._patience, isolation_level=None)
            file.text_factory = partial(str, encoding="utf-8", errors="replace")
            file.execute("PRAGMA foreign_keys=ON")
            file.execute("PRAGMA secure_delete=ON")
            # Only a connection that has read the file empties its journal when it closes.
            file.execute("PRAGMA schema_version").fetchall()
            self._connection = _for_sqlalchemy(file)
            self._opened = file
        return self._opened

    def close(self) -> None:
        if self._opened is not None:
            self._connection.close()
            self._opened.close()

    @property
    def connection(self) -> Connection:
        self.open()
        return self._connection

    def prepare(self, asked_at: float, durable: bool) -> None:
        # Time spent in the queue counts, so that behind another program's lock all are told at
        # about once.
        left = self._patience - round(time.perf_counter() - asked_at)
        self._set("busy_timeout", max(100, int(1000 * left)))
        # In WAL mode, anything less than FULL can lose the last commits in a power cut.
        self._set("synchronous", "FULL" if durable else "NORMAL")

    def begin(self, asked_at: float, durable: bool = True) -> None:
        self.prepare(asked_at, durable)
        self.open().execute("BEGIN IMMEDIATE")

    def end(self) -> None:
        self.open().execute("COMMIT")

    def roll_back(self) -> None:
        if self._opened is not None and self._opened.in_transaction:
            self._opened.execute("ROLLBACK")

    @contextmanager
    def transaction(self, asked_at: float, durable: bool = True) -> Iterator[None]:
        self.begin(asked_at, durable)
        try:
            yield
            self.end()
        finally:
            self.roll_back()

    def commit(self, writes: Sequence[Write], durable: bool, asked_at: float) -> None:
        file = self.open()
        with self.transaction(asked_at, durable):
            for statement, values, or_else in writes:
                if not file.execute(*statement.for_sqlite(values)).rowcount and or_else:
                    raise or_else

    def empty_journal(self) -> bool:
        self._set("busy_timeout", 100)  # every move waits meanwhile
        [(busy, *_)] = self.open().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    def rebuild(self) -> None:
        # It needs room for a copy, and the temp folder of a game panel has none.
        self._set("temp_store_directory", "'" + str(self._path.parent).replace("'", "''") + "'")
        self.prepare(time.perf_counter(), durable=True)
        self.open().execute("VACUUM")

    def _set(self, pragma: str, value: object) -> None:
        if self._pragmas.get(pragma) != value:
            self.open().execute(f"PRAGMA {pragma} = {value}")
            self._pragmas[pragma] = value


def _for_sqlalchemy(file: sqlite3.Connection) -> Connection:
    return create_engine(
        "sqlite://",
        creator=lambda: file,
        poolclass=StaticPool,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
    ).connect()


def _unless_cancelled(answer: asyncio.Future[Any], tell: Callable[[], None]) -> None:
    if not answer.cancelled():
        tell()


def _fetched(result: Any) -> Any:
    """Read the rows now, so that no cursor is left open for another thread."""
    if not result.returns_rows:
        return result
    rows = result.freeze()()
    rows.returns_rows = True
    return rows


def _finished(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine whose every await is answered at once."""
    try:
        work.send(None)
    except StopIteration as end:
        return cast(T, end.value)
    work.close()
    raise RuntimeError("a transaction awaited something other than its connection")
