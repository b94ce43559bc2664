"""A result shows what it did to the ratings, or outside a server to the running score."""

from bot.features.ratings.chores import RatingChores
from bot.features.ratings.pages import running_score
from bot.features.ratings.service import Standings
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.posts import Post, PostKind
from bot.game.model.shards import Shards
from bot.game.words import names
from locales import tr


class RatingsFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._chores = RatingChores(app.runtime)

    async def serve_due(self, shards: Shards) -> None:
        await self._chores.serve_due(shards)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if game.outcome is None:
            return
        if post.kind is PostKind.RESULT and game.outcome.correction:
            return  # the ratings are being counted again
        standings = self.services.of(Standings)
        for seat, (before, after) in (await standings.rating_changes(game.id)).items():
            change = names.signed(after - before)
            added.facts[seat] = tr(
                "rating {before} → {after} ({change})", before=before, after=after, change=change
            )
        one, other = game.users
        if game.scope.server is None and one and other:
            for rival in await standings.running_scores(one, other):
                added.closing.append(running_score(game, rival))
