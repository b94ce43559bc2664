"""Showing a table: edited in place if it can be, and otherwise sent anew."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from cachetools import LRUCache

from bot.front.interactions import apologies
from bot.front.interactions.admission import Admission
from bot.front.interactions.gestures import Gestures
from bot.front.interactions.responder import Responder
from bot.front.pages import challenge, result, table
from bot.front.pages.decorations import Decorations
from bot.front.pages.drawing import TABLES
from bot.front.pages.page import Body, Page, gist, plain
from bot.front.posting.chat_calls import ChatCalls
from bot.front.posting.display_names import DisplayNames
from bot.front.posting.guest_tables import GuestTables
from bot.front.posting.languages import Languages
from bot.front.posting.messages import Messages
from bot.front.posting.private_tables import PrivateTables
from bot.front.posting.reaction_bar import ReactionBar
from bot.front.posting.scroll_positions import ScrollPositions
from bot.front.posting.threads import Threads
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.posts import Place, Post, StoredGame
from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.platform import OutOfReach, Postponed, Undelivered
from bot.game.services import Services
from bot.game.words import names, pings
from bot.game.words.text_mode import text_mode
from locales import speaking, tr

log = logging.getLogger(__name__)

_Layout = Callable[[bool], Page]  # takes whether to add the words of text mode


class AppCalls(Protocol):
    """What showing a post needs from the parts that are built on top of this one."""

    def deliver(self, change: Change) -> None: ...

    async def decorations(self, game: Game, post: Post) -> Decorations: ...

    async def thread_postponed(self, game: Game) -> None: ...


class Tables:
    def __init__(
        self,
        api: Api,
        messages: Messages,
        guest_tables: GuestTables,
        reaction_bar: ReactionBar,
        display_names: DisplayNames,
        scroll_positions: ScrollPositions,
        languages: Languages,
        gestures: Gestures,
        admission: Admission,
        services: Services,
        computer: ComputerPlayer,
        app: AppCalls,
    ) -> None:
        self.threads = Threads(api, display_names, services.now)
        self._messages = messages
        self._guest_tables = guest_tables
        self._reaction_bar = reaction_bar
        self._display_names = display_names
        self._scroll_positions = scroll_positions
        self._languages = languages
        self._gestures = gestures
        self._admission = admission
        self._services = services
        self._computer = computer
        self._app = app
        # By game and channel, the step whose picture was refused. The next step tries again.
        self._in_words_at: LRUCache[tuple[int, int], int] = LRUCache(5000)
        self.private = PrivateTables(services.shown_steps)
        self.chat_calls = ChatCalls(services.alerts, languages)

    def out_of_sight(self, stored: StoredGame, via: Responder) -> bool:
        """Whether someone who typed a command, or used a panel, can't see their live table."""
        if not (stored.game.live and via.owns_original):
            return False
        own = stored.table_of(stored.game.seat_of(via.user))
        return self._scroll_positions.buries(stored, own, via.user)

    def reaches(self, game: Game, post: Post) -> bool:
        """Tell whether a table can be brought up to date without a tap on it."""
        if post.place.is_private:
            return self.private.reaches(game.id)
        return post.place.can_post or self._guest_tables.reaches(post, None)

    async def show(self, stored: StoredGame, post: Post, via: Responder | None = None) -> Game:
        """A `runtime.platform.Show`. `via` is the interaction that the table answers, if any."""
        with speaking(await self._languages.of_post(stored.game, post)):
            return await self._show_or_move(stored, post, via)

    async def _show_or_move(self, stored: StoredGame, post: Post, via: Responder | None) -> Game:
        game = stored.game
        place = post.place
        if post.message_id is None and game.outcome and game.outcome.ending is Ending.NO_CHANNEL:
            return game
        try:
            if post.wants_thread and game.live:
                thread = await self._open_thread(game, post, via)
                return await self._move(game, post, thread, via)
            await self._show(stored, post, via)
        except RequestFailed as failure:
            if failure.code in (Code.UNKNOWN_CHANNEL, Code.TAKES_NO_MESSAGES):
                log.info("game %d: its channel is gone", game.id)
                self._app.deliver(await self._services.posts.channel_gone(game.id))
                return game
            locked = failure.code in (Code.LOCKED, Code.ARCHIVED) and place.can_post
            way_out = await self.threads.way_out(place) if locked else None
            if way_out is None:
                raise
            log.info("game %d: its thread is locked, so it moves to the channel", game.id)
            return await self._move(game, post, way_out, None)
        return game

    async def _show(self, stored: StoredGame, post: Post, via: Responder | None) -> None:
        game = stored.game
        place = post.place
        anew = self._is_buried(stored, post, via)
        if not game.live:
            lay_out = await self._still_layout(game, post)
            self._reaction_bar.drop(await self._put_up(game, post, lay_out, via, anew=anew))
            return
        wishes = await self._services.members.at_table(game, post.seat)
        added = await self._app.decorations(game, post)
        if added.notice is None and self._computer.must_wait(game):
            added.notice = tr(apologies.COMPILING)
        now = self._services.time.of(game)

        def lay_out_live(in_words: bool) -> Page:
            return table.page(game, now, in_words or wishes.text_mode, post, added)

        message_id = await self._put_up(game, post, lay_out_live, via, anew=anew)
        if not place.can_post:
            return
        key = game.id, place.channel
        if via is not None:
            # The answer to a click has no reply to say when, and its echo may not have come yet.
            self._services.shown_steps.shown(key, game.turn.step, message_id, via.sent_at)
            self._display_names.prepare(place.server, game.users)
        in_use = via is not None or game.turn.preview is not None or message_id != post.message_id
        self._reaction_bar.lay(
            game.id, place.channel, message_id, all_eight=wishes.all_reactions, in_use=in_use
        )

    def _is_buried(self, stored: StoredGame, post: Post, via: Responder | None) -> bool:
        """Someone who taps the table is looking at it, so then it moves down only for a move."""
        game = stored.game
        shown = self._services.shown_steps.step_of((game.id, post.place.channel))
        moved = shown not in (None, game.turn.step)
        if not post.place.can_post:
            sent_at = via.sent_at if via is not None and moved else None
            return sent_at is not None and self._scroll_positions.buries_as_guest(post, sent_at)
        if game.live and moved and self._scroll_positions.buries(stored, post):
            return True
        return via is not None and self.out_of_sight(stored, via)

    async def rewrite(self, game: Game, post: Post) -> None:
        """Edit an ended game's table, and never send it anew."""
        assert post.message_id is not None
        body = await self._body(game, post, await self._still_layout(game, post))
        await self._messages.edit_as_bot(post.place.channel, post.message_id, body)

    async def _put_up(
        self, game: Game, post: Post, lay_out: _Layout, via: Responder | None, *, anew: bool
    ) -> int:
        """Returns the id of the message that now shows the page."""
        if post.place.is_private:
            if not self.private.reaches(game.id):
                raise OutOfReach
            await self._admission.give_way()
            await self.private.put_up(game, post, await self._ready(game, post, lay_out))
            return 0
        if not post.place.can_post and not self._guest_tables.reaches(post, via):
            raise OutOfReach
        body = await self._ready(game, post, lay_out)
        call = _call(game, post)
        call = call and await self._named(game, post, call)
        if post.seat is not None:
            self._guest_tables.keep_token(post, via)
        if post.place.can_post:
            if call and game.in_tournament:
                call = call.pinging(await self._services.alerts.awake(game, (0, 1)))
            first = call or body
            looking = via is not None and post.seat is not None
            if looking or await self._services.alerts.is_hushed(game, post):
                first = first.silent()
            try:
                return await self._post(game, post, body, first, via, anew=anew)
            except Undelivered as failure:
                if not self._can_only_answer(failure, post, via):
                    raise
            # An attempt to send has made the post owe a message.
            post = await self._as_stored(game, post)
        if game.started:
            call = await self.chat_calls.take(game, via.user if via else None)
            anew |= call is not None
        message_id = await self._guest_tables.put_up(game, post, body, call, via, anew=anew)
        if post.place.can_post and message_id != post.message_id:
            self._scroll_positions.table_sent(post.place.channel, message_id, tall=game.started)
        return message_id

    async def _ready(self, game: Game, post: Post, lay_out: _Layout) -> Body:
        """Draw the page, and keep it back while a double tap could land on it."""
        body = await self._body(game, post, lay_out)
        await self._gestures.before_table(game, post.place.channel)
        return body

    async def _body(self, game: Game, post: Post, lay_out: _Layout) -> Body:
        """A turn that is in words stays so, which keeps its controls under the player's finger."""
        key = game.id, post.place.channel

        async def in_words() -> Body:
            self._in_words_at[key] = game.turn.step
            pictured = (await TABLES.draw(partial(lay_out, True))).body()
            why = "-# " + tr("Discord refuses my pictures here for now, so this is in words.")
            return await self._named(game, post, Page(*pictured.parts_with(lambda _: why)).body())

        if game.live and self._in_words_at.get(key) == game.turn.step:
            return await in_words()
        page = await TABLES.draw(partial(lay_out, False))
        return await self._named(game, post, replace(page.body(), in_words=in_words))

    def _can_only_answer(self, failure: Undelivered, post: Post, via: Responder | None) -> bool:
        """Someone whose direct messages are closed can still be answered there."""
        return failure.refused and post.seat is not None and self._guest_tables.reaches(post, via)

    async def _post(
        self, game: Game, post: Post, body: Body, first: Body, via: Responder | None, *, anew: bool
    ) -> int:
        """In the bot's own name. A new message is sent as `first`."""
        old = post.message_id
        if old is not None and not anew and post.nonce is None:
            if await self._messages.edit(post, body, via):
                return old
            old = None
        if post.nonce is None:
            owed = await self._services.posts.owe_message(game.id, post)
            post = owed.after.post(post.number) or post
        if via is not None:
            via.start_deferral()
        try:
            sent = await self._messages.send(game, post, first)
        except Undelivered as failure:
            if old is None or (via is not None and self._can_only_answer(failure, post, via)):
                raise
            # A table that can't move down is still better up to date than frozen.
            if not await self._messages.edit(post, body, via):
                raise
            await self._services.posts.keep_message(game.id, post)
            return old
        message_id = int(sent["id"])
        self._scroll_positions.table_sent(post.place.channel, message_id, tall=game.started)
        # A challenge's call says all that its page does. Any other call gives way to the table.
        if gist(sent) == gist((body if game.started else first).fields):
            return message_id
        try:
            await self._messages.edit_as_bot(post.place.channel, message_id, body)
        except RequestFailed as failure:
            if failure.status != 400 or not sent.get("content"):
                raise
            # Discord won't turn the call into a page. It has notified them, so the page is silent.
            post = await self._as_stored(game, post)
            return await self._post(game, post, body, body.silent(), via, anew=True)
        return message_id

    async def _as_stored(self, game: Game, post: Post) -> Post:
        return (await self._services.games.load(game.id)).post(post.number) or post

    async def _named(self, game: Game, post: Post, body: Body) -> Body:
        # A live table gets its names at a later tap, but a thread's first message has no later.
        # Outside a server, an app may have no name for the mention that would stand meanwhile.
        wait = not game.live or post.wants_thread or game.scope.server is None
        return await self._display_names.fill(body, post.place.server, wait=wait)

    async def _still_layout(self, game: Game, post: Post) -> _Layout:
        """For a game that has not started, or is over."""
        if not game.started:
            return lambda _: challenge.page(game, post)
        added = await self._app.decorations(game, post)
        lay_out = added.result or partial(result.page, game, added)
        wishes = await self._services.members.at_table(game, post.seat)

        def lay_out_result(in_words: bool) -> Page:
            if not (in_words or wishes.text_mode):
                return lay_out()
            with text_mode(True):
                return result.with_words(lay_out(), game)

        return lay_out_result

    async def _open_thread(self, game: Game, post: Post, via: Responder | None) -> Place:
        """Turn the game's message into the start of a thread. Returns where the game is to be."""
        added = await self._app.decorations(game, post)
        try:
            self.threads.check_can_start(post.place)
            starter = await self._put_up(
                game, post, lambda _: challenge.before_thread(game, added), via, anew=False
            )
            place = await self.threads.start(game, post.place, starter)
        except Postponed as limit:
            # A whole round of an event would swamp the channel, so only its games wait.
            if not game.in_tournament:
                return post.place
            await self._wait_for_thread(game, await self._as_stored(game, post), via, limit.until)
            raise
        if place != post.place and not game.in_tournament:
            pointer = await self._named(game, post, challenge.thread_starter(game, added).body())
            with suppress(Undelivered):
                await self._messages.edit(replace(post, message_id=starter), pointer, via)
        return place

    async def _wait_for_thread(
        self, game: Game, post: Post, via: Responder | None, until: float
    ) -> None:
        """Stop the clock from the game's start, say so, and have nothing tried before the date."""
        added = await self._app.decorations(game, post)
        await self._services.clocks.table_failed(game.id, post, game.clock.started_at)
        await self._put_up(
            game, post, lambda _: challenge.before_thread(game, added, until), via, anew=False
        )
        for item in await self._services.outbox.of_game(game.id):
            await self._services.outbox.put_off(item, until)
        await self._app.thread_postponed(game)

    async def _move(self, game: Game, post: Post, place: Place, via: Responder | None) -> Game:
        player = via if via is not None and via.user in game.users else None
        relocate = self._services.posts.relocate
        change = await relocate(game.id, post.place, place, can_answer=player is not None)
        if player is not None and change.after.is_private:
            self.private.answer_with(game.id, player)
        try:
            return await self.show(change.after, change.after.post(post.number) or post)
        finally:
            self._app.deliver(change)


def _call(game: Game, post: Post) -> Body | None:
    """A first message calls whoever is challenged or not yet there; in the queue, a result too.

    It is sent as plain text, since the push notification of a page is empty.
    """
    if game.outcome:
        return plain(f"{names.heading(game)}\n{result.verdict(game)}") if game.from_queue else None
    if post.message_id is not None:
        return None
    invited = game.users[1 - game.origin.seat]
    if not game.started:
        wanted = invited or post.calls_role
        return challenge.call(game, post).pinging([invited], post.calls_role) if wanted else None
    if post.seat is not None:
        return plain(pings.paired(game, post.seat)) if game.from_queue else None
    tournament = game.origin.tournament
    if post.wants_thread or (tournament and tournament.leg > 1):
        return None
    called = [*filter(None, game.users if post.place.parent or tournament else [invited])]
    return plain(pings.table_here(called)).pinging(called) if called else None
