"""Counting ratings again after a corrected result, in the background."""

from bot.model.shards import Shards
from bot.runtime.delivery import Delivery
from bot.runtime.tasks import Tasks
from bot.services import Services


class Recounter:
    def __init__(self, services: Services, delivery: Delivery, tasks: Tasks) -> None:
        self._services = services
        self._delivery = delivery
        self._tasks = tasks
        self._busy: set[tuple[int, str]] = set()

    async def serve_due(self, shards: Shards) -> None:
        for pool, box in await self._services.corrections.take_due(shards) - self._busy:
            self._busy.add((pool, box))
            self._tasks.spawn(f"server {pool}", self._recount(pool, box))

    async def _recount(self, pool: int, box: str) -> None:
        try:
            corrected = await self._services.corrections.recount(pool, box)
        finally:
            self._busy.discard((pool, box))
        for game_id in corrected:
            # Its result shows the players' ratings.
            self._delivery.send(await self._services.posts.redraw(game_id))
