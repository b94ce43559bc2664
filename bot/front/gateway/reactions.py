"""Taps on a preview's reactions. Adding and removing count alike."""

import asyncio
import logging
import time
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.db.errors import Repeated, Unavailable
from bot.front.app import App
from bot.front.interactions import apologies
from bot.front.interactions.admission import arrival
from bot.front.pages.control import Gesture
from bot.front.pages.page import plain
from bot.front.posting.reaction_bar import meaning
from bot.game.model.intent import Intent
from bot.game.runtime.platform import Undelivered
from bot.game.words.refusals import REFUSED
from locales import speaking, tr

log = logging.getLogger(__name__)

_NOTICE_STANDS = 20.0
_IN_ONE_GO = 3.0  # seconds within which a player taps on without looking


class Reactions:
    def __init__(self, app: App) -> None:
        self._app = app
        self._told: TTLCache[int, bool] = TTLCache(1000, _NOTICE_STANDS)  # channels
        self._shed_at: TTLCache[int, float] = TTLCache(5000, _NOTICE_STANDS)  # by person

    async def hear(self, event: discord.RawReactionActionEvent) -> None:
        how = meaning(event.emoji.name or "")
        me = self._app.client.user
        if how is None or me is None or self._app.tasks.closing:
            return
        # Only an added reaction names the message's author.
        if event.user_id == me.id or event.message_author_id not in (None, me.id):
            return
        intent = Intent(event.user_id, event.guild_id, event.channel_id, arrived=arrival())
        if how == "confirm" and self._follows_a_shed_tap(intent):
            return
        self._app.gestures.note(intent, Gesture.SEW if how == "confirm" else Gesture.NONE)
        if self._app.floods.admit(event.user_id, event.guild_id or event.channel_id):
            # In this task, since another would let a click that came later go first.
            self._app.tasks.track_current()
            with suppress(Undelivered):
                await self._tap(intent, event.message_id, how)

    def shed(self, user: int, channel: int, message_id: int) -> None:
        """A busy process has not taken this tap on."""
        self._shed_at[user] = time.perf_counter()
        self._app.tasks.spawn(
            f"channel {channel}", self._apologise(user, channel, message_id, apologies.BUSY)
        )

    def _follows_a_shed_tap(self, intent: Intent) -> bool:
        """The patch is then not where its player meant to sew it."""
        return intent.user in self._shed_at and (
            intent.arrived < self._shed_at[intent.user] + _IN_ONE_GO
        )

    async def _tap(self, intent: Intent, message_id: int, how: str) -> None:
        # A reaction can't be answered in private, and the preview itself shows the state.
        with suppress(Repeated, *REFUSED):
            try:
                change = await self._app.services.turns.react(intent, message_id, how)
            except Unavailable as error:
                log.warning("channel %d: a tap met a database fault: %s", intent.channel, error)
                await self._apologise(
                    intent.user, intent.channel, message_id, apologies.TAP_UNAVAILABLE
                )
                return
            self._app.floods.refund(intent.user, intent.server or intent.channel, change)
            await self._app.let_later_taps_overtake(change, intent.channel)
            self._app.deliver(change)

    async def _apologise(self, user: int, channel: int, message_id: int, why: str) -> None:
        # Without the database, only this says that the reaction was on a game at all.
        if message_id in self._app.platform.reaction_bar.added and channel not in self._told:
            self._told[channel] = True
            with speaking(self._app.languages.at_hand(user)):
                notice = await self._app.api.send(channel, plain(tr(why)))
            asyncio.get_running_loop().call_later(
                _NOTICE_STANDS,
                lambda: self._app.tasks.spawn(
                    f"channel {channel}", self._app.api.delete(channel, int(notice["id"]))
                ),
            )
