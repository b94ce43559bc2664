"""The bot's work between actions: running the timekeeper, and noticing lost channels."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.front.presenter import UNKNOWN_CHANNEL
from bot.front.stage import WAKE, Stage
from bot.sessions.game import Ending
from bot.sessions.refusals import Refusal
from bot.store.errors import Unavailable

log = logging.getLogger(__name__)

_RETRY = 5.0


class Upkeep:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._club = stage.club
        self._ticking = asyncio.Lock()
        self.offline: set[int] = set()  # shards

    async def keep_time(self) -> None:
        self._stage.next_tick = 0
        while True:
            # A task for each round, whose end tells a simulated clock that it may go on.
            await asyncio.create_task(self._round())

    async def _round(self) -> None:
        stage = self._stage
        while (left := stage.next_tick - self._club.now()) > 0.0005:
            with suppress(TimeoutError):
                await stage.client.wait_for(WAKE, timeout=left)
        stage.next_tick = float("inf")
        # Closing lets a tick finish instead of cutting it short.
        sleep = await asyncio.shield(stage.track(asyncio.create_task(self._tick())))
        stage.next_tick = min(stage.next_tick, self._club.now() + sleep)

    async def _tick(self) -> float:
        try:
            async with self._ticking:
                shards = self._stage.shards
                online = tuple(shard for shard in shards.ids if shard not in self.offline)
                if not online:
                    return _RETRY
                tick = await self._club.timekeeper.tick(shards._replace(ids=online))
        except Unavailable as error:
            log.warning("clocks are stopped while the database is unavailable: %s", error)
            return _RETRY
        except Exception:
            log.exception("the timekeeper failed, and will try again")
            return _RETRY
        for game_id in tick.show:
            self._stage.show_later(game_id)
        for game_id in tick.think:
            self._stage.think(game_id)
        return tick.sleep

    async def disconnected(self, shard: int) -> None:
        """Nobody can move while Discord is out of reach, so the clocks stop."""
        if shard not in self.offline:
            self.offline.add(shard)
            async with self._ticking:
                with suppress(Unavailable):
                    await self._club.timekeeper.pause()

    def connected(self, shard: int) -> None:
        self.offline.discard(shard)
        self._stage.wake(self._club.now())

    async def reconcile(self) -> None:
        """Catch up on the servers and channels that went while the bot wasn't listening."""
        client, servers, shards = self._stage.client, self._club.store.servers, self._stage.shards
        known = await servers.known()
        mine = {guild: left for guild, left in known.items() if shards.of(guild) in shards.ids}
        here = {guild.id for guild in client.guilds}
        gone = [guild for guild, left in mine.items() if not left and guild not in here]
        await servers.mark_removed(gone, self._club.now())
        await servers.mark_removed([g for g, left in mine.items() if left and g in here], None)
        for game_id, guild_id, channel_id in await self._club.store.games.places():
            guild = client.get_guild(guild_id)
            if guild is None or guild.unavailable:
                continue
            if guild.get_channel_or_thread(channel_id) is None:
                await check_channel(self._stage, game_id, channel_id)


async def check_channel(stage: Stage, game_id: int, channel_id: int) -> None:
    """End a game whose channel was deleted; reopen an archived thread, where commands fail."""
    try:
        channel = await stage.client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        if error.code == UNKNOWN_CHANNEL:
            with suppress(Refusal):
                await stage.club.requests.close(game_id, Ending.NO_CHANNEL)
        return
    if isinstance(channel, discord.Thread) and (channel.archived or channel.locked):
        with suppress(discord.HTTPException):
            await stage.show(game_id, repost=True)
