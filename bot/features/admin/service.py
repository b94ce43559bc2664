"""What a server's admins can do. The front checks their right, which only Discord knows."""

from dataclasses import replace

from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.playable_time import Now
from bot.game.model.posts import StoredGame
from bot.game.model.settings import AdminChange
from bot.game.services import Services
from bot.game.services.refusals import GameGone, GameIsOver


class Admin:
    def __init__(self, services: Services) -> None:
        self._servers = services.store.servers
        self._games = services.games
        self._writer = services.writer
        self._now = services.now

    async def latest_changes(self, server: int, count: int) -> list[AdminChange]:
        return await self._servers.latest_changes(server, count)

    async def to_end(self, intent: Intent) -> StoredGame:
        """Return the game that `end_game` would end, or refuse as that would."""
        return _can_be_ended(await self._games.find_stored(intent))

    async def end_game(self, intent: Intent) -> Change:
        """End a game or a challenge, with no winner."""

        def edit(stored: StoredGame, now: Now) -> StoredGame:
            return stored.with_game(_can_be_ended(stored).game.ended(Ending.ADMIN, now))

        intent = replace(intent, game=await self._games.meant_by(intent))
        entry = AdminChange(intent.user, self._now(), "end", intent.game)
        return await self._writer.change_with_posts(intent, edit, entry=entry)


def _can_be_ended(stored: StoredGame) -> StoredGame:
    if stored.game.scope.server is None:
        raise GameGone  # an admin's own game elsewhere is not the server's
    if stored.game.outcome:
        raise GameIsOver
    return stored
