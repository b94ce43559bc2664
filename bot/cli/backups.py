"""`patchwork backup` and `patchwork restore`. A backup is one SQLite file, whatever its source."""

import os
import signal
import threading
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import TypeVar

from bot.db import exporting, loop, restoring
from bot.db.database import Database
from bot.db.errors import Unusable
from bot.db.whole_copies import publish, scratch
from bot.game.store.damage import unreadable
from bot.hosting.carrying_over import carry_over
from bot.hosting.features import store_on
from bot.hosting.reports import about_backup, about_damage, counted, progress_bar
from bot.hosting.settings import Settings

T = TypeVar("T")


def backup(settings: Settings, file: Path, *, replace: bool) -> int:
    database = Database(settings.database_url)
    try:
        file = file.expanduser().resolve()
        _refuse_live(database, file)
        if file.exists() and not file.is_file():
            raise Unusable(f"{file} is not a file; give a file's name, such as backup.db.")
        if file.exists() and not replace:
            raise Unusable(f"{file} exists; choose another name, or overwrite it with --replace.")
        # SQLite would take these for part of the backup, and apply them to it.
        if any(os.path.exists(f"{file}{suffix}") for suffix in ("-wal", "-journal")):
            raise Unusable(f"{file} is a database that has a journal open; choose another name.")
        file.parent.mkdir(parents=True, exist_ok=True)
        with (
            _stoppable(),
            scratch(file.parent, file) as copy,
            progress_bar("Backing up") as progress,
        ):
            games = _finish(database, exporting.export(database, copy, progress))
            publish(copy, file)
    except OSError as error:
        raise Unusable(f"{file} can't be written ({error.strerror}); choose another.") from None
    print(about_backup(games, database.address, file))
    return 0


def restore(settings: Settings, file: Path, *, replace: bool) -> int:
    database = Database(settings.database_url)
    file = file.expanduser()
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        raise Unusable(f"{file} is no file that can be read; give a file from patchwork backup.")
    _refuse_live(database, file.resolve())
    folder = database.path.parent if database.path else Path(gettempdir())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _stoppable(), scratch(folder, file) as copy:
            with progress_bar("Reading") as progress:
                games = restoring.stage(file, copy, progress)
            forgotten = _finish(database, carry_over(database, copy))
            with progress_bar("Replaying the live games") as progress:
                staged = Database(f"sqlite:///{copy}")
                damaged = _finish(staged, unreadable(store_on(staged), progress, ended_too=False))
            with progress_bar("Restoring") as progress:
                database = Database(settings.database_url)  # the first belongs to its event loop
                aside = _finish(database, restoring.load(database, copy, progress, replace))
    except OSError as error:
        raise Unusable(f"Nothing was restored ({error}); mend that and try again.") from None
    if damaged:
        print(f"Warning: {about_damage(damaged)}")
    if forgotten:
        print(f"People left out, who asked to be forgotten after the backup: {forgotten:,}.")
    if aside:
        print(f"The damaged database is kept as {aside}.")
    print(f"Restored {counted(games)} from {file} to {database.address}.")
    return 0


def _refuse_live(database: Database, file: Path) -> None:
    if database.path is None:
        return
    parts = [Path(f"{database.path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    linked = file.exists() and database.path.exists() and file.samefile(database.path)
    if linked or file in parts:
        raise Unusable(f"{file} is the database that DATABASE_URL names; give another file.")


def _finish(database: Database, work: Awaitable[T]) -> T:
    async def then_close() -> T:
        try:
            return await work
        finally:
            await database.close()

    return loop.run(then_close())


@contextmanager
def _stoppable() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the work as Ctrl+C does, and exit with 128 plus the signal."""
    caught = []
    if threading.current_thread() is threading.main_thread():
        known = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
        # Under nohup SIGHUP is ignored, and stays so.
        caught = [each for each in known if signal.getsignal(each) == signal.SIG_DFL]

    def stop(number: int, _frame: object) -> None:
        # A second signal must not cut the clearing up short.
        for each in caught:
            signal.signal(each, lambda *_: None)
        raise SystemExit(128 + number)

    try:
        for each in caught:
            signal.signal(each, stop)
        yield
    finally:
        for each in caught:
            signal.signal(each, signal.SIG_DFL)
