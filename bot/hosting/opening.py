"""What a host's bot does around the opening of its database."""

import zlib
from pathlib import Path

from bot.db import exporting, migrate
from bot.db.addresses import Address
from bot.db.database import Database
from bot.db.upgrade_copies import UpgradeCopies
from bot.front.transport.wall_clock import WallClock
from bot.game.services import Services
from bot.hosting.settings import Settings


async def open_database(settings: Settings, clock: WallClock, services: Services) -> None:
    """The bot has logged in by now, so Discord has named the date."""
    database = services.store.database
    copies = upgrade_copies_of(database.address, settings)
    # An SQLite file is copied as it is opened, when nobody else can have it.
    if database.shared and copies is not None:
        await _copy_if_older(database, copies)
    await services.open()
    await services.starts.note(clock.last_answer())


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
                await exporting.export(database, copy, lambda *_: None)
