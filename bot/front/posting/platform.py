"""Discord as the runtime sees it: where posts are shown, and whether people can play."""

from collections.abc import Callable
from functools import cache

import discord

from bot.front.interactions.admission import Admission
from bot.front.interactions.gestures import Gestures
from bot.front.pages import challenge, result
from bot.front.pages.components import action_row
from bot.front.pages.drawing import VIEWS
from bot.front.pages.page import Body, plain
from bot.front.pages.way_back import way_back
from bot.front.posting.direct_messages import DirectMessages
from bot.front.posting.display_names import DisplayNames
from bot.front.posting.guest_tables import GuestTables
from bot.front.posting.languages import Languages
from bot.front.posting.messages import Messages
from bot.front.posting.own_messages import OwnMessages
from bot.front.posting.reaction_bar import ReactionBar
from bot.front.posting.scroll_positions import BURIED_UNDER, ScrollPositions
from bot.front.posting.tables import AppCalls, Tables
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, Json, RequestFailed, unless_refused
from bot.front.transport.signs_of_life import SignsOfLife
from bot.game.model.game import Game
from bot.game.model.posts import UNOPENED, Post, PostKind, StoredGame, new_nonce
from bot.game.model.shards import Shards
from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.platform import Undelivered
from bot.game.runtime.tasks import Tasks
from bot.game.services import Services
from bot.game.words import pings
from locales import speaking


