"""Keeping the database in order: pruning what has served, and reporting rows that are bad."""

import math
from collections.abc import Callable

from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.model.shards import Shards
from bot.game.services.games import Games
from bot.game.store import Store
from bot.game.store.upkeep import UpkeepQueries

CHALLENGES_KEPT = 7 * DAY  # after they were withdrawn, were declined or lapsed
_ACTIONS_KEPT = 15 * MINUTE  # as long as an interaction lives
_BATCH = 100  # challenges, so that moves wait only briefly for the database


class Upkeep:
    """None of it is urgent, so it rides on the ticks that come anyway, at least one a day."""

    def __init__(self, store: Store, games: Games, now: Callable[[], float]) -> None:
        self._actions = store.actions
        self._queries = UpkeepQueries(store.database, store.deadlines)
        self._games = games
        self._now = now
        self._done_at: dict[str, float] = {}
        self.behind = False  # more challenges are waiting to be pruned

    def _is_time(self, job: str, every: float) -> bool:
        if abs(self._now() - self._done_at.get(job, -math.inf)) < every:
            return False
        self._done_at[job] = self._now()
        return True

    async def serve_due(self, shards: Shards) -> None:
        """Of several processes, the one with the first shard does it for all."""
        behind = self.behind
        self.behind = False
        if not shards.has(0):
            return
        if self._is_time("patrol", MINUTE):
            await self._queries.patrol(few_rows=True)
        if self._is_time("long patrol", HOUR):
            await self._queries.patrol(few_rows=False)
            await self._queries.free_channels()
        if self._is_time("actions", _ACTIONS_KEPT / 3):
            await self._actions.prune(self._now() - _ACTIONS_KEPT)
        if behind or self._is_time("challenges", HOUR):
            pruned = await self._queries.prune_challenges(self._now() - CHALLENGES_KEPT, _BATCH)
            self._games.drop(pruned)
            self.behind = len(pruned) == _BATCH
