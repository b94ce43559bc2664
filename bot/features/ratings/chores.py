"""Counting ratings again after a corrected result, in the background."""

import logging
from contextlib import suppress

from bot.db.errors import Conflict
from bot.features.ratings.queries.recounts import RecountQueries
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime

log = logging.getLogger(__name__)

_AGAIN_AFTER = 20.0  # seconds after which a recount that a crash has cut short begins again


class RatingChores:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._now = runtime.services.now
        self._queries = RecountQueries(runtime.services.store.database)
        self._busy: set[tuple[int, str]] = set()

    async def serve_due(self, shards: Shards) -> None:
        due = await self._queries.take_due(shards, self._now(), self._now() + _AGAIN_AFTER)
        for pool, box in due - self._busy:
            self._busy.add((pool, box))
            self._runtime.tasks.spawn(f"server {pool}", self._recount(pool, box))

    async def _recount(self, pool: int, box: str) -> None:
        corrected = None
        try:
            while corrected is None:
                with suppress(Conflict):
                    corrected = await self._queries.run(pool, box, self._now())
        finally:
            self._busy.discard((pool, box))
        log.info("server %d: its %s ratings are counted again", pool, box)
        for game_id in corrected:
            # Its result shows the players' ratings.
            self._runtime.delivery.send(await self._runtime.services.posts.redraw(game_id))
