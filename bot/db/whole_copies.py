"""Making a copy of a database out of sight, so that it has its name only once it is whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_SCRATCH = ".patchwork-"
_COPY = "copy.db"
_LOCK = "lock"


@contextmanager
def scratch(folder: Path, spared: Path) -> Iterator[Path]:
    """A private file to work on. It is made under a lock, so an unlocked one is left over."""
    _remove_leftovers(folder, spared)
    with (
        TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as hidden,
        FileLock(Path(hidden, _LOCK)),
    ):
        copy = Path(hidden, _COPY)
        copy.touch()
        yield copy


def _remove_leftovers(folder: Path, spared: Path) -> None:
    """Remove the copies that a kill or a power cut left, unless the host has named one."""
    for hidden in folder.glob(f"{_SCRATCH}*"):
        # One that is in use, or another user's, raises this.
        with suppress(OSError):
            named = hidden.resolve() in spared.resolve().parents
            if (hidden / _COPY).exists() and not hidden.is_symlink() and not named:
                with FileLock(hidden / _LOCK, blocking=False):
                    pass
                shutil.rmtree(hidden)


def publish(copy: Path, file: Path) -> None:
    """After a power cut, the name holds the whole of either the old file or the new one."""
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
