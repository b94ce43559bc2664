"""Showing a table where the bot can't post: as the answer to a command or a click.

An interaction's token can edit or delete its answer for 15 minutes. After that, or after a
restart, a table changes only when someone acts on it. Tokens are never stored.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.front.interactions.responder import ORIGINAL, Responder
from bot.front.pages.page import EPHEMERAL, Body
from bot.front.posting.messages import cannot_be_edited
from bot.front.posting.own_messages import shown_since
from bot.front.transport.failures import RequestFailed
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.pace import MINUTE
from bot.game.model.posts import Post
from bot.game.runtime.platform import OutOfReach, Undelivered
from bot.game.services import Services

TOKEN_LIFE = 14 * MINUTE


class _Hold(NamedTuple):
    via: Responder
    message: str  # as its token names it


class GuestTables:
    def __init__(self, services: Services, deliver: Callable[[Change], None]) -> None:
        self._services = services
        self._deliver = deliver
        self._holds: TTLCache[int | None, _Hold] = TTLCache(3000, TOKEN_LIFE)  # by message
        self._latest = 0.0  # Discord's clock, as of the last interaction

    def reaches(self, post: Post, via: Responder | None) -> bool:
        return (via is not None and via.channel == post.place.channel) or bool(self._hold_on(post))

    def keep_token(self, post: Post, via: Responder | None) -> None:
        """Of a click on a table, for what follows it, such as the computer's move."""
        if via is not None and via.clicked is not None and via.clicked == post.message_id:
            self._latest = max(self._latest, via.sent_at)
            self._holds[via.clicked] = _Hold(via, ORIGINAL)

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        """An interaction holds the name of whoever made it."""
        for message_id, hold in [*self._holds.items()]:
            if is_forgotten(hold.via.user):
                self._holds.pop(message_id, None)

    def _hold_on(self, post: Post) -> _Hold | None:
        hold = self._holds.get(post.message_id)
        return hold if hold and self._latest - hold.via.sent_at < TOKEN_LIFE else None

    async def put_up(
        self, game: Game, post: Post, body: Body, call: Body | None, via: Responder | None
    ) -> int:
        """Returns the id of the message that now shows the page. Raises `OutOfReach`.

        `call` takes the page's place if the message is a new one.
        """
        table = (game.id, post.place.channel)
        # Here no gateway event tells of the bot's own messages.
        async with self._services.shown_steps.awaited(table):
            began = time.perf_counter()
            since = self._latest
            if via is None or via.channel != post.place.channel:
                message_id = await self._edit_later(post, body)
            else:
                self._latest = max(self._latest, via.sent_at)
                message_id, since = await self._answer(game, post, body, call, via)
            self._services.shown_steps.shown(table, game.turn.step, message_id, since, began)
        if message_id and (message_id != post.message_id or post.nonce is not None):
            self._deliver(await self._services.posts.sent(game.id, post, message_id))
        return message_id

    async def _answer(
        self, game: Game, post: Post, body: Body, call: Body | None, via: Responder
    ) -> tuple[int, float]:
        """An old copy that is clicked becomes the table, if the newest can't be edited too."""
        rewritten = via.clicked if await self._rewrite_clicked(game, body, via) else None
        if via.clicked_table_of == game.id and via.clicked != post.message_id:
            with suppress(OutOfReach):
                return await self._edit_later(post, body), via.sent_at
        if rewritten:
            return rewritten, via.sent_at
        message, name = await via.publish(call or body)
        # A server can force answers to be private, and then the opponent's table must stay.
        if message.get("flags", 0) & EPHEMERAL:
            return post.message_id or 0, shown_since(message)
        self._holds[int(message["id"])] = _Hold(via, name)
        return int(message["id"]), shown_since(message)

    async def _rewrite_clicked(self, game: Game, body: Body, via: Responder) -> bool:
        if via.clicked is None or via.clicked_table_of != game.id:
            return False
        rewritten = True
        try:
            await via.rewrite(body.over_plain())
        except RequestFailed as failure:
            if not cannot_be_edited(failure):
                raise
            rewritten = False
        # If a new message has to take its place, this token can delete it.
        self._holds[via.clicked] = _Hold(via, ORIGINAL)
        return rewritten

    async def _edit_later(self, post: Post, body: Body) -> int:
        if post.message_id is None or (hold := self._hold_on(post)) is None:
            raise OutOfReach
        try:
            await hold.via.rewrite(body.over_plain(), hold.message)
        except RequestFailed as failure:
            if not failure.refused:
                raise
            self._holds.pop(post.message_id, None)
            raise OutOfReach from None
        return post.message_id

    async def remove(self, game: Game, post: Post) -> None:
        """Delete a replaced table if its token still can. Otherwise it stays, and works."""
        if hold := self._hold_on(post):
            self._holds.pop(post.message_id, None)
            with suppress(Undelivered):
                await hold.via.unpublish(hold.message)
        self._deliver(await self._services.posts.deleted(game.id, post))
