"""A table offers Next game to a player who has another."""

from bot.features.inbox.service import Inbox
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.posts import Post, PostKind


class InboxFeature(Feature):
    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if game.started and post.kind is PostKind.TABLE:
            added.leads_on = await self.services.of(Inbox).leads_on(game, post.seat)
