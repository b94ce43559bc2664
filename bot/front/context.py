"""What a handler is given: who acts and where, the services, and the ways to answer."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot import metrics
from bot.front import whereabouts
from bot.front.admission import arrival
from bot.front.api import Code, RequestFailed
from bot.front.app import app_of
from bot.front.controls import Control
from bot.front.drawing import VIEWS
from bot.front.gestures import Gesture
from bot.front.layouts import challenge, table
from bot.front.page import Attachment, Body, Page, plain
from bot.front.private_tables import take_down
from bot.front.responder import Responder
from bot.front.status import Status
from bot.model.events import Change
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.posts import Post, StoredGame
from bot.model.refusals import REFUSED, Refusal, Repeated, Unavailable, Why
from bot.runtime.platform import Postponed, Undelivered
from bot.services.venue import Venue
from bot.words import refusals, story
from locales import Voice, current, listed, speaking, tr

log = logging.getLogger(__name__)

_BEHIND = Why.ALREADY_PLAYED, Why.NOT_SEEN
# What an old copy of a table can run into.
_OUTDATED = (
    *_BEHIND,
    *(Why.OVER, Why.CHALLENGE_CLOSED, Why.NO_REQUEST, Why.NO_PREVIEW, Why.PREVIEW_CHANGED),
    *(Why.PAUSED, Why.NOT_PAUSED),
)


class Context:
    """A handler answers with one of `show`, `reply`, `draw` and `tell`, or raises a refusal."""

    def __init__(
        self, interaction: discord.Interaction, *, public: bool = False, game: int | None = None
    ) -> None:
        self.interaction = interaction
        self.app = app = app_of(interaction)
        self.services = app.services
        self.user = interaction.user.id
        self.guest = whereabouts.is_guest(interaction)
        self.server = None if self.guest else interaction.guild_id
        self.channel = interaction.channel_id or 0
        self._place = interaction.guild_id or self.channel  # for the flood limits
        self._public = public
        self._arrived = arrival()
        self._responder = Responder(
            app.api, app.direct_answers, interaction, public=public, game=game
        )
        self._about = f"channel {interaction.channel_id}"  # for the log

    def intent(self, game: int | None = None, step: int | None = None) -> Intent:
        """What to hand a service. Without a game, it means this channel's."""
        if game is not None:
            self._about = f"game {game}"
        channel, action = self.channel, str(self.interaction.id)
        sent_at = self._responder.sent_at
        return Intent(self.user, self.server, channel, game, step, action, sent_at, self._arrived)

    @property
    def venue(self) -> Venue:
        return whereabouts.venue_of(self.interaction)

    @property
    def is_admin(self) -> bool:
        """Asked each time: a server can show a command to anyone, and a right can be lost."""
        held = self.interaction.permissions
        return self.server is not None and (held.manage_guild or held.administrator)

    def require_admin(self) -> int:
        """Returns the server."""
        whereabouts.require_bot(self.interaction)
        if self.server is None or not self.is_admin:
            raise Refusal(Why.NOT_AN_ADMIN)
        return self.server

    def spend(self, cost: int) -> None:
        """Charge the flood limits for heavy work."""
        if not self.app.floods.admit(self.user, self._place, cost):
            raise Refusal(Why.FLOOD)

    async def note_arrival(self, game: Game) -> None:
        """Any look at a game is enough to show up for it."""
        if game.expects(self.user):
            self.app.deliver(await self.services.requests.show_up(self.intent(game.id)))

    async def in_words(self) -> bool:
        """Whether this person uses text mode, or Discord refuses pictures here."""
        if self.channel in self.app.api.refused_files:
            return True
        return (await self.services.members.preferences(self.user)).text_mode

    async def public_voice(self) -> Voice:
        """For an answer that everyone sees. Any other is in this person's own language."""
        server = self.interaction.guild_id
        return await self.app.voices.of_server(server) if server else current()

    async def remember_language(self) -> None:
        """Call it when this person joins something of which the bot will send them news."""
        await self.app.voices.remember_sender(self.interaction)

    async def show(self, change: Change, *, anew: bool = False, note: str | None = None) -> None:
        """Answer with the game's table after a change, and with a private `note` if one is given.

        With `anew`, an edit is not enough.
        """
        self._about, app = f"game {change.game.id}", self.app
        app.floods.refund(self.user, self._place, change)
        if self.user in change.game.users:
            await self.remember_language()
        if app.refused.pop((self.user, self.channel), False):
            # The table is edited higher up, so the refusal would stay the last word.
            note = " ".join(filter(None, [story.confirmed(change), note]))
        await app.let_later_taps_overtake(change, self.channel)
        if change.after.tables[0].place.private:
            await self._show_privately(change, note)
            return
        try:
            shown = await self._deliver(change)
            if not shown and app.platform.tables.out_of_sight(change.after, self._responder):
                # The table had nothing new to show, but the person must still see an answer.
                await self._deliver(await self.services.posts.repost(change.game.id))
            moved = not anew or await self._table_has_moved(change)
        except Postponed as limit:
            await self.tell(challenge.waiting_for_thread(limit.until))
        except (Undelivered, Unavailable) as error:
            if change.old is None and _is_shut_out(error):
                # Left alone, it would be a game that nobody can see, in a channel that seems free.
                app.deliver(await self.services.posts.channel_gone(change.game.id))
                raise Refusal(Why.NO_ACCESS) from None
            log.warning("%s: saved but not shown: %r", self._about, error)
            await self._explain(tr(refusals.NOT_SHOWN))
        else:
            if not moved:
                await self._explain(tr(refusals.NOT_MOVED))
            else:
                await (self.tell(note) if note else self._responder.withdraw())

    async def _show_privately(self, change: Change, note: str | None) -> None:
        via = self._responder
        before = self.app.platform.tables.private.answer_with(change.game.id, via)
        if not via.on_private_table:
            self._note_private(tall=True)
        try:
            await self._deliver(change)
        except (Undelivered, Unavailable) as error:
            log.warning("%s: saved but not shown: %r", self._about, error)
            await self.tell(tr(refusals.DAILY_NOT_SHOWN))
        else:
            await (self.tell(note) if note else via.withdraw())
            await take_down(before, via)

    async def _deliver(self, change: Change) -> bool:
        """Returns whether a table was shown in answer to this interaction."""
        shown = False

        async def show(stored: StoredGame, post: Post) -> Game:
            nonlocal shown
            shown = True
            return await self.app.platform.tables.show(stored, post, self._responder)

        await self.app.runtime.delivery.send_now(change, self._own_table(change.after), show)
        return shown

    async def _table_has_moved(self, change: Change) -> bool:
        now = await self.services.games.load(change.game.id)
        return self._own_table(now).message_id != self._own_table(change.after).message_id

    def _own_table(self, stored: StoredGame) -> Post:
        return stored.table_of(stored.game.seat_of(self.user))

    async def _explain(self, otherwise: str) -> None:
        names = not self.guest and listed(map(tr, self.venue.lacking))
        await self.tell(tr(refusals.NOT_PERMITTED, names=names) if names else otherwise)

    async def reply(self, page: Page, *, nicknames: bool = True) -> None:
        """Answer in private. A private panel is replaced, and so is an earlier reply."""
        if not self._public and not self._responder.replies_in_place:
            self._note_private(tall=True)
        body = await self._named(page.body(), nicknames=nicknames)
        await self.app.gestures.before_panel(self.user, self.channel)
        await self._responder.reply(body)

    async def draw(self, lay_out: Callable[[], Page]) -> None:
        """As `reply`, for a page with pictures, which is laid out off the event loop."""
        await self.reply(await VIEWS.draw(lay_out))

    async def tell(self, text: str, *files: Attachment) -> None:
        """Say something short in private, leaving any panel as it is."""
        self._note_private(tall=bool(files))
        await self._responder.tell(await self._named(plain(text, *files)))

    async def publish(self, page: Page) -> None:
        """Answer with a new message for everyone."""
        await self._responder.publish(await self._named(page.body()))

    async def _named(self, body: Body, *, nicknames: bool = True) -> Body:
        server = self.interaction.guild_id if nicknames else None
        return await self.app.display_names.fill(body, server)

    async def close_panel(self) -> None:
        """Answer by taking away the private panel that was tapped."""
        await self._responder.withdraw()

    def _note_private(self, *, tall: bool) -> None:
        self.app.platform.clutter.sent_privately(self.channel, self.user, tall=tall)

    @asynccontextmanager
    async def searching(self) -> AsyncIterator[Status]:
        """As `working`, for work that needs the search."""
        async with self.working() as status:
            if self.app.runtime.workers.compiling:
                status.say(tr(refusals.COMPILING))
            yield status

    @asynccontextmanager
    async def working(self) -> AsyncIterator[Status]:
        """For work that takes seconds. The status tells the person how it is going."""
        self._responder.start_deferral()
        status = Status(lambda text: self.app.tasks.spawn(self._about, self.reply(Page(text))))
        try:
            yield status
        finally:
            await status.close()

    async def run(
        self, handler: Callable[[], Awaitable[None]], tapped: Control | None = None
    ) -> None:
        """Run the handler of a command or a tap, and word whatever stops it."""
        outcome = "unanswered"
        try:
            if self.app.tasks.closing:
                return
            self.app.tasks.track_current()
            gesture = tapped.gesture if tapped else Gesture.NONE
            double_tap = not self.app.gestures.note(self.intent(), gesture, tapped)
            admitted, voices = self.app.floods.admit(self.user, self._place), self.app.voices
            voices.hear_server(self.interaction)
            with speaking(await voices.of_sender(self.interaction)):
                if admitted and double_tap:
                    outcome = "refused"
                    await self._refuse(Refusal(Why.DOUBLE_TAP))
                elif admitted:
                    outcome = await self._outcome_of(handler)
                else:
                    outcome = "flood"
                    await self._refuse(Refusal(Why.FLOOD))
        except Undelivered as error:
            log.warning("%s: Discord didn't take the answer: %r", self._about, error)
        finally:
            self._responder.close()
            metrics.ACTIONS.labels(outcome).inc()

    async def _outcome_of(self, handler: Callable[[], Awaitable[None]]) -> str:
        try:
            await handler()
        except Repeated:
            return "repeated"  # whoever made the action answers it
        except REFUSED as refusal:
            await self._refuse(refusal)
            return "refused"
        except Unavailable as error:
            log.error("%s: the database is unavailable: %s", self._about, error)
            await self.tell(tr(refusals.UNAVAILABLE))
            return "unavailable"
        except Exception as error:
            # Status 400 means that the bot built a bad message, which is a bug like any other.
            bad_message = isinstance(error, RequestFailed) and error.status == 400
            if isinstance(error, Undelivered) and not bad_message:
                raise
            reference = secrets.token_hex(4)
            log.exception("%s: unexpected error, reference %s", self._about, reference)
            with suppress(Undelivered):
                await self.tell(tr(refusals.UNEXPECTED, reference=reference))
            return "error"
        return "done"

    async def _refuse(self, refusal: refusals.Refused) -> None:
        if self._responder.clicked is None:
            self.app.refused[self.user, self.channel] = True
        if isinstance(refusal, Refusal) and refusal.why is Why.NOT_YOUR_TURN and refusal.number:
            await self._ask_to_wait(refusal)
            return
        over = isinstance(refusal, Refusal) and refusal.why is Why.OVER
        if self.guest or self._responder.on_private_table or (over and self.server is None):
            if isinstance(refusal, Refusal) and await self._renew_table(refusal):
                return
        elif isinstance(refusal, Refusal) and refusal.why in _BEHIND:
            # The table may be what is behind, after a crash or a failed edit.
            catching_up = self.app.runtime.delivery.catch_up(refusal.number, self.channel)
            self.app.tasks.spawn(self._about, catching_up)
            if refusal.why is Why.NOT_SEEN and (lacking := self.venue.lacking):
                refusal = Refusal(Why.MISSING_PERMISSIONS, names=lacking)
        elif isinstance(refusal, Refusal) and refusal.why is Why.IN_THREADS:
            own, others = refusal.ids[: refusal.number], refusal.ids[refusal.number :]
            threads = *own, *whereabouts.public_threads(self.interaction, others)
            refusal = Refusal(Why.IN_THREADS if threads else Why.NO_GAME, ids=threads)
        await self.tell(refusals.worded(refusal, escape=as_text))

    async def _ask_to_wait(self, refusal: Refusal) -> None:
        """On a shared table, any control of the mover's leads the other player to their own."""
        game = (await self.services.games.load(refusal.number)).game
        self._note_private(tall=False)
        page = Page(refusals.worded(refusal, escape=as_text), table.views_while_waiting(game))
        await self._responder.tell(await self._named(page.body()))
        with suppress(Unavailable, *REFUSED):
            await self.note_arrival(game)

    async def _renew_table(self, refusal: Refusal) -> bool:
        """Outside a server, this interaction may be the only means to bring a table up to date."""
        game = refusal.number if refusal.why is Why.NOT_SEEN else self._responder.clicked_table_of
        if game is None or refusal.why not in _OUTDATED:
            return False
        try:
            change = await self.services.posts.redraw(self.intent(game))
        except (Repeated, Unavailable, *REFUSED):
            return False
        behind = refusal.why in _BEHIND
        note = tr(refusals.RENEWED) if behind else refusals.worded(refusal, escape=as_text)
        await self.show(change, note=note)
        return True


def _is_shut_out(error: Exception) -> bool:
    """Status 400 is a bad message or a passing state, unless AutoMod is behind it."""
    if isinstance(error, RequestFailed) and error.status == 400:
        return error.code == Code.BLOCKED_BY_AUTOMOD
    return isinstance(error, Undelivered) and error.refused


def as_text(typed: str) -> str:
    """A person's own words, with nothing left that Discord would read as markup or a mention."""
    escaped = discord.utils.escape_markdown(typed, ignore_links=False)
    escaped = escaped.replace("<", "\\<").replace("@!", "@\u200b!").replace("://", ":\u200b//")
    return discord.utils.escape_mentions(escaped.encode(errors="replace").decode())
