"""Dealing the next game of those who have agreed to it."""

from bot.features.challenges.service import RolesOf
from bot.features.rivalry.service import Rivalries
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime

_AGAIN_AFTER = 10.0  # seconds after which one that a crash has cut short is taken up again


class RivalryChores:
    def __init__(self, runtime: Runtime, roles_of: RolesOf) -> None:
        self._roles_of = roles_of
        self._runtime = runtime
        self._rivalries = runtime.services.of(Rivalries)

    async def serve_due(self, shards: Shards) -> None:
        now = self._runtime.services.now()
        room = max(0, self._runtime.platform.room())
        for game in await self._rivalries.queries.take_due(shards, now, now + _AGAIN_AFTER, room):
            self._runtime.tasks.spawn(f"game {game}", self._deal_after(game))

    async def _deal_after(self, game_id: int) -> None:
        if change := await self._rivalries.deal_after(game_id, self._roles_of):
            self._runtime.delivery.send(change)
