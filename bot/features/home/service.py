"""What Home knows of a person."""

from contextlib import suppress
from typing import NamedTuple

from bot.features.home.queries import HomeQueries
from bot.features.home.rules import Wish
from bot.features.ratings.rules.standings import PastGame
from bot.features.ratings.service import Standings
from bot.game.model.posts import StoredGame
from bot.game.services import Services
from bot.game.services.refusals import GameGone

_LOOKED_BACK = 10  # games, to find one that was no daily deal


class LastGame(NamedTuple):
    past: PastGame
    stored: StoredGame


class Home:
    def __init__(self, services: Services) -> None:
        self._queries = HomeQueries(services.store.database)
        self._standings = services.of(Standings)
        self._settings = services.servers.settings
        self._games = services.games

    async def is_new(self, user: int) -> bool:
        return not await self._queries.has_played(user)

    async def last_terms(self, user: int, server: int | None) -> Wish:
        """Each server has its own, since what can be chosen differs from place to place."""
        wish = Wish.usual(await self._settings(server))
        ids = [await self._queries.last_proposed(user, server, solo=s) for s in (False, True)]
        for game_id in sorted(filter(None, ids)):
            with suppress(GameGone):
                game = (await self._games.load(game_id)).game
                wish = wish if game.history.damaged else wish.after(game)
        return wish

    async def last_game(self, user: int, server: int | None) -> LastGame | None:
        if server is None:
            found = await self._standings.private_history(user, user, 0, _LOOKED_BACK)
        else:
            found = await self._standings.history(server, user, 0, 1)
        for past in found:
            with suppress(GameGone):
                if not (stored := await self._games.load(past.game_id)).game.is_daily:
                    return LastGame(past, stored)
        return None
