"""Showing a table: edited in place if it can be, and otherwise sent anew."""

import logging
from collections.abc import Callable
from functools import partial

from bot.front.api import Api, Code, RequestFailed
from bot.front.clutter import Clutter
from bot.front.display_names import DisplayNames
from bot.front.drawing import TABLES
from bot.front.layouts import challenge, final, table
from bot.front.messages import Messages
from bot.front.page import Body, Page, gist, plain
from bot.front.reaction_bar import ReactionBar
from bot.front.responder import Responder
from bot.model.events import Change
from bot.model.game import Game
from bot.model.posts import Place, Post, StoredGame
from bot.runtime.platform import Undelivered
from bot.services import Services
from bot.words import pings
from locales import tr

log = logging.getLogger(__name__)

_Layout = Callable[[], Page]


class Tables:
    def __init__(
        self,
        api: Api,
        messages: Messages,
        reaction_bar: ReactionBar,
        display_names: DisplayNames,
        clutter: Clutter,
        services: Services,
        deliver: Callable[[Change], None],
    ) -> None:
        self._api = api
        self._messages = messages
        self._reaction_bar = reaction_bar
        self._display_names = display_names
        self._clutter = clutter
        self._services = services
        self._deliver = deliver

    def out_of_sight(self, stored: StoredGame, via: Responder) -> bool:
        """Whether someone who typed a command, or used a panel, can't see their live table."""
        if not (stored.game.live and via.owns_original):
            return False
        return self._clutter.buries(stored, stored.tables[0], via.user)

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
        game, place, shown_steps = stored.game, post.place, self._services.shown_steps
        if not game.live:
            lay_out = await self._still_layout(game)
            self._reaction_bar.drop(await self._put_up(game, post, lay_out, via, anew=False))
            return
        wishes = await self._services.members.at_table(game)
        lay_out = partial(table.page, game, self._services.now(), wishes.text_mode)
        # Someone who taps the table is looking at it, so then it moves down only for a move.
        moved = shown_steps.step_of(game.id) not in (None, game.turn.step)
        anew = moved and self._clutter.buries(stored, post)
        anew |= via is not None and self.out_of_sight(stored, via)
        message_id = await self._put_up(game, post, lay_out, via, anew=anew)
        if via is not None:
            # The answer to a click has no reply to say when, and its echo may not have come yet.
            shown_steps.shown(game.id, game.turn.step, message_id, via.sent_at)
            self._display_names.prepare(place.server, game.users)
        in_use = via is not None or game.turn.preview is not None or message_id != post.message_id
        self._reaction_bar.lay(
            game.id, place.channel, message_id, all_eight=wishes.all_reactions, in_use=in_use
        )

    async def _put_up(
        self, game: Game, post: Post, lay_out: _Layout, via: Responder | None, *, anew: bool
    ) -> int:
        """Returns the id of the message that now shows the page."""
        old, body = post.message_id, await self._named(game, post, await _body(lay_out))
        if old is not None and not anew and post.nonce is None:
            if await self._messages.edit(post, body, via):
                return old
            old = None
        call = _call(game, post)
        first = await self._named(game, post, call) if call else body
        if post.nonce is None:
            owed = await self._services.posts.owe_message(game.id, post)
            post = owed.after.post(post.number) or post
        if via is not None:
            via.start_deferral()
        try:
            sent = await self._messages.send(game, post, first)
        except Undelivered:
            # A table that can't move down is still better up to date than frozen.
            if old is None or not await self._messages.edit(post, body, via):
                raise
            await self._services.posts.keep_message(game.id, post)
            return old
        message_id = int(sent["id"])
        self._clutter.table_sent(post.place.channel, message_id)
        # A challenge's call says all that its page does. Any other call gives way to the table.
        if gist(sent) != gist((body if game.started else first).fields):
            await self._messages.edit_as_bot(post.place.channel, message_id, body)
        return message_id

    async def _named(self, game: Game, post: Post, body: Body) -> Body:
        # A live table gets its names at a later tap, but a thread's first message has no later.
        wait = not game.live or post.wants_thread
        return await self._display_names.fill(body, post.place.server, wait=wait)

    async def _still_layout(self, game: Game) -> _Layout:
        """For a game that has not started, or is over."""
        if not game.started:
            return partial(challenge.page, game)
        return partial(final.page, game, await self._services.standings.rating_changes(game.id))

    async def _open_thread(self, stored: StoredGame, post: Post, via: Responder | None) -> Place:
        """Turn the game's message into the start of a thread, which then shares its id."""
        game, place = stored.game, post.place
        starter = await self._put_up(
            game, post, lambda: challenge.thread_starter(game), via, anew=False
        )
        name = tr("Patchwork game {number}", number=game.id)
        try:
            await self._api.start_thread(place.channel, starter, name)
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


def _call(game: Game, post: Post) -> Body | None:
    """Only a first message pings: the invited player, or both to bring them into a thread.

    It is sent as plain text, since the push notification of a page is empty.
    """
    if post.message_id is not None or game.outcome:
        return None
    both = game.live and post.place.parent
    called = [user for user in (game.users if both else [game.users[1 - game.origin.seat]]) if user]
    if not called:
        return None
    return (plain(pings.table_here(called)) if game.live else challenge.call(game)).pinging(called)
