"""A rivalry's part in results and profiles."""

from bot.features.rivalry import pages
from bot.features.rivalry.chores import RivalryChores
from bot.features.rivalry.controls import ShowRival, ShowRivalry
from bot.features.rivalry.rules import pair_of
from bot.features.rivalry.service import Rivalries
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.front.pages.listings import Listing
from bot.game.model.game import Game
from bot.game.model.posts import Post, PostKind
from bot.game.model.shards import Shards
from bot.game.runtime.platform import Undelivered


class RivalryFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._chores = RivalryChores(app.runtime, self._roles_of)
        self._rivalries = app.services.of(Rivalries)

    async def _roles_of(self, server: int, user: int) -> list[int]:
        """If Discord doesn't say, no game is dealt, and Rematch starts it."""
        try:
            return [*map(int, (await self.app.api.member(server, user))["roles"])]
        except Undelivered:
            return []

    async def serve_due(self, shards: Shards) -> None:
        await self._chores.serve_due(shards)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if game.outcome and post.kind is PostKind.TABLE and (pair := pair_of(game)):
            consents = await self._rivalries.queries.consents(pair)
            added.closing.append(pages.under_result(game, consents))
            added.controls += [pages.way_in(ShowRivalry(game.id))] * (game.winner is not None)

    async def add_to_profile(self, user: int, asker: int) -> Listing | None:
        latest = await self._rivalries.latest_game(asker, user) if user != asker else None
        return Listing("", pages.way_in(ShowRival(user))) if latest else None
