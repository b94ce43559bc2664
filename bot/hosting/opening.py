"""What a host's bot does around the opening of its database."""

import zlib
from collections.abc import Callable
from pathlib import Path
from random import Random

from bot.front.discords_date import DiscordsDate
from bot.services import Services
from bot.settings import Settings
from bot.store import Store, migrate, transfer
from bot.store.addresses import Address
from bot.store.database import Database
from bot.store.upgrade_copies import UpgradeCopies


class HostedServices(Services):
    def __init__(
        self, settings: Settings, now: Callable[[], float], date: DiscordsDate, random: Random
    ) -> None:
        self._database = Database(settings.database_url)
        self._settings = settings
        self._date = date
        super().__init__(Store(self._database), now, random, has_queue=settings.public_queue)

    async def open(self) -> None:
        """The bot has logged in by now, so Discord has named the date."""
        copies = upgrade_copies_of(self._database.address, self._settings)
        # An SQLite file is copied as it is opened, when nobody else can have it.
        if self._database.shared and copies is not None:
            await _copy_if_older(self._database, copies)
        await super().open()
        await self.starts.note(self._date.latest())


def upgrade_copies_of(address: Address, settings: Settings) -> UpgradeCopies | None:
    if address.path:
        return UpgradeCopies.beside(address.path)
    if not isinstance(settings.backup_folder, Path):
        return None
    # The address tells apart the copies of bots that share a folder.
    tag = zlib.crc32(str(address).encode())
    return UpgradeCopies(settings.backup_folder, f"patchwork-{tag:08x}")


async def _copy_if_older(database: Database, copies: UpgradeCopies) -> None:
    async with database.writing(slow=True) as connection:
        # Another process that starts now waits here, and can't migrate under the copy.
        if older := await connection.run_sync(migrate.hold_if_older):
            with copies.making(older) as copy:
                await transfer.export(database, copy, lambda *_: None)
