"""Editing each lobby that is behind, at a pace that Discord allows, and deleting replaced ones."""

import logging
from typing import Protocol

from bot.features.lobby.queries import LobbyQueries
from bot.features.lobby.rules import PostedLobby
from bot.game.model.days import closes_at, day_of
from bot.game.model.pace import MINUTE
from bot.game.model.posts import OLD_EDITS_EVERY
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime
from bot.game.runtime.platform import Postponed, Undelivered

log = logging.getLogger(__name__)

_LOBBIES_A_TICK = 5
_SERVERS_A_TICK = 50
RETRY_AFTER = 2 * OLD_EDITS_EVERY  # longer than a rest, so that a change brings the date forward
RETRY_REFUSED_AFTER = 5 * MINUTE


class LobbyPosting(Protocol):
    async def redraw(self, lobby: PostedLobby) -> str | None:
        """Return the digest of what it now shows, or None if it is gone. Raises `Undelivered`."""

    async def delete(self, lobby: PostedLobby) -> None:
        """Raises `Undelivered`, unless it is gone."""


class LobbyChores:
    def __init__(self, runtime: Runtime, posting: LobbyPosting) -> None:
        self._posting = posting
        self._queries = LobbyQueries(runtime.services.store.database)
        self._now = runtime.services.now
        self._platform = runtime.platform
        self._tasks = runtime.tasks

    async def serve_due(self, shards: Shards) -> None:
        now = self._now()
        await self._queries.pass_changes_on(shards, now, _SERVERS_A_TICK)
        most = min(_LOBBIES_A_TICK, self._platform.room())
        for lobby in await self._queries.due(shards, now, most):
            if await self._queries.claim(lobby, now + OLD_EDITS_EVERY, now + RETRY_AFTER):
                self._tasks.spawn(f"server {lobby.server}", self._serve(lobby, now))

    async def _serve(self, lobby: PostedLobby, claimed_at: float) -> None:
        """After any other failure, or a crash, its claim runs out and it is due again."""
        try:
            await self._bring_up_to_date(lobby, claimed_at)
        except Postponed as limit:
            await self._queries.rest(lobby, max(limit.until, claimed_at + RETRY_AFTER))
        except Undelivered as failure:
            if not failure.refused:
                raise
            log.info("server %d: its lobby is behind: %s", lobby.server, failure)
            await self._queries.rest(lobby, claimed_at + RETRY_REFUSED_AFTER)

    async def _bring_up_to_date(self, lobby: PostedLobby, claimed_at: float) -> None:
        if lobby.replaced:
            await self._posting.delete(lobby)
        elif (shown := await self._posting.redraw(lobby)) is not None:
            rests_until = claimed_at if shown == lobby.shown else claimed_at + OLD_EDITS_EVERY
            due_at = max(rests_until, closes_at(day_of(claimed_at)))
            current = lobby._replace(due_at=due_at, rests_until=rests_until, shown=shown)
            await self._queries.settle(current, claimed_at + RETRY_AFTER)
            return
        await self._queries.drop(lobby.server, [lobby.message_id])
