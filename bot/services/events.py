"""The events that are yet to be delivered."""

from collections.abc import Callable, Collection

from bot.model.events import Event
from bot.model.pace import DAY, HOUR
from bot.model.shards import Shards
from bot.services.writer import DELIVER_WITHIN
from bot.store import Store


class Events:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now

    async def take_due(self, shards: Shards, most: int) -> list[Event]:
        """The most urgent. Each comes due again unless it is settled: the older, the later."""
        now = self._now()
        due = await self._store.events.due(shards, now, most) if most else []
        waits = (min(HOUR, max(DELIVER_WITHIN, (now - event.raised_at) / 4)) for event in due)
        await self._store.events.postpone(zip(due, (now + wait for wait in waits), strict=True))
        return due

    async def of_game(self, game_id: int) -> list[Event]:
        return await self._store.events.of_game(game_id)

    async def put_off(self, event: Event, until: float) -> None:
        await self._store.events.postpone([(event, until)])

    async def settle(
        self, delivered: Collection[Event], refused: Collection[Event], unshown: Collection[Event]
    ) -> None:
        """Those that Discord `refused` will probably be again, so they go behind all others.

        The `unshown` are dropped, with their posts still behind.
        """
        last = self._now() + 30 * DAY
        await self._store.events.settle(delivered, [(event, last) for event in refused], unshown)

    async def set_aside(self, event: Event) -> None:
        """For one that names a game, or a version of it, that doesn't exist."""
        await self._store.events.set_aside(event)
