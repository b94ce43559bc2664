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

from bot.model.pace import HOUR, MINUTE
from bot.settings import Settings

log = logging.getLogger(__name__)

_NAME = "patchwork-%Y-%m-%d-%H%M%S.db"  # in UTC


def made_in(folder: Path) -> dict[Path, float]:
    """The scheduled backups and their times, oldest first. Other files there are left alone."""
    found = {}
    for name in sorted(glob.glob("patchwork-*.db", root_dir=folder)):
        with suppress(ValueError):
            found[folder / name] = datetime.strptime(name, _NAME).replace(tzinfo=UTC).timestamp()
    return found


async def keep_backing_up(settings: Settings, folder: Path, is_busy: Callable[[], bool]) -> None:
    """The files say when the next is due, so a restart neither skips one nor adds one."""
    every, not_before = settings.backup_hours * HOUR, 0.0
    while True:
        now = time.time()
        last = max((at for at in made_in(folder).values() if at <= now), default=0)
        due = max(last + every, not_before, now)
        log.info(
            "The next backup is due %s", f"in {(due - now) / HOUR:.1f} h" if due > now else "now"
        )
        # In short sleeps, since a machine that is suspended doesn't count the time.
        while time.time() < due or is_busy():
            await asyncio.sleep(min(max(due - time.time(), 1), MINUTE))
        not_before = time.time() + min(every, HOUR)
        try:
            await _back_up(settings, folder / datetime.now(UTC).strftime(_NAME))
        except OSError as error:
            log.error("The scheduled backup failed, and is tried again later: %s", error)


async def _back_up(settings: Settings, file: Path) -> None:
    """In a process of its own, so that no move waits for it."""
    # On Windows, the loop that PostgreSQL's driver needs can't start processes.
    process = subprocess.Popen(
        (sys.executable, "-m", "bot", "backup", file),
        env=os.environ | {"DATABASE_URL": settings.database_url},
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
    log.info("%s", said)
    others = [each for each in made_in(file.parent) if each != file]
    for old in others[: max(0, len(others) + 1 - settings.backup_keep)]:
        old.unlink()
