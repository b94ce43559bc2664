"""Sending, editing and deleting the message of one post, so that each happens once."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache

from bot.front.interactions.responder import Responder
from bot.front.pages.page import Body
from bot.front.posting.direct_messages import DirectMessages
from bot.front.posting.own_messages import OwnMessages
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, Json, RequestFailed
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.posts import Post
from bot.game.runtime.tasks import Tasks
from bot.game.services.posts import Posts

_CANNOT_BE_EDITED = (Code.UNKNOWN_MESSAGE, Code.OLD_MESSAGE, Code.ARCHIVED)


def cannot_be_edited(failure: RequestFailed) -> bool:
    """Whether a new message may still be taken.

    Status 400 can be about the change alone, as from a plain message to a page.
    """
    return failure.status == 400 or failure.code in _CANNOT_BE_EDITED


@dataclass
class Messages:
    _api: Api
    _own_messages: OwnMessages
    _direct_messages: DirectMessages
    _posts: Posts
    _tasks: Tasks
    _deliver: Callable[[Change], None]

    def __post_init__(self) -> None:
        self.deleted: LRUCache[int, bool] = LRUCache(1000)  # by the bot itself, lately

    async def send(self, game: Game, post: Post, body: Body) -> Json:
        """Send the message that a post is owed, and record it.

        If an earlier attempt got through, this returns that message, as it was sent then.
        """
        nonce = post.nonce
        assert nonce is not None
        landed: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._own_messages.expect(nonce, landed.set_result)
        recipient = None if post.seat is None else game.users[post.seat]
        try:
            async with self._direct_messages.watched(recipient):
                message = await self._api.send(post.place.channel, body.once(nonce), landed)
        except RequestFailed as failure:
            late = None if failure.refused else lambda message: self._came_late(game, post, message)
            self._own_messages.expect(nonce, late)
            raise
        self._own_messages.expect(nonce, None)
        self._own_messages.hear(message)
        self._deliver(await self._posts.sent(game.id, post, int(message["id"])))
        return message

    def _came_late(self, game: Game, post: Post, message: Json) -> None:
        async def record() -> None:
            self._deliver(await self._posts.sent_late(game.id, post, int(message["id"])))

        self._tasks.spawn(f"game {game.id}", record())

    async def edit(self, post: Post, body: Body, via: Responder | None) -> bool:
        """Edit in place, by the quickest way that works. False if it must be sent anew."""
        if (message_id := post.message_id) is None:
            return False
        try:
            if via is not None and via.clicked == message_id:
                if await self._answer_click(via, message_id, body.over_plain()):
                    return True
            elif via is not None:
                via.start_deferral()
            await self.edit_as_bot(post.place.channel, message_id, body)
        except RequestFailed as failure:
            # A stuck edit may land at any time, so its message must not show anything newer.
            if failure.stuck or failure.status == 429 or cannot_be_edited(failure):
                return False
            raise
        return True

    async def edit_as_bot(self, channel: int, message_id: int, body: Body) -> None:
        with self._own_messages.of_edit(message_id, body) as landed:
            self._own_messages.hear(
                await self._api.edit(channel, message_id, body.over_plain(), landed)
            )

    async def _answer_click(self, via: Responder, message_id: int, body: Body) -> bool:
        """An interaction's requests don't count against Discord's limit for the bot."""
        with self._own_messages.of_edit(message_id, body) as landed:
            if await via.update(body, landed):
                return True
        if not await via.acknowledge():
            return False
        try:
            with self._own_messages.of_edit(message_id, body) as landed:
                edited = await via.update_by_token(body, landed)
        except RequestFailed as failure:
            if failure.stuck:
                raise
            return False
        # If another process answered with a message of its own, the token has edited that one.
        return int(edited["id"]) == message_id

    async def delete(self, game: Game, post: Post) -> None:
        if post.message_id is None:
            return
        self.deleted[post.message_id] = True
        try:
            await self._api.delete(post.place.channel, post.message_id)
        except RequestFailed as failure:
            if failure.code not in (Code.UNKNOWN_MESSAGE, Code.ARCHIVED):
                raise
        self._deliver(await self._posts.deleted(game.id, post))
