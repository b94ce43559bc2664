"""The daily deal's part in an attempt's table, and each server's ranking as a message."""

from functools import partial

from bot.features.daily import pages
from bot.features.daily.chores import DailyChores
from bot.features.daily.rules import PostedRanking, Ranking
from bot.features.daily.service import Daily
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.front.pages.drawing import VIEWS
from bot.front.pages.listings import HomeParts, Listing, Visitor
from bot.front.pages.page import Body
from bot.front.posting.scroll_positions import BURIED_UNDER
from bot.front.transport.failures import unless_refused
from bot.game.model.days import day_of
from bot.game.model.game import Game
from bot.game.model.posts import Post, new_nonce
from bot.game.model.shards import Shards
from locales import speaking


class DailyFeature(Feature):
    """It is its chores' `RankingPosting` too."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chores = DailyChores(app.runtime, posting=self)

    async def serve_due(self, shards: Shards) -> None:
        await self.chores.serve_due(shards)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if not game.is_daily:
            return
        daily = self.services.of(Daily)
        if game.outcome:
            standing = await daily.standing(game, post.place.server)
            added.closing += pages.standing_told(standing)
            added.result = partial(pages.result_page, game, standing, self.services.now())
        elif not game.history.effects and (dealt := await daily.deal(day_of(game.origin.at))):
            added.notice = pages.introduction(dealt)

    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        home.today.append(pages.on_home(await self.services.of(Daily).progress(visitor.user)))

    async def in_lobby(self, server: int) -> list[Listing]:
        return [pages.in_lobby(day_of(self.services.now()))]

    async def post(self, ranking: Ranking) -> int:
        body = (await self._body(ranking)).once(new_nonce("ranking", ranking.server, ranking.day))
        sent = await self.app.api.send(ranking.channel, body)
        self.app.platform.scroll_positions.heard_chat(ranking.channel, BURIED_UNDER)
        return int(sent["id"])

    async def edit(self, posted: PostedRanking, ranking: Ranking | None) -> None:
        with unless_refused():
            if ranking is None:
                await self.app.api.delete(posted.channel, posted.message_id)
            else:
                body = await self._body(ranking)
                await self.app.api.edit(posted.channel, posted.message_id, body)

    async def _body(self, ranking: Ranking) -> Body:
        with speaking(await self.app.languages.of_server(ranking.server)):
            page = await VIEWS.draw(lambda: pages.ranking(ranking))
        return await self.app.display_names.fill(page.body(), ranking.server)
