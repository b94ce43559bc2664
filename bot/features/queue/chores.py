"""Pairing those who have stopped being choosy, and telling those who waited in vain."""

from collections.abc import Callable, Coroutine
from typing import Any

from bot.features.queue.rules import QueueEntry
from bot.features.queue.service import Queue
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime

_A_TICK = 5


class QueueChores:
    def __init__(
        self, runtime: Runtime, tell_lapsed: Callable[[QueueEntry], Coroutine[Any, Any, None]]
    ) -> None:
        self._runtime = runtime
        self._tell_lapsed = tell_lapsed

    async def serve_due(self, shards: Shards) -> None:
        if not shards.has(0):  # which has the direct messages
            return
        changes, lapsed = await self._runtime.services.of(Queue).serve_due(_A_TICK)
        for change in changes:
            self._runtime.delivery.send(change)
        for entry in lapsed:
            self._runtime.tasks.spawn("the queue", self._tell_lapsed(entry))
