"""The servers that the bot is in, and deleting the data of those that it has left."""

import logging
from collections.abc import Callable, Collection
from typing import Any

from cachetools import TTLCache

from bot.game.model.intent import Intent
from bot.game.model.pace import DAY, MINUTE
from bot.game.model.settings import OUTSIDE_SERVERS, ServerSettings
from bot.game.model.shards import Shards
from bot.game.services.games import Games
from bot.game.store import Store

log = logging.getLogger(__name__)

KEEP_REMOVED = 30 * DAY  # how long a server's data outlives the bot's removal


class Servers:
    def __init__(self, store: Store, games: Games, now: Callable[[], float]) -> None:
        self._store = store
        self._games = games
        self._now = now
        # Every table reads these. They expire, since another process may change them.
        self._languages: TTLCache[int, tuple[str | None, str | None]] = TTLCache(20_000, 5 * MINUTE)

    async def settings(self, server: int | None) -> ServerSettings:
        return OUTSIDE_SERVERS if server is None else await self._store.servers.settings(server)

    async def change_settings(
        self, intent: Intent, edit: Callable[[ServerSettings], ServerSettings]
    ) -> dict[str, Any]:
        """Return the settings that changed, by name. The caller has checked the admin's right."""
        assert intent.server is not None
        changed = await self._store.servers.change(
            intent.server, intent.user, self._now(), edit, intent.action
        )
        if "language" in changed:
            await self.reread_language(intent.server)
        return changed

    async def language(self, server: int) -> tuple[str | None, str | None]:
        """The one that an admin chose, and the server's locale in Discord."""
        known = self._languages.get(server)
        return known or self._languages.setdefault(
            server, await self._store.servers.language(server)
        )

    async def reread_language(self, server: int) -> None:
        self._languages[server] = await self._store.servers.language(server)

    async def note_locale(self, server: int, locale: str | None) -> None:
        if (await self.language(server))[1] != locale:
            await self._store.servers.save_locale(server, locale)
            await self.reread_language(server)

    async def joined(self, server: int) -> None:
        await self._store.servers.mark_removed([server], None)

    async def left(self, server: int) -> None:
        await self._store.servers.mark_removed([server], self._now())

    async def reconcile(self, shards: Shards, present: Collection[int]) -> None:
        """Catch up on the servers that the bot left or rejoined while it wasn't listening."""
        known = await self._store.servers.known()
        wrong = [s for s, left in known.items() if shards.has(s) and left == (s in present)]
        await self._store.servers.mark_removed([s for s in wrong if s in present], None)
        await self._store.servers.mark_removed([s for s in wrong if s not in present], self._now())

    async def purge(self, shards: Shards, is_absent: Callable[[int], bool]) -> None:
        """Do one step of the deleting that is due.

        The mark of a removal may be out of date, after a break or a restore. So nothing goes
        unless `is_absent` says that Discord, just now, doesn't list the server either.
        """
        due = await self._store.servers.removed_before(self._now() - KEEP_REMOVED, shards)
        if (server := next(filter(is_absent, due), None)) is None:
            return
        if await self._store.servers.purge(server):
            log.info("server %d: its data is deleted, 30 days after the bot's removal", server)
        self._games.outdate()
