"""`patchwork backup` and `patchwork restore`. A backup is one SQLite file, whatever its source."""

import os
import shutil
import signal
import threading
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TypeVar

from filelock import FileLock

from bot.hosting.reports import about_damage, progress_bar
from bot.settings import Settings
from bot.store import loop, transfer
from bot.store.damage import unreadable
from bot.store.database import Database
from bot.store.errors import Unusable

T = TypeVar("T")

_SCRATCH, _COPY, _LOCK = ".patchwork-", "copy.db", "lock"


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
            _scratch(file.parent, file) as copy,
            progress_bar("Backing up") as progress,
        ):
            games = _finish(database, transfer.export(database, copy, progress))
            _publish(copy, file)
    except OSError as error:
        raise Unusable(f"{file} can't be written ({error.strerror}); choose another.") from None
    print(f"Saved {_counted(games)} from {database.address} to {file}.")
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
        with _stoppable(), _scratch(folder, file) as copy:
            with progress_bar("Reading") as progress:
                games = transfer.stage(file, copy, progress)
            with progress_bar("Replaying the live games") as progress:
                staged = Database(f"sqlite:///{copy}")
                damaged = _finish(staged, unreadable(staged, progress, ended_too=False))
            with progress_bar("Restoring") as progress:
                aside = _finish(database, transfer.load(database, copy, progress, replace))
    except OSError as error:
        raise Unusable(f"Nothing was restored ({error}); mend that and try again.") from None
    if damaged:
        print(f"Warning: {about_damage(damaged)}")
    if aside:
        print(f"The damaged database is kept as {aside}.")
    print(f"Restored {_counted(games)} from {file} to {database.address}.")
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


@contextmanager
def _scratch(folder: Path, spared: Path) -> Iterator[Path]:
    """A private file to work on. It is made under a lock, so an unlocked one is left over."""
    _remove_leftovers(folder, spared)
    with (
        TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as scratch,
        FileLock(Path(scratch, _LOCK)),
    ):
        copy = Path(scratch, _COPY)
        copy.touch()
        yield copy


def _remove_leftovers(folder: Path, spared: Path) -> None:
    """Remove the copies that a kill or a power cut left, unless the host has named one."""
    for scratch in folder.glob(f"{_SCRATCH}*"):
        # One that is in use, or another user's, raises this.
        with suppress(OSError):
            named = scratch.resolve() in spared.resolve().parents
            if (scratch / _COPY).exists() and not scratch.is_symlink() and not named:
                with FileLock(scratch / _LOCK, blocking=False):
                    pass
                shutil.rmtree(scratch)


def _publish(copy: Path, file: Path) -> None:
    """After a power cut, the name holds the whole of either the old backup or the new one."""
    copy.chmod(0o600)
    with copy.open("rb+") as written:
        os.fsync(written.fileno())
    copy.replace(file)
    # Windows and some network disks can't sync a folder.
    with suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _counted(games: int) -> str:
    return f"{games:,} game{'' if games == 1 else 's'}"
