"""Taking out of a backup, before it is restored, those who have asked to be forgotten since."""

import time
from pathlib import Path
from random import Random

from bot.model.refusals import Unavailable
from bot.services import Services
from bot.store import Store, transfer
from bot.store.database import Database
from bot.store.forgotten import Forgotten


async def forget_again(replaced: Database, staged: Path) -> int:
    """Change the staged copy of a backup. Returns the number of people forgotten."""
    forgotten = await _forgotten_in(replaced)
    if not forgotten.requests and not forgotten.seats:
        return 0
    backup = Database(f"sqlite:///{staged}")
    services = Services(Store(backup), time.time, Random())
    try:
        await services.open()
        people = await forgotten.still_in(backup)
        async with forgotten.handed_to(backup):
            for user in people:
                await services.forgetting.forget(user)
    finally:
        await services.close()
    transfer.compact(staged)
    return len(people)


async def _forgotten_in(database: Database) -> Forgotten:
    forgotten = Forgotten()
    if database.shared or (database.path and database.path.is_file()):
        try:
            await forgotten.read(database)
        except Unavailable:
            if not transfer.is_damaged(database):
                raise
    return forgotten
