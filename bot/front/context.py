"""What a handler is given: who acts and where, the services, and the ways to answer."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from bot.db.errors import Unavailable
from bot.front.app import app_of
from bot.front.interactions import apologies, venues
from bot.front.interactions.admission import arrival
from bot.front.interactions.progress_line import ProgressLine
from bot.front.interactions.refusals import NoAccess, NotAnAdmin
from bot.front.interactions.responder import Responder
from bot.front.pages import challenge
from bot.front.pages.components import Item
from bot.front.pages.drawing import VIEWS
from bot.front.pages.forms import Answers
from bot.front.pages.listings import Visitor
from bot.front.pages.page import Attachment, Body, Page, plain
from bot.front.posting.private_tables import take_down
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.posts import Post, StoredGame
from bot.game.runtime.platform import Postponed, Undelivered
from bot.game.services.refusals import (
    TooFast,
)
from bot.game.services.venue import Venue
from bot.game.words import story
from bot.game.words.text_mode import text_mode
from locales import Voice, current, listed, tr

log = logging.getLogger(__name__)


class Context:
    """A handler answers with `show`, `reply`, `draw`, `tell` or `ask`, or raises a refusal."""

    def __init__(
        self, interaction: discord.Interaction, *, public: bool = False, game: int | None = None
    ) -> None:
        self.interaction = interaction
        self.app = app_of(interaction)
        self.services = self.app.services
        self.user = interaction.user.id
        self.guest = venues.is_guest(interaction)
        self.server = None if self.guest else interaction.guild_id
        self.channel = interaction.channel_id or 0
        self.place = interaction.guild_id or self.channel  # for the flood limits
        self._public = public
        self._arrived = arrival()
        self.responder = Responder(
            self.app.api, self.app.direct_answers, interaction, public=public, game=game
        )
        self.about = f"channel {interaction.channel_id}"  # for the log

    def intent(self, game: int | None = None, step: int | None = None) -> Intent:
        """What to hand a service. Without a game, it means this channel's."""
        if game is not None:
            self.about = f"game {game}"
        action = str(self.interaction.id)
        sent_at = self.responder.sent_at
        return Intent(
            self.user, self.server, self.channel, game, step, action, sent_at, self._arrived
        )

    @property
    def venue(self) -> Venue:
        return venues.venue_of(self.interaction)

    @property
    def is_admin(self) -> bool:
        """Asked each time: a server can show a command to anyone, and a right can be lost."""
        held = self.interaction.permissions
        return self.server is not None and (held.manage_guild or held.administrator)

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.user, self.server, self.is_admin, self.venue.roles)

    def require_admin(self) -> int:
        """Returns the server."""
        venues.require_bot(self.interaction)
        if self.server is None or not self.is_admin:
            raise NotAnAdmin
        return self.server

    def spend(self, cost: int) -> None:
        """Charge the flood limits for heavy work."""
        if not self.app.floods.admit(self.user, self.place, cost):
            raise TooFast

    async def note_arrival(self, game: Game) -> None:
        """Any look at a game is enough to show up for it."""
        if game.expects(self.user):
            self.app.deliver(await self.services.requests.show_up(self.intent(game.id)))

    async def public_voice(self) -> Voice:
        """For an answer that everyone sees. Any other is in this person's own language."""
        server = self.interaction.guild_id
        return await self.app.languages.of_server(server) if server else current()

    async def remember_language(self) -> None:
        """Call it when this person joins something of which the bot will send them news."""
        await self.app.languages.remember_sender(self.interaction)

    async def show(self, change: Change, *, anew: bool = False, note: str | None = None) -> None:
        """Answer with the game's table after a change, and with a private `note` if one is given.

        With `anew`, an edit is not enough.
        """
        self.about = f"game {change.game.id}"
        self.app.floods.refund(self.user, self.place, change)
        if self.user in change.game.users:
            await self.remember_language()
        if self.app.refused.pop((self.user, self.channel), False):
            # The table is edited higher up, so the refusal would stay the last word.
            note = " ".join(filter(None, [story.confirmed(change), note]))
        await self.app.let_later_taps_overtake(change, self.channel)
        if change.after.is_private:
            await self._show_privately(change, note)
        else:
            await self._show_publicly(change, note, anew=anew)
        for feature in self.app.features:
            await feature.after_action(change, self.user, self.add_page)

    async def _show_publicly(self, change: Change, note: str | None, *, anew: bool) -> None:
        if (ping := change.summons) and change.game.users[ping.seat] != self.user:
            await self.app.platform.tables.chat_calls.owe(change.after, ping)
        try:
            shown = await self._deliver(change)
            if not shown and self.app.platform.tables.out_of_sight(change.after, self.responder):
                # The table had nothing new to show, but the person must still see an answer.
                await self._deliver(await self.services.posts.repost(change.game.id))
            moved = not anew or await self._table_has_moved(change)
        except Postponed as limit:
            await self.tell(challenge.waiting_for_thread(limit.until))
        except (Undelivered, Unavailable) as error:
            if change.old is None and _is_shut_out(error):
                # Left alone, it would be a game that nobody can see, in a channel that seems free.
                self.app.deliver(await self.services.posts.channel_gone(change.game.id))
                raise NoAccess from None
            log.warning("%s: saved but not shown: %r", self.about, error)
            await self._explain(tr(apologies.NOT_SHOWN))
        else:
            if not moved:
                await self._explain(tr(apologies.NOT_MOVED))
            elif thread := await self._new_thread(change):
                await self.reply(challenge.way_to_thread(thread))
            else:
                await (self.tell(note) if note else self.responder.withdraw())

    async def _show_privately(self, change: Change, note: str | None) -> None:
        before = self.app.platform.tables.private.answer_with(change.game.id, self.responder)
        if not self.responder.on_private_table:
            self._note_private(tall=True)
        try:
            await self._deliver(change)
        except (Undelivered, Unavailable) as error:
            log.warning("%s: saved but not shown: %r", self.about, error)
            await self.tell(tr(apologies.PRIVATE_NOT_SHOWN))
        else:
            await (self.tell(note) if note else self.responder.withdraw())
            await take_down(before, self.responder)

    async def _deliver(self, change: Change) -> bool:
        """Returns whether a table was shown in answer to this interaction."""
        shown = False

        async def show(stored: StoredGame, post: Post) -> Game:
            nonlocal shown
            shown = True
            return await self.app.platform.tables.show(stored, post, self.responder)

        await self.app.runtime.delivery.send_now(change, self._own_table(change.after), show)
        return shown

    async def _new_thread(self, change: Change) -> Post | None:
        """Return the table of a game that this person has just begun, if that is in a thread."""
        if change.old or not (change.game.live and change.after.tables[0].wants_thread):
            return None
        stored = await self.services.games.load(change.game.id)
        return stored.tables[0] if stored.names_its_thread else None

    async def _table_has_moved(self, change: Change) -> bool:
        stored = await self.services.games.load(change.game.id)
        return self._own_table(stored).message_id != self._own_table(change.after).message_id

    def _own_table(self, stored: StoredGame) -> Post:
        return stored.table_of(stored.game.seat_of(self.user))

    async def _explain(self, otherwise: str) -> None:
        names = not self.guest and listed(map(tr, self.venue.lacking))
        await self.tell(tr(apologies.NOT_PERMITTED, names=names) if names else otherwise)

    async def reply(self, page: Page, *, nicknames: bool = True) -> None:
        """Answer in private. A private panel is replaced, and so is an earlier reply."""
        if not self._public and not self.responder.replies_in_place:
            self._note_private(tall=True)
        body = await self._named(page.body(), nicknames=nicknames)
        await self.app.gestures.before_panel(self.user, self.channel)
        await self.responder.reply(body)

    async def draw(self, lay_out: Callable[[], Page]) -> None:
        """As `reply`, for a page that has pictures, or that differs in text mode.

        It is laid out off the event loop, and in text mode too if Discord refuses pictures here.
        """
        refused = self.channel in self.app.api.refused_files
        with text_mode(refused or (await self.services.members.preferences(self.user)).text_mode):
            page = await VIEWS.draw(lay_out)
        await self.reply(page)

    async def tell(self, text: str, *files: Attachment) -> None:
        """Say something short in private, leaving any panel as it is."""
        self._note_private(tall=bool(files))
        await self.responder.tell(await self._named(plain(text, *files)))

    async def add_page(self, page: Page) -> None:
        """As `tell`, for a few lines with controls."""
        self._note_private(tall=False)
        await self.responder.tell(await self._named(page.body()))

    async def ask(self, form: Item) -> None:
        """Answer a tap with a form. Discord allows none in answer to a form, or after a wait."""
        if not await self.responder.ask(form):
            await self.tell(tr(apologies.NO_FORM))

    @property
    def answers(self) -> Answers:
        """Of the form that has been submitted. A reply replaces the panel that opened it."""
        return Answers(self.interaction.data or {})

    async def publish(self, page: Page) -> None:
        """Answer with a new message for everyone."""
        await self.responder.publish(await self._named(page.body()))

    async def _named(self, body: Body, *, nicknames: bool = True) -> Body:
        server = self.interaction.guild_id if nicknames else None
        return await self.app.display_names.fill(body, server)

    async def close_panel(self) -> None:
        """Answer by taking away the private panel that was tapped."""
        await self.responder.withdraw()

    def _note_private(self, *, tall: bool) -> None:
        self.app.platform.scroll_positions.sent_privately(self.channel, self.user, tall=tall)

    @asynccontextmanager
    async def searching(self) -> AsyncIterator[ProgressLine]:
        """As `working`, for work that needs the search."""
        async with self.working() as status:
            if self.app.runtime.workers.compiling:
                status.say(tr(apologies.COMPILING))
            yield status

    @asynccontextmanager
    async def working(self) -> AsyncIterator[ProgressLine]:
        """For work that takes seconds. The status tells the person how it is going."""
        self.responder.start_deferral()
        status = ProgressLine(lambda text: self.app.tasks.spawn(self.about, self.reply(Page(text))))
        try:
            yield status
        finally:
            await status.close()


def _is_shut_out(error: Exception) -> bool:
    """Status 400 is a bad message or a passing state, unless AutoMod is behind it."""
    if isinstance(error, RequestFailed) and error.status == 400:
        return error.code == Code.BLOCKED_BY_AUTOMOD
    return isinstance(error, Undelivered) and error.refused
