"""The copies that are made before an upgrade, to which the older release can go back."""

import filecmp
import glob
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from bot.db import whole_copies
from bot.db.errors import Unavailable, Unusable

log = logging.getLogger(__name__)

_DAY = 86_400
# A copy holds people who are forgotten later, so it lasts no longer than a daily backup.
KEPT_FOR = 7 * _DAY
_ENDING = "%Y-%m-%d-%H%M%S.db"  # in UTC


@dataclass(frozen=True)
class UpgradeCopies:
    """Those of one database. Each is named `OWNER-before-upgrade-REVISION-TIME.db`."""

    folder: Path
    owner: str

    @classmethod
    def beside(cls, database: Path) -> Self:
        return cls(database.parent, database.name.removesuffix(".db"))

    def take(self, file: sqlite3.Connection, revision: str) -> None:
        """Copy an SQLite file that nobody else has open. Raises `Unusable`."""
        with self.making(revision) as copy, closing(sqlite3.connect(copy)) as target:
            file.backup(target)
            # In WAL mode, merely reading the copy would leave two more files beside it.
            target.execute("PRAGMA journal_mode=DELETE")
            [(verdict,)] = target.execute("PRAGMA integrity_check(1)").fetchall()
            if verdict != "ok":
                raise sqlite3.DatabaseError(f"it is damaged: {verdict.splitlines()[-1]}")

    @contextmanager
    def making(self, revision: str) -> Iterator[Path]:
        """Give a file to fill and check, and then keep it. Raises `Unusable`."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with whole_copies.scratch(self.folder, self.folder) as copy:
                yield copy
                kept = self._keep(copy, revision)
        except (OSError, sqlite3.DatabaseError, Unavailable) as error:
            raise Unusable(
                f"The database needs an upgrade, but can't first be copied to {self.folder} "
                f"({error}), so it was left untouched; see that this user may write there and "
                "that there is room, and run patchwork check."
            ) from None
        log.info("The database as it was before this upgrade is kept for a week, in %s", kept)

    def prune(self, now: float) -> None:
        for file, made_at in self._made("*").items():
            if now - made_at > KEPT_FOR:
                file.unlink(missing_ok=True)

    def _keep(self, copy: Path, revision: str) -> Path:
        """Starts that keep failing leave the first copy and the latest, and overwrite neither."""
        now = time.time()
        earlier = self._made(revision)
        for file, made_at in earlier.items():
            if now - made_at < _DAY and filecmp.cmp(file, copy, shallow=False):
                return file
        after_all = max([now, *(made_at + 1 for made_at in earlier.values())])
        ending = datetime.fromtimestamp(after_all, UTC).strftime(_ENDING)
        kept = self.folder / f"{self._prefix}{revision}-{ending}"
        whole_copies.publish(copy, kept)
        for file in [*earlier][1:]:
            file.unlink()
        return kept

    def _made(self, revision: str) -> dict[Path, float]:
        found = {}
        pattern = f"{glob.escape(self._prefix)}{revision}-*.db"
        for name in sorted(glob.glob(pattern, root_dir=self.folder)):
            ending = name.removeprefix(self._prefix).partition("-")[2]
            with suppress(ValueError):
                made = datetime.strptime(ending, _ENDING).replace(tzinfo=UTC)
                found[self.folder / name] = made.timestamp()
        return found

    @property
    def _prefix(self) -> str:
        return f"{self.owner}-before-upgrade-"
