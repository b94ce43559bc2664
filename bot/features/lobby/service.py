"""Which message is a server's lobby, and which games it lists."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from bot.features.lobby.queries import LobbyQueries
from bot.features.lobby.rules import GATHER_FOR, PostedLobby
from bot.game.model.posts import StoredGame
from bot.game.services import Services
from bot.game.services.refusals import GameGone


class Newest(NamedTuple):
    games: list[StoredGame]
    left_out: int


class Lobbies:
    def __init__(self, services: Services) -> None:
        self._queries = LobbyQueries(services.store.database)
        self._games = services.games
        self._now = services.now

    async def of(self, server: int) -> PostedLobby | None:
        return next((each for each in await self._queries.of(server) if not each.replaced), None)

    async def posted(self, server: int, channel: int, message_id: int, shown: str | None) -> None:
        """It replaces any other. It is due at once, for what changed while it was on its way."""
        now = self._now()
        lobby = PostedLobby(server, message_id, channel, False, now, now, shown)
        await self._queries.keep(lobby, now)

    async def outdate(self, server: int) -> bool:
        """Return whether the server has a lobby."""
        if await self.of(server) is None:
            return False
        await self._queries.note_change(server, self._now() + GATHER_FOR)
        return True

    async def messages_deleted(self, server: int, messages: Collection[int]) -> None:
        if any(each.message_id in messages for each in await self._queries.of(server)):
            await self._queries.drop(server, messages)

    async def open_games(
        self, server: int, is_in_sight: Callable[[int], bool], most: int
    ) -> tuple[Newest, Newest]:
        """Return the challenges to anyone, and the live games, whose channels are in sight."""
        tables = [t for t in await self._queries.open_tables(server) if is_in_sight(t.channel)]
        challenges = [table.game_id for table in tables if not table.live]
        live = [table.game_id for table in tables if table.live]
        return await self._newest(challenges, most), await self._newest(live, most)

    async def _newest(self, ids: list[int], most: int) -> Newest:
        found = []
        for game_id in ids[:most]:
            with suppress(GameGone):
                found.append(await self._games.load(game_id))
        return Newest(found, len(ids[most:]))
