"""A ping waits while its player has the board in front of them."""

from bot.features.board.queries import KeyQueries, LookQueries
from bot.features.board.rules import LOOK_LASTS
from bot.game.model.game import Game
from bot.game.store.hooks import Hooks


class BoardHooks(Hooks):
    async def looks_until(self, game: Game, seat: int, now: float) -> float | None:
        return await LookQueries(self.database).until((game.id, seat), now, now + 2 * LOOK_LASTS)

    async def prune(self, now: float) -> None:
        await KeyQueries(self.database).prune(now)
        await LookQueries(self.database).prune(now)
