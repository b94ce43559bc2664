"""Backups that the running bot makes by itself, keeping the last few."""

import asyncio
import glob
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.db import addresses, examining, exporting, whole_copies
from bot.db.errors import Unavailable, Unusable
from bot.game.model.pace import HOUR, MINUTE
from bot.hosting.opening import upgrade_copies_of
from bot.hosting.reports import about_backup
from bot.hosting.settings import Settings

log = logging.getLogger(__name__)

_NAME = "patchwork-%Y-%m-%d-%H%M%S.db"  # in UTC
# A file below this size is copied in less time than a process takes to start.
SMALL = 8_000_000


def folder_for(settings: Settings, database: Path | None) -> Path | None:
    """Where the backups go, if anywhere. By default each SQLite file has a folder of its own."""
    if settings.backup_folder is None and database:
        return database.with_name(f"{database.name.removesuffix('.db')}-backups")
    return settings.backup_folder if isinstance(settings.backup_folder, Path) else None


def made_in(folder: Path) -> dict[Path, float]:
    """The scheduled backups and their times, oldest first. Other files there are left alone."""
    found = {}
    for name in sorted(glob.glob("patchwork-*.db", root_dir=folder)):
        with suppress(ValueError):
            found[folder / name] = datetime.strptime(name, _NAME).replace(tzinfo=UTC).timestamp()
    return found


class BackupSchedule:
    def __init__(self, settings: Settings, application: int) -> None:
        self._settings = settings
        self._application = application
        address = addresses.parse(settings.database_url)
        self._path = address.path
        self._upgrade_copies = upgrade_copies_of(address, settings)

    async def run(self, is_busy: Callable[[], bool]) -> None:
        """The files say when the next is due, so a restart neither skips one nor adds one."""
        folder = folder_for(self._settings, self._path)
        while folder is None:
            await self._rest(HOUR)
        every = self._settings.backup_hours * HOUR
        not_before = 0.0
        while True:
            made = await asyncio.to_thread(self._own, folder)
            now = time.time()
            last = max((at for at in made.values() if at <= now), default=0)
            due = max(last + every, not_before, now)
            wait = f"in {(due - now) / HOUR:.1f} h" if due > now else "now"
            log.info("The next backup is due %s", wait)
            # In short sleeps, since a machine that is suspended doesn't count the time.
            while time.time() < due or (is_busy() and not self._is_small()):
                await self._rest(min(max(due - time.time(), 1), MINUTE))
            not_before = time.time() + min(every, HOUR)
            try:
                await self._back_up(folder)
            except (OSError, Unusable, Unavailable) as error:
                log.error("The scheduled backup failed, and is tried again later: %s", error)

    async def _rest(self, seconds: float) -> None:
        """Meanwhile, delete the copies from before an upgrade that have had their time."""
        try:
            if self._upgrade_copies:
                self._upgrade_copies.prune(time.time())
        except OSError as error:
            log.error("A copy from before an upgrade can't be deleted; delete it: %s", error)
            self._upgrade_copies = None
        await asyncio.sleep(seconds)

    def _own(self, folder: Path) -> dict[Path, float]:
        """Another bot may have been given the same folder."""
        return {
            file: at
            for file, at in made_in(folder).items()
            if self._application in (examining.applications_in(file) or [self._application])
        }

    def _is_small(self) -> bool:
        with suppress(OSError):
            return self._path is not None and self._path.stat().st_size < SMALL
        return False

    async def _back_up(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise OSError(f"{folder} can't be written ({error.strerror}).") from None
        while (file := folder / datetime.now(UTC).strftime(_NAME)).exists():
            await asyncio.sleep(1)
        if self._path and self._is_small():
            said = await asyncio.to_thread(_copy, self._path, file)
        else:
            said = await _copy_in_a_process(self._settings.database_url, file)
        others = [each for each in await asyncio.to_thread(self._own, folder) if each != file]
        try:
            for old in others[: max(0, len(others) + 1 - self._settings.backup_keep)]:
                old.unlink()
        finally:
            log.info("%s", said)


def _copy(database: Path, file: Path) -> str:
    with whole_copies.scratch(file.parent, file) as copy:
        games = exporting.export_file(database, copy, lambda *_: None)
        whole_copies.publish(copy, file)
    return about_backup(games, database, file)


async def _copy_in_a_process(url: str, file: Path) -> str:
    """No move waits for it there, and it can be stopped at any moment."""
    # On Windows, the loop that PostgreSQL's driver needs can't start processes.
    process = subprocess.Popen(
        (sys.executable, "-m", "bot", "backup", file),
        # The quotes keep a # in the address from being taken for a comment.
        env=os.environ | {"DATABASE_URL": f'"{url}"'},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    try:
        said = (await asyncio.to_thread(process.communicate))[0].decode(errors="replace").strip()
    finally:
        if process.returncode is None:
            process.terminate()
            await asyncio.to_thread(process.wait)
    if process.returncode:
        raise OSError(said or f"it was stopped, with status {process.returncode}")
    return said
