"""Showing a table: edited in place if it can be, and otherwise sent anew."""

import logging
from collections.abc import Callable
from functools import partial

import discord
from cachetools import LRUCache

from bot.front.api import Api, Code, RequestFailed
from bot.front.drawing import TABLES
from bot.front.layouts import challenge, final, table
from bot.front.messages import Messages
from bot.front.page import Body, Page, gist
from bot.front.reaction_bar import ReactionBar
from bot.front.responder import Responder
from bot.model.events import Change
from bot.model.game import Game
from bot.model.posts import Place, Post, StoredGame
from bot.runtime.platform import Undelivered
from bot.services import Services

log = logging.getLogger(__name__)

BURIED_UNDER = 5  # messages of chat

_Layout = Callable[[], Page]


class Tables:
    def __init__(
        self,
        client: discord.Client,
        api: Api,
        messages: Messages,
        reaction_bar: ReactionBar,
        services: Services,
        deliver: Callable[[Change], None],
    ) -> None:
        self._client = client
        self._api = api
        self._messages = messages
        self._reaction_bar = reaction_bar
        self._services = services
        self._deliver = deliver
        self.chatter: LRUCache[int, int] = LRUCache(5000)  # channel: messages below its table

    def heard_chat(self, channel: int) -> None:
        if channel in self.chatter:
            self.chatter[channel] += 1

    async def show(self, stored: StoredGame, post: Post, via: Responder | None = None) -> Game:
        """A `runtime.platform.Show`. `via` is the interaction that the table answers, if any."""
        game, place = stored.game, post.place
        try:
            if post.wants_thread and game.live:
                return await self._move(game, post, await self._open_thread(stored, post, via))
            await self._show(stored, post, via)
        except RequestFailed as failure:
            if failure.code == Code.UNKNOWN_CHANNEL:
                log.info("game %d: its channel is gone", game.id)
                self._deliver(await self._services.posts.channel_gone(game.id))
            elif failure.code in (Code.LOCKED, Code.ARCHIVED) and place.parent:
                log.info("game %d: its thread is locked, so it moves to the channel", game.id)
                return await self._move(game, post, Place(place.server, place.parent))
            else:
                raise
        return game

    async def _show(self, stored: StoredGame, post: Post, via: Responder | None) -> None:
        game, shown_steps = stored.game, self._services.shown_steps
        lay_out = await self._layout(game)
        # Someone who taps the table is looking at it, so then it moves down only for a move.
        moved = shown_steps.step_of(game.id) not in (None, game.turn.step)
        out_of_view = via is not None and via.owns_original
        anew = game.live and (moved or out_of_view) and self._is_buried(stored, post)
        message_id = await self._put_up(game, post, lay_out, via, anew=anew)
        if game.live and via is not None:
            # The answer to a click has no reply to say when, and its echo may not have come yet.
            shown_steps.shown(game.id, game.turn.step, message_id, via.sent_at)
        if game.turn.preview:
            self._reaction_bar.add_once(game.id, post.place.channel, message_id)

    async def _put_up(
        self, game: Game, post: Post, lay_out: _Layout, via: Responder | None, *, anew: bool
    ) -> int:
        """Returns the id of the message that now shows the page."""
        old = post.message_id
        if old is not None and not anew and post.nonce is None:
            if await self._messages.edit(post, await _body(lay_out), via):
                return old
            old = None
        body = await _body(lay_out)
        if post.nonce is None:
            owed = await self._services.posts.owe_message(game.id, post)
            post = owed.after.post(post.number) or post
        if via is not None:
            via.start_deferral()
        try:
            sent = await self._messages.send(game, post, body.pinging(_called_by(game, post)))
        except Undelivered:
            # A table that can't move down is still better up to date than frozen.
            if old is None or not await self._messages.edit(post, body, via):
                raise
            await self._services.posts.keep_message(game.id, post)
            return old
        self.chatter[post.place.channel] = 0
        if gist(sent) != gist(body.fields):
            await self._messages.edit_as_bot(post.place.channel, int(sent["id"]), body)
        return int(sent["id"])

    async def _layout(self, game: Game) -> _Layout:
        services, now = self._services, self._services.now()
        if not game.started:
            return lambda: challenge.page(game)
        if game.outcome:
            ratings = await services.standings.rating_changes(game.id)
            return lambda: final.page(game, ratings)
        return partial(table.page, game, now, await services.members.text_mode(game))

    def _is_buried(self, stored: StoredGame, post: Post) -> bool:
        channel = post.place.channel
        if channel not in self.chatter:
            # Chat wasn't counted before a restart, so any at all may have buried the table.
            last = getattr(self._client.get_channel(channel), "last_message_id", None)
            chat = (last or 0) > max(each.message_id or 0 for each in stored.posts)
            self.chatter[channel] = BURIED_UNDER * chat
        return self.chatter[channel] >= BURIED_UNDER

    async def _open_thread(self, stored: StoredGame, post: Post, via: Responder | None) -> Place:
        """Turn the game's message into the start of a thread, which then shares its id."""
        game, place = stored.game, post.place
        starter = await self._put_up(
            game, post, lambda: challenge.thread_starter(game), via, anew=False
        )
        try:
            await self._api.start_thread(place.channel, starter, f"Patchwork game {game.id}")
        except RequestFailed as failure:
            if not failure.refused or failure.code == Code.UNKNOWN_CHANNEL:
                raise
            if failure.code != Code.THREAD_EXISTS:
                log.warning("game %d: stays in the channel, without a thread: %s", game.id, failure)
                return place
        return Place(place.server, starter, place.channel)

    async def _move(self, game: Game, post: Post, place: Place) -> Game:
        change = await self._services.posts.relocate(game.id, post.place, place)
        try:
            return await self.show(change.after, change.after.post(post.number) or post)
        finally:
            self._deliver(change)


async def _body(lay_out: _Layout) -> Body:
    return (await TABLES.draw(lay_out)).body()


def _called_by(game: Game, post: Post) -> list[int | None]:
    """Only a first message pings: the invited player, or both to bring them into a thread."""
    if post.message_id is not None or game.outcome:
        return []
    return (
        list(game.users) if game.live and post.place.parent else [game.users[1 - game.origin.seat]]
    )
