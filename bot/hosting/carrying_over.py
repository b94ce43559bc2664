"""What a backup must learn from the database that it replaces, before it is restored."""

import time
from collections.abc import Awaitable
from pathlib import Path
from random import Random

from bot.model.refusals import Unavailable
from bot.services import Services
from bot.store import Store, transfer
from bot.store.database import Database
from bot.store.forgotten import Forgotten


async def carry_over(replaced: Database, staged: Path) -> int:
    """Change the staged copy of a backup. Returns the number of people forgotten in it."""
    if replaced.path and not replaced.path.is_file():
        return 0
    store = Store(Database(f"sqlite:///{staged}"))
    forgotten = Forgotten()
    people: set[int] = set()
    try:
        await _as_far_as_readable(replaced, forgotten.read(replaced))
        await _as_far_as_readable(replaced, store.starts.note_overlaps(replaced))
        if forgotten.requests or forgotten.seats:
            people = await _forget_again(forgotten, store)
    finally:
        await store.database.close()
    if people:
        transfer.compact(staged)
    return len(people)


async def _forget_again(forgotten: Forgotten, backup: Store) -> set[int]:
    services = Services(backup, time.time, Random())
    await services.open()
    people = await forgotten.still_in(backup.database)
    async with forgotten.handed_to(backup.database):
        for user in people:
            await services.forgetting.forget(user)
    return people


async def _as_far_as_readable(replaced: Database, reading: Awaitable[None]) -> None:
    """A damaged file is no reason to refuse its restore, but a database that is merely busy is."""
    try:
        await reading
    except Unavailable:
        if not transfer.is_damaged(replaced):
            raise
