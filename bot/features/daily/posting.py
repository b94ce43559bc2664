"""A server's ranking of a day, as a message."""

from bot.features.daily import pages
from bot.features.daily.rules import PostedRanking, Ranking
from bot.front.app import App
from bot.front.pages.drawing import VIEWS
from bot.front.pages.page import Body
from bot.front.posting.scroll_positions import BURIED_UNDER
from bot.front.transport.failures import unless_refused
from bot.game.model.posts import new_nonce
from locales import speaking


class RankingMessages:
    """A `chores.RankingPosting`."""

    def __init__(self, app: App) -> None:
        self._app = app

    async def post(self, ranking: Ranking) -> int:
        body = (await self._body(ranking)).once(new_nonce("ranking", ranking.server, ranking.day))
        sent = await self._app.api.send(ranking.channel, body)
        self._app.platform.scroll_positions.heard_chat(ranking.channel, BURIED_UNDER)
        return int(sent["id"])

    async def edit(self, posted: PostedRanking, ranking: Ranking | None) -> None:
        api = self._app.api
        with unless_refused():
            if ranking is None:
                await api.delete(posted.channel, posted.message_id)
            else:
                await api.edit(posted.channel, posted.message_id, await self._body(ranking))

    async def _body(self, ranking: Ranking) -> Body:
        with speaking(await self._app.languages.of_server(ranking.server)):
            page = await VIEWS.draw(lambda: pages.ranking(ranking))
        return await self._app.display_names.fill(page.body(), ranking.server)
