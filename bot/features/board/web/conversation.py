"""One board's socket, from its first state to its end: reading what it sends, and answering."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress

from aiohttp import WSMsgType
from pydantic import ValidationError

from bot import metrics
from bot.db.errors import Repeated, Unavailable
from bot.features.board.service import SignIns
from bot.features.board.web import limits, panels, rich
from bot.features.board.web.audience import Audience
from bot.features.board.web.deeds import DEEDS, Asked, Deed, Message
from bot.features.board.web.limits import Limits
from bot.features.board.web.scope import Scope
from bot.features.board.web.sights import Sights, may_see
from bot.features.board.web.state import Json
from bot.features.board.web.study.session import Study
from bot.features.board.web.trail import Trail
from bot.features.board.web.viewer import Viewer
from bot.features.coach.feature import CoachFeature
from bot.front.app import App
from bot.front.interactions import apologies
from bot.front.interactions.admission import Action
from bot.front.interactions.ranks import Rank
from bot.front.transport.allowance import Allowance
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.posts import StoredGame
from bot.game.services.refusals import NotAPlayer, NotStarted, TooFast
from bot.game.words.refusals import REFUSED, Refusal, worded
from locales import speaking, tr

log = logging.getLogger(__name__)


class _Busy(Refusal):
    sentence = apologies.BUSY


class Conversations:
    def __init__(
        self, app: App, audience: Audience, sights: Sights, allowed: Limits, scope: Scope
    ) -> None:
        self._scope = scope
        self._app = app
        self._services = app.services
        self._audience = audience
        self._sights = sights
        self._limits = allowed
        self.trail = Trail(app, scope)
        self._messages = Allowance(
            limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND, time.perf_counter
        )

    async def hold(self, viewer: Viewer, number: int, study: Study | None) -> None:
        """Anything that the page would never send ends it, without an answer."""
        self._audience.add(viewer)
        try:
            self._audience.renew(viewer)
            if study:
                await self._scope.run(study.open())
            while True:
                frame = await viewer.socket.receive()
                viewer.heard_at = time.perf_counter()
                if not self._messages.take(number):
                    break
                if frame.type is WSMsgType.PING:
                    await viewer.socket.pong(frame.data)
                elif frame.type is WSMsgType.TEXT:
                    if await self._hear(viewer, Message.model_validate_json(frame.data), study):
                        self._messages.take(number, -1)  # so that play itself is never held up
                elif frame.type is not WSMsgType.PONG:
                    break
        except (ValidationError, ConnectionError, Unavailable):
            pass
        finally:
            if study:
                study.close()
            self._audience.remove(viewer)
            viewer.transport.close()

    async def _hear(self, viewer: Viewer, message: Message, study: Study | None) -> bool:
        """Return whether a move was made."""
        if message.do == "look":
            if study and message.visible:
                study.look()
            with suppress(Unavailable, *REFUSED):
                await self._look(viewer, message)
            return False
        answering = self._scope.spawn(f"game {viewer.game}", self._answer(viewer, message, study))
        # A hint takes seconds, in which the player may as well move.
        return message.do != "hint" and await asyncio.shield(answering)

    async def _look(self, viewer: Viewer, message: Message) -> None:
        viewer.visible = message.visible
        if message.renew and self._limits.admit(viewer.address, limits.VIEW):
            self._audience.renew(viewer)
        await self._audience.served(viewer.game)
        stored = self._audience.shown_to(viewer)
        if message.visible and stored and stored.game.outcome and viewer.seat is not None:
            self._app.feature(CoachFeature).analyst.get_ready()  # Analyse is a tap away
        if message.visible and stored and viewer.user and stored.game.expects(viewer.user):
            await self._scope.run(self._show_up(viewer, stored, message))

    async def _show_up(self, viewer: Viewer, stored: StoredGame, message: Message) -> None:
        intent = await self._intent(viewer, stored, message)
        self._app.deliver(await self._services.requests.show_up(intent))

    async def _answer(self, viewer: Viewer, message: Message, study: Study | None) -> bool:
        if self._app.tasks.closing:
            return False  # the page sends it again, to the next process
        with speaking(viewer.voice):
            outcome, reply = await self._outcome_of(viewer, self._do(viewer, message, study))
        metrics.ACTIONS.labels(outcome).inc()
        moved = reply.pop("moved", False)
        # The state goes first, so that the page never sees a move as made but not yet shown.
        await self._audience.served(viewer.game)
        await viewer.tell(done=message.id, **reply)
        return bool(moved)

    async def _outcome_of(self, viewer: Viewer, doing: Awaitable[Json]) -> tuple[str, Json]:
        try:
            return "done", await doing
        except Repeated:
            self._audience.renew(viewer)
            return "repeated", {}
        except REFUSED as refusal:
            outcome, text = "refused", worded(refusal, escape=str)
        except Unavailable as error:
            log.error("game %d: the database is unavailable: %s", viewer.game, error)
            outcome, text = "unavailable", tr(apologies.UNAVAILABLE)
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("game %d: unexpected error, reference %s", viewer.game, reference)
            outcome, text = "error", tr(apologies.UNEXPECTED, reference=reference)
        stored = self._audience.shown_to(viewer)
        name_of = self._sights.bare(stored, viewer.user).name_of if stored else str
        return outcome, {"refused": rich.lines([text], name_of)}

    async def _do(self, viewer: Viewer, message: Message, study: Study | None) -> Json:
        if message.do == "sign-out" and viewer.user:
            await self._services.of(SignIns).sign_out(viewer.user, viewer.key)
            return {"reconnect": True}
        if study:
            return await self._in_study(viewer, message, study)
        if message.do == "log":
            return await self._log(viewer)
        await self._audience.served(viewer.game)  # a deed that is sent again comes at once
        if viewer.seat is None or viewer.user is None or message.do not in DEEDS or not message.id:
            raise NotAPlayer
        deed = DEEDS[message.do]
        if not self._app.floods.admit(viewer.user, viewer.user, deed.cost):
            raise TooFast
        await self._turn(viewer.user, deed.rank)
        return await self._as_player(viewer, message, deed)

    async def _in_study(self, viewer: Viewer, message: Message, study: Study) -> Json:
        if message.do == "study":
            await self._turn(viewer.user or 0, Rank.EXTRA)
            await study.go(message.place, is_deed=True)
            return {"moved": True}
        if message.do == "lesson" and self._limits.admit(viewer.address, limits.STUDY):
            return {"panel": study.lesson()}
        if message.do != "play-on" or viewer.user is None or not message.id:
            raise TooFast if message.do == "lesson" else NotAPlayer
        if not self._app.floods.admit(viewer.user, viewer.user, DEEDS["rematch"].cost):
            raise TooFast
        await self._turn(viewer.user, Rank.NEW_GAME)
        change = await study.play_on(_action(viewer, message))
        await self._deliver(change, viewer.user)
        return {"go": self._services.of(SignIns).path_of(change.game.id)}

    async def _log(self, viewer: Viewer) -> Json:
        if not self._limits.admit(viewer.address, limits.VIEW):
            raise TooFast
        stored = await self._services.games.load(viewer.game)
        if not (may_see(stored, viewer.user) and stored.game.started):
            raise NotStarted
        return {"panel": panels.log(self._sights.bare(stored, viewer.user))}

    async def _turn(self, user: int, rank: Rank) -> None:
        """Wait in the line in which taps wait, and be shed as they are."""
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

        def decide(begins: bool) -> None:
            if not turn.done():
                turn.set_result(begins)

        self._app.admission.offer(Action(user, rank, lambda: decide(True), lambda: decide(False)))
        if not await turn:
            metrics.SHED.labels(rank.name.lower()).inc()
            raise _Busy

    async def _intent(self, viewer: Viewer, stored: StoredGame, message: Message) -> Intent:
        """Discord vouches for a tap's server and channel. Here, having a seat in the game does."""
        user = await self._services.of(SignIns).owner(viewer.key)
        if user is None or user not in stored.game.users:
            raise NotAPlayer
        channel = stored.table_of(stored.game.seat_of(user)).place.channel
        action = _action(viewer, message) if message.id else None
        return Intent(user, stored.game.scope.server, channel, viewer.game, message.step, action)

    async def _as_player(self, viewer: Viewer, message: Message, deed: Deed) -> Json:
        stored = self._audience.shown_to(viewer) or await self._services.games.load(viewer.game)
        intent = await self._intent(viewer, stored, message)
        done = await deed.do(Asked(self._app, self._sights, stored, intent, message))
        if deed.plans:
            self._audience.renew_seat(viewer)
        if not isinstance(done, Change):
            return done or {}
        self._app.floods.refund(intent.user, intent.user, done)
        await self._deliver(done, intent.user)
        if done.game.id != viewer.game:
            return {"go": self._services.of(SignIns).path_of(done.game.id)}
        return {"moved": bool(done.played)}

    async def _deliver(self, change: Change, user: int) -> None:
        if (ping := change.summons) and change.game.users[ping.seat] != user:
            await self._app.platform.tables.chat_calls.owe(change.after, ping)
        await self._audience.served(change.game.id)
        self.trail.follow(change)


def _action(viewer: Viewer, message: Message) -> str:
    return f"board {viewer.key[:16]} {message.id}"