class DiscordPlatform:
    """A `runtime.platform.Platform`."""

    def __init__(
        self,
        client: discord.Client,
        services: Services,
        api: Api,
        tasks: Tasks,
        admission: Admission,
        computer: ComputerPlayer,
        app: AppCalls,
    ) -> None:
        self._client = client
        self._services = services
        self._app = app
        self.api = api
        self.own_messages = OwnMessages(services.shown_steps)
        self.reaction_bar = ReactionBar(api, tasks)
        self.direct_messages = DirectMessages(api, services.members)
        self.messages = Messages(
            api, self.own_messages, self.direct_messages, services.posts, tasks, app.deliver
        )
        self.display_names = DisplayNames(api, tasks)
        self.languages = Languages(services, tasks)
        self.scroll_positions = ScrollPositions(client)
        self.gestures = Gestures(api.round_trip)
        self._guest_tables = GuestTables(services, app.deliver)
        self.tables = Tables(
            self.api,
            self.messages,
            self._guest_tables,
            self.reaction_bar,
            self.display_names,
            self.scroll_positions,
            self.languages,
            self.gestures,
            admission,
            services,
            computer,
            app,
        )
        total = client.shard_count or 1
        self.own_shards = Shards(total, tuple(getattr(client, "shard_ids", None) or range(total)))
        self.signs_of_life = SignsOfLife(self.api, self.own_shards, services.now)
        self.servers_out: set[int] = set()  # those that have an outage of their own

    def hear_interaction(self, data: Json) -> None:
        """Learn what an interaction's raw data tells of people and of its channel."""
        self.display_names.hear(data)
        self.scroll_positions.hear(data)

    async def show(self, stored: StoredGame, post: Post) -> Game:
        if stored.is_orphan(post):
            return stored.game
        if post.place.server in self.servers_out and post.place.can_post:
            raise Undelivered("Discord reports its server as unavailable")
        if post.kind is PostKind.TABLE:
            return await self.tables.show(stored, post)
        try:
            with speaking(await self.languages.of_post(stored.game, post)):
                await self._show_other(stored, post)
        except RequestFailed as failure:
            if failure.unwanted and post.kind is PostKind.PING:
                await self._call_instead(stored)
            # The table finds that out too, and ends the game.
            if failure.code != Code.UNKNOWN_CHANNEL or post.kind is PostKind.RESULT:
                raise
        return stored.game

    async def _call_instead(self, stored: StoredGame) -> None:
        """A ping by direct message has failed, and the opponent's tap may still serve for one."""
        ping = stored.game.turn.ping
        if ping and await self.tables.chat_calls.owe(stored, ping):
            self._app.deliver(await self._services.posts.redraw(stored.game.id))

    async def _show_other(self, stored: StoredGame, post: Post) -> None:
        game = stored.game
        if not post.place.can_post:
            await self._guest_tables.remove(game, post)
        elif post.kind is PostKind.STARTER:
            await self._rewrite(stored, post)
        elif post.kind is PostKind.CORRECTION:
            await self._tell_of_correction(stored, post)
        elif post.nonce is not None:
            await self._send(stored, post)
        elif post.kind is PostKind.RESULT:
            await self._rewrite(stored, post)
        elif not post.called(game):
            await self.messages.delete(game, post)
        else:
            with unless_refused():  # a ping or a warning has done its work, and needs no other
                await self._rewrite(stored, post)

    async def rewrite_names(self, stored: StoredGame) -> None:
        """An archived thread takes no edits, so it is opened for them, and then closed again."""
        place = stored.tables[0].place
        self.tables.threads.check_can_rename(place)
        thread: Json = {}
        if place.parent is not None and place.can_post:
            with unless_refused():
                thread = await self.api.channel(place.channel)
        archived = bool(thread) and thread["thread_metadata"]["archived"]
        if archived:
            with unless_refused():
                await self.api.reopen_thread(place.channel)
        try:
            await self._rewrite_posts(stored)
            if thread and stored.names_its_thread and place.server:
                with speaking(await self.languages.of_server(place.server)), unless_refused():
                    await self.tables.threads.rename(stored.game, place, thread["name"])
        finally:
            # A later attempt would find it open, and leave it so.
            if archived:
                with unless_refused():
                    await self.api.close_thread(place.channel)

    async def _rewrite_posts(self, stored: StoredGame) -> None:
        starters = [stored.match_starter] if stored.match_starter else []
        for post in (*stored.posts, *starters):
            stands = post.message_id is not None and post.nonce is None and post.place.can_post
            if stands and post.kind is not PostKind.STALE:
                with speaking(await self.languages.of_post(stored.game, post)), unless_refused():
                    await self._rewrite(stored, post)

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        is_forgotten = cache(is_forgotten)
        holders = self.display_names, self.direct_messages, self._guest_tables, self.tables.private
        for holder in holders:
            holder.forget(is_forgotten)

    async def _tell_of_correction(self, stored: StoredGame, post: Post) -> None:
        """Where the game was played; if that is gone or shut, by direct message."""
        game = stored.game
        if post.nonce is None or not any(game.users):
            return

        async def news() -> Body:
            told = result.correction(game, stored.tables[0])
            return await self.display_names.fill(told, post.place.server)

        try:
            await self.messages.send(game, post, await news())
        except Undelivered as failure:
            if not failure.refused:
                raise
            for user in filter(None, game.users):
                with speaking(await self.languages.of_person(user)):
                    await self.direct_messages.tell(user, await news(), new_nonce(post.nonce, user))

    async def _rewrite(self, stored: StoredGame, post: Post) -> None:
        """Bring a message up to date where it stands."""
        if post.kind is PostKind.TABLE:
            await self.tables.rewrite(stored.game, post)
        elif post.message_id is not None and (body := await self._body(stored, post)):
            named = await self.display_names.fill(body, post.place.server)
            await self.messages.edit_as_bot(post.place.channel, post.message_id, named)

    async def _send(self, stored: StoredGame, post: Post) -> None:
        game = stored.game
        body = await self._body(stored, post)
        if body is None:
            return
        if post.seat is not None and post.place.channel == UNOPENED:
            user = game.users[post.seat]
            assert user is not None  # `show` leaves out the posts of someone who is forgotten
            channel = await self.direct_messages.channel_of(user)
            # Having a place makes the post due again.
            posts = self._services.posts
            self._app.deliver(await posts.direct_messages_opened(game.id, post.seat, channel))
        else:
            named = await self.display_names.fill(body, post.place.server)
            await self.messages.send(game, post, named)
            if post.kind is PostKind.RESULT:
                self.scroll_positions.heard_chat(post.place.channel, BURIED_UNDER)

    async def _body(self, stored: StoredGame, post: Post) -> Body | None:
        game = stored.game
        table = stored.table_of(post.seat)
        if post.kind is PostKind.STARTER:
            return challenge.thread_starter(game, await self._app.decorations(game, post)).body()
        if post.kind is PostKind.CORRECTION:
            return result.correction(game, stored.tables[0])
        if post.kind is PostKind.RESULT:
            if post.place.channel == table.place.channel:
                return None
            added = await self._app.decorations(game, post)
            return (await VIEWS.draw(lambda: result.announcement(game, added, table.place))).body()
        if table.wants_thread:
            raise Undelivered("its thread is not open yet")
        if not post.called(game) or not await self._services.alerts.is_wanted(stored, post):
            return None
        voices = [await self.languages.of_person(user) for user in game.users]
        text = pings.call(game, post, table, self._services.time.of(game), voices)
        body = plain(text).pinging(await self._services.alerts.to_notify(game, post))
        way_in = (await self._app.decorations(game, post)).way_in
        rows = [way_back(game)] * stored.is_private + ([action_row(way_in)] if way_in else [])
        return body.with_fields(components=rows) if rows else body

    def room(self) -> int:
        return self.api.budget.room()

    async def working_shards(self, proved_within: float) -> tuple[Shards, bool]:
        return await self.signs_of_life.working(proved_within)

    def has_left(self, server: int) -> bool:
        listed = self._client.is_ready() and self.signs_of_life.all_connected
        return listed and self._client.get_guild(server) is None
