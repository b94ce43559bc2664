"""The outbox items that are yet to be delivered."""

from collections.abc import Callable, Collection

from bot.game.model.outbox import OutboxItem
from bot.game.model.pace import DAY, HOUR
from bot.game.model.shards import Shards
from bot.game.services.writer import DELIVER_WITHIN
from bot.game.store import Store


class Outbox:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now

    async def take_due(self, shards: Shards, most: int) -> list[OutboxItem]:
        """The most urgent. Each comes due again unless it is settled: the older, the later."""
        now = self._now()
        due = await self._store.outbox.due(shards, now, most) if most else []
        waits = (min(HOUR, max(DELIVER_WITHIN, (now - item.raised_at) / 4)) for item in due)
        await self._store.outbox.postpone(zip(due, (now + wait for wait in waits), strict=True))
        return due

    async def of_game(self, game_id: int) -> list[OutboxItem]:
        return await self._store.outbox.of_game(game_id)

    async def put_off(self, item: OutboxItem, until: float) -> None:
        await self._store.outbox.postpone([(item, until)])

    async def settle(
        self,
        delivered: Collection[OutboxItem],
        refused: Collection[OutboxItem],
        unshown: Collection[OutboxItem],
    ) -> None:
        """Those that Discord `refused` will probably be again, so they go behind all others.

        The `unshown` are dropped, with their posts still behind.
        """
        last = self._now() + 30 * DAY
        await self._store.outbox.settle(delivered, [(item, last) for item in refused], unshown)

    async def set_aside(self, item: OutboxItem) -> None:
        """For one that names a game, or a version of it, that doesn't exist."""
        await self._store.outbox.set_aside(item)
