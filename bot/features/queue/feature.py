"""The queue's part in a game's messages, in Home, and in being forgotten."""

from contextlib import suppress

from bot.features.queue import pages
from bot.features.queue.chores import QueueChores
from bot.features.queue.rules import GameKind, QueueEntry
from bot.features.queue.service import Queue
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.front.pages.listings import HomeParts, Visitor
from bot.game.model.game import Game
from bot.game.model.posts import Post
from bot.game.model.seats import Forgotten
from bot.game.model.shards import Shards
from bot.game.runtime.platform import Undelivered
from locales import speaking, trc


class QueueFeature(Feature):
    async def serve_due(self, shards: Shards) -> None:
        await QueueChores(self.app.runtime, self._tell_lapsed).serve_due(shards)

    async def _tell_lapsed(self, entry: QueueEntry) -> None:
        with speaking(await self.app.languages.of_person(entry.user_id)), suppress(Undelivered):
            await self.app.api.edit(entry.channel_id, entry.message_id, pages.lapsed(entry).body())

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if game.from_queue:
            kind = GameKind(game.position.variant.name, game.terms.pace)
            added.onward = pages.join_button(trc("control", "Play again"), kind)
            if Forgotten() not in game.seats:
                added.controls.append(pages.avoid_button(game))

    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        queue = self.services.of(Queue)
        if queue.enabled:
            is_waiting = await queue.place_of(visitor.user) is not None
            home.ways_to_play.append(pages.queue_button(is_waiting=is_waiting))

    async def before_forgetting(self, user: int) -> None:
        if entry := await self.services.of(Queue).leave(user):
            direct = self.app.platform.direct_messages
            self.app.tasks.spawn("the queue", direct.remove(entry.channel_id, entry.message_id))
