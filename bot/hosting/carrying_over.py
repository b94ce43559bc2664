"""What a backup must learn from the database that it replaces, before it is restored."""

import time
from collections.abc import Awaitable
from pathlib import Path
from random import Random

from bot.db import examining, restoring
from bot.db.database import Database
from bot.db.errors import Unavailable
from bot.game.services import Services
from bot.game.store import Store
from bot.game.store.forgotten import ForgottenPeople
from bot.hosting.features import store_on


async def carry_over(replaced: Database, staged: Path) -> int:
    """Change the staged copy of a backup. Returns the number of people forgotten in it."""
    if replaced.path and not replaced.path.is_file():
        return 0
    store = store_on(Database(f"sqlite:///{staged}"))
    forgotten = ForgottenPeople()
    people: set[int] = set()
    try:
        await _as_far_as_readable(replaced, forgotten.read(replaced))
        await _as_far_as_readable(replaced, store.starts.note_overlaps(replaced))
        if forgotten.requests or forgotten.seats:
            people = await _forget_again(forgotten, store)
    finally:
        await store.database.close()
    if people:
        restoring.compact(staged)
    return len(people)


async def _forget_again(forgotten: ForgottenPeople, backup: Store) -> set[int]:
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
        if not examining.is_damaged(replaced):
            raise
