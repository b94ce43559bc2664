"""A person's open games in all places, in the order in which they need attention."""

import math

from bot.game.model.game import Game
from bot.game.model.posts import StoredGame
from bot.game.services import Services


class Inbox:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._games = services.games
        self._time = services.time

    async def of(self, user: int) -> list[StoredGame]:
        """Those that wait for them come first; in each half, games by deadline, then challenges."""

        def urgency(stored: StoredGame) -> tuple[bool, bool, float, float]:
            game = stored.game
            deadline = game.clock.deadline or math.inf
            return not game.waits_for(user), not game.live, deadline, game.clock.began

        found = await self._games.open_for(user)
        dated = (each.with_game(each.game.caught_up(self._time.of(each.game))) for each in found)
        return sorted(dated, key=urgency)

    async def waiting_for(self, user: int, besides: int) -> list[StoredGame]:
        found = await self.of(user)
        return [each for each in found if each.game.waits_for(user) and each.game.id != besides]

    async def leads_on(self, game: Game, seat: int | None) -> bool:
        """Whether a table should offer Next game to a player who has nothing to do at it.

        `seat` is the one whose own table it is, if it is not shared.
        """
        if game.live and (game.level or (game.turn.preview and seat is None)):
            return False
        for idle in (1 - game.position.mover,) if game.live else (0, 1):
            user = game.users[idle]
            if user and seat in (None, idle) and await self._store.games.has_another(user, game.id):
                return True
        return False
