"""The running front: what handlers share, and what follows a change to a game."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot import metrics
from bot.front.floods import Floods
from bot.front.presenter import DISCORD_FAULTS, Presenter
from bot.front.reactions import Palette
from bot.sessions.club import Club
from bot.sessions.draft import Draft
from bot.sessions.game import Game
from bot.sessions.refusals import Refusal
from bot.store.errors import Unavailable
from bot.store.rows import Shards

log = logging.getLogger(__name__)

PASSING_FAULTS = (*DISCORD_FAULTS, Unavailable, Refusal)
WAKE = "patchwork_wake"


class Stage:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self.client = client
        self.club = club
        self.floods = Floods()
        self.presenter = Presenter(client, club)
        self.palette = Palette(self.presenter)
        self.tasks: set[asyncio.Task[Any]] = set()
        self.thinking: set[int] = set()
        self.closing = False
        self.next_tick = float("inf")
        club.ledger.on_commit = self._committed

    @property
    def shards(self) -> Shards:
        total = self.client.shard_count or 1
        return Shards(total, tuple(getattr(self.client, "shard_ids", None) or range(total)))

    def _committed(self, draft: Draft) -> None:
        row, before = draft.row, draft.before
        if played := len(draft.game.history.effects) - draft.kept:
            metrics.MOVES.inc(played)
            log.debug("game %d: %s", row.id, draft.game.history.effects[draft.kept].move)
            self.floods.moved(before.mover, row.guild_id)
        if row.ending and not before.row.ending:
            metrics.GAMES.labels(row.ending).inc()
            log.info("game %d: ended (%s)", row.id, row.ending)
        elif draft.game.live and not before.live:
            log.info("game %d: started in channel %d", row.id, row.channel_id)
        if row.show_at is not None:
            self.wake(row.show_at)

    def wake(self, by: float) -> None:
        """See that the timekeeper ticks no later than this."""
        if by < self.next_tick:
            self.next_tick = by
            self.client.dispatch(WAKE)

    async def show(
        self,
        game_id: int,
        via: discord.Interaction | None = None,
        *,
        repost: bool = False,
        in_view: bool = False,
    ) -> Game:
        """Show a game, then see to its reactions and to the computer's reply."""
        game = await self.presenter.show(game_id, via, repost=repost, in_view=in_view)
        if self.palette.is_due(game):
            self.spawn(game_id, self.palette.add(game))
        if game.computer_to_move:
            self.think(game_id)
        return game

    def show_later(self, game_id: int, *, repost: bool = False) -> None:
        self.spawn(game_id, self.show(game_id, repost=repost))

    def think(self, game_id: int) -> None:
        if game_id not in self.thinking and not self.closing:
            self.thinking.add(game_id)
            self.spawn(game_id, self._think(game_id))

    async def _think(self, game_id: int) -> None:
        try:
            game = await self.club.computer.move(game_id)
        finally:
            self.thinking.discard(game_id)
        if game is not None:
            await self.show(game_id)

    def spawn(self, game_id: int | None, work: Coroutine[Any, Any, object]) -> None:
        """Run work in the background. What fails is left for the timekeeper to try again."""
        about = f"game {game_id}" if game_id else "upkeep"

        def done(task: asyncio.Task[object]) -> None:
            error = None if task.cancelled() else task.exception()
            if isinstance(error, PASSING_FAULTS):
                log.warning("%s: put off by %r", about, error)
            elif error is not None:
                log.error("%s: failed", about, exc_info=error)

        self.track(asyncio.create_task(work)).add_done_callback(done)

    def track(self, task: asyncio.Task[Any]) -> asyncio.Task[Any]:
        """Let a task finish before the bot closes."""
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def drain(self, seconds: float) -> None:
        self.closing = True
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=seconds)
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
