"""Taps on a preview's reactions. Adding and removing count alike; a fast run is drawn once."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.front import reactions
from bot.front.stage import PASSING_FAULTS, Stage
from bot.sessions.game import Intent
from bot.sessions.refusals import Refusal
from bot.store.errors import Unavailable
from bot.words import refusals

log = logging.getLogger(__name__)

_GATHER = 0.1  # seconds to wait for the next tap of a run
_NOTICE_STANDS = 20.0


class Taps:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.runs: dict[tuple[int, int], list[str]] = {}  # by message and person

    def hear(self, event: discord.RawReactionActionEvent) -> None:
        stage, how = self._stage, reactions.meaning(event.emoji.name or "")
        me = stage.client.user
        if how is None or event.guild_id is None or me is None or stage.closing:
            return
        # Only an added reaction names the message's author.
        if event.user_id == me.id or event.message_author_id not in (None, me.id):
            return
        if not stage.floods.admit(event.user_id, event.guild_id):
            return
        key = event.message_id, event.user_id
        if key not in self.runs:
            self.runs[key] = []
            intent = Intent(event.user_id, event.guild_id, event.channel_id)
            stage.spawn(None, self._work_through(key, intent))
        self.runs[key].append(how)

    async def _work_through(self, key: tuple[int, int], intent: Intent) -> None:
        try:
            await self._apply(key[0], self.runs[key], intent)
        except Refusal:
            # A reaction can't be answered in private, and the preview itself shows the state.
            return
        except Unavailable as error:
            log.warning("channel %d: a tap met a database fault: %s", intent.channel, error)
            # Without the database, only this says that the reaction was on a game at all.
            if self._stage.palette.decorated.get(key[0]):
                channel = self._stage.client.get_partial_messageable(intent.channel)
                await channel.send(refusals.TAP_UNAVAILABLE, delete_after=_NOTICE_STANDS)
        finally:
            del self.runs[key]

    async def _apply(self, message_id: int, run: list[str], intent: Intent) -> None:
        stage = self._stage
        game = await stage.club.ledger.find(intent)
        if game.row.message_id != message_id or game.mover != intent.user or not game.row.preview:
            return
        if not await stage.club.timekeeper.on_duty(stage.shards, intent.guild):
            return
        # Bound to this step: the second half of a double ✅ must not sew the leather too.
        intent = replace(intent, game=game.row.id, step=game.row.step)
        while run:
            await asyncio.sleep(_GATHER)
            taps, run[:] = run[:], []
            await stage.club.turns.tap(intent, taps)
            # The taps are saved by now, and the timekeeper shows what this fails to.
            with suppress(*PASSING_FAULTS):
                await stage.show(game.row.id, in_view=True)
