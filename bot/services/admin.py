"""What a server's admins can do. The front checks their right, which only Discord knows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.model.events import Change
from bot.model.intent import Intent
from bot.model.outcome import Ending
from bot.model.playable_time import Now
from bot.model.posts import StoredGame
from bot.model.refusals import Refusal, Why
from bot.model.settings import AdminChange, ServerSettings
from bot.services.games import Games
from bot.services.servers import Servers
from bot.services.writer import Writer
from bot.store import Store


class Admin:
    def __init__(
        self, store: Store, games: Games, writer: Writer, servers: Servers, now: Callable[[], float]
    ) -> None:
        self._servers = store.servers
        self._reread_language = servers.reread_language
        self._games = games
        self._writer = writer
        self._now = now

    async def change_settings(
        self, intent: Intent, edit: Callable[[ServerSettings], ServerSettings]
    ) -> dict[str, Any]:
        """Returns the settings that changed, by name."""
        server = _server(intent)
        changed = await self._servers.change(server, intent.user, self._now(), edit, intent.action)
        if "language" in changed:
            await self._reread_language(server)
        return changed

    async def latest_changes(self, server: int, count: int) -> list[AdminChange]:
        return await self._servers.latest_changes(server, count)

    async def reset_ratings(self, intent: Intent) -> None:
        await self._servers.reset_ratings(_server(intent), intent.user, self._now(), intent.action)

    async def end_game(self, intent: Intent) -> Change:
        """End a game or a challenge, with no winner."""

        def edit(stored: StoredGame, now: Now) -> StoredGame:
            game = stored.game
            if game.scope.server is None:
                raise Refusal(Why.GONE)  # an admin's own game elsewhere is not the server's
            if game.outcome:
                raise Refusal(Why.OVER)
            return stored.with_game(game.ended(Ending.ADMIN, now))

        game_id = await self._games.meant_by(intent)
        entry = AdminChange(intent.user, self._now(), "end", game_id)
        return await self._writer.change_with_posts(
            replace(intent, game=game_id), edit, entry=entry
        )


def _server(intent: Intent) -> int:
    assert intent.server is not None
    return intent.server
