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
from bot.front.transport.failures import Json, RequestFailed, unless_refused
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.pace import MINUTE
from bot.game.model.posts import Post
from bot.game.runtime.platform import OutOfReach, Undelivered
from bot.game.services import Services

TOKEN_LIFE = 14 * MINUTE

_Shown = tuple[int, float]  # a message's id, and the date since which it shows the table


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
        self,
        game: Game,
        post: Post,
        body: Body,
        call: Body | None,
        via: Responder | None,
        *,
        anew: bool,
    ) -> int:
        """Returns the id of the message that now shows the page. Raises `OutOfReach`.

        A new message is sent as `call`, if there is one. With `anew`, an edit is the last resort.
        """
        table = (game.id, post.place.channel)
        # Here no gateway event tells of the bot's own messages.
        async with self._services.shown_steps.awaited(table):
            began = time.perf_counter()
            if via is None or via.channel != post.place.channel:
                message_id, since = await self._show_later(game, post, body, call, anew=anew)
            else:
                self._latest = max(self._latest, via.sent_at)
                message_id, since = await self._answer(game, post, body, call, via, anew=anew)
            self._services.shown_steps.shown(table, game.turn.step, message_id, since, began)
        if message_id and (message_id != post.message_id or post.nonce is not None):
            self._deliver(await self._services.posts.sent(game.id, post, message_id))
        return message_id

    async def _show_later(
        self, game: Game, post: Post, body: Body, call: Body | None, *, anew: bool
    ) -> _Shown:
        since = self._latest
        hold = self._hold_on(post)
        if anew and hold and (moved := await self._move_down(game, body, call, hold.via)):
            return moved
        return await self._edit_later(post, body), since

    async def _answer(
        self, game: Game, post: Post, body: Body, call: Body | None, via: Responder, *, anew: bool
    ) -> _Shown:
        """An old copy that is clicked becomes the table, if the newest can't be edited too."""
        if anew and via.clicked_table_of == game.id:
            if moved := await self._replace_clicked(game, post, body, call, via):
                return moved
            call = None
        rewritten = via.clicked if await self._rewrite_clicked(game, body, via) else None
        if via.clicked_table_of == game.id and via.clicked != post.message_id:
            with suppress(OutOfReach):
                return await self._edit_later(post, body), via.sent_at
        if rewritten:
            return rewritten, via.sent_at
        message, _ = await self._publish(game, body, call, via)
        # A server can force answers to be private, and then the opponent's table must stay.
        message_id = (post.message_id or 0) if _is_private(message) else int(message["id"])
        return message_id, shown_since(message)

    async def _replace_clicked(
        self, game: Game, post: Post, body: Body, call: Body | None, via: Responder
    ) -> _Shown | None:
        # After a bare acknowledgement, the token can still edit or delete what was clicked.
        await via.acknowledge()
        self._holds[via.clicked] = _Hold(via, ORIGINAL)
        moved = await self._move_down(game, body, call, via)
        if moved and via.clicked != post.message_id:
            with suppress(Undelivered):
                await via.unpublish(ORIGINAL)  # an old copy, which no post would have deleted
        return moved

    async def _move_down(
        self, game: Game, body: Body, call: Body | None, via: Responder
    ) -> _Shown | None:
        """None if Discord takes no new message that both players would see."""
        with unless_refused():
            message, name = await self._publish(game, body, call, via)
            if not _is_private(message):
                return int(message["id"]), shown_since(message)
            await via.unpublish(name)
        return None

    async def _publish(
        self, game: Game, body: Body, call: Body | None, via: Responder
    ) -> tuple[Json, str]:
        """In a direct chat any new message notifies, so a table that is no call is silent."""
        message, name = await via.publish(call or (body.silent() if game.started else body))
        # A challenge's call says all that its page does. Any other gives way to the table.
        if call and game.started:
            try:
                await via.rewrite(body.over_plain(), name)
            except RequestFailed as failure:
                if failure.status != 400:
                    raise
                message, name = await via.publish(body.silent())
        if not _is_private(message):
            self._holds[int(message["id"])] = _Hold(via, name)
        return message, name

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


def _is_private(message: Json) -> bool:
    return bool(message.get("flags", 0) & EPHEMERAL)
