"""The files of an SQLite database: one process has them, and only their owner may read them.

SQLite gives a new journal the mode of its database, whatever the umask.
"""

import glob
import logging
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.db.errors import Unusable

log = logging.getLogger(__name__)

PRIVATE = 0o600
_ENDINGS = ("", "-wal", "-shm", "-journal", ".lock", ".damaged-*")


def claim(path: Path) -> FileLock:
    """An SQLite file is for one process, which keeps games in memory and hears each tap alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock", mode=PRIVATE, is_singleton=True, thread_local=False)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        raise Unusable(
            f"Another bot is still running on {path}; stop it first, or use PostgreSQL for "
            "several processes."
        ) from None
    create_private(path)
    return lock


def create_private(path: Path) -> None:
    """Make an empty file that nobody else could ever open, unless the file exists."""
    # An existing file is never opened: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, PRIVATE))
        _close_to_others(path)


def make_private(path: Path) -> None:
    """Mend the modes of a database that an earlier release made, and of the files beside it."""
    for ending in _ENDINGS:
        for file in path.parent.glob(glob.escape(path.name) + ending):
            if file.is_file() and not file.is_symlink():
                _close_to_others(file)


def _close_to_others(file: Path) -> None:
    try:
        file.chmod(PRIVATE)
    except OSError as error:
        # Some disks have no modes, and in a container a volume may belong to another user.
        log.warning("%s can't be closed to other users (%s)", file, error.strerror)
