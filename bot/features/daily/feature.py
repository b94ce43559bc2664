"""An attempt's table opens with the day's rules, and ends with its rank."""

from functools import partial

from bot.features.daily import pages
from bot.features.daily.chores import DailyChores
from bot.features.daily.posting import RankingMessages
from bot.features.daily.service import Daily
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.game.model.days import day_of
from bot.game.model.game import Game
from bot.game.model.posts import Post
from bot.game.model.shards import Shards


class DailyFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chores = DailyChores(app.runtime, RankingMessages(app))

    async def serve_due(self, shards: Shards) -> None:
        await self.chores.serve_due(shards)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if not game.is_daily:
            return
        daily = self.services.of(Daily)
        if game.outcome:
            standing = await daily.standing(game, post.place.server)
            added.result = partial(pages.result_page, game, standing, self.services.now())
        elif not game.history.effects and (dealt := await daily.deal(day_of(game.origin.at))):
            added.notice = pages.introduction(dealt)
