"""Whether Discord works: its API, and each shard's connection to the gateway.

Ordinary traffic is proof enough. Only when there has been none does the bot ask.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.gateway import DiscordWebSocket

from bot.front.transport.api import ANSWERS_WITHIN, Api
from bot.game.model.shards import Shards

log = logging.getLogger(__name__)


class GatewayLink:
    """One connection to the gateway. discord.py takes a minute to notice that it has died."""

    def __init__(self, socket: DiscordWebSocket, now: Callable[[], float]) -> None:
        self._socket = socket
        self._now = now
        self._heard = asyncio.Event()
        self.heard_at = now()
        socket.log_receive = self._hear  # type: ignore[method-assign]

    def _hear(self, _frame: object) -> None:
        self.heard_at = self._now()
        self._heard.set()

    async def answers(self) -> bool:
        """Whether Discord acknowledges an early heartbeat."""
        self._heard.clear()
        with suppress(TimeoutError, OSError, discord.ConnectionClosed):
            if heart := self._socket._keep_alive:
                async with asyncio.timeout(ANSWERS_WITHIN):
                    await self._socket.send_heartbeat(heart.beat())
                    await self._heard.wait()
        return self._heard.is_set()


class SignsOfLife:
    def __init__(self, api: Api, shards: Shards, now: Callable[[], float]) -> None:
        self._api = api
        self._shards = shards
        self._now = now
        self._lines: dict[int, GatewayLink | None] = {}  # of the connected shards
        self._silent: set[int] = set()
        self.api_down = False

    @property
    def all_connected(self) -> bool:
        return len(self._lines.keys() - self._silent) == len(self._shards.ids)

    def connected(self, shard: int, socket: object) -> None:
        """The demo's simulated gateway is no socket, and can't fall silent."""
        line = GatewayLink(socket, self._now) if isinstance(socket, DiscordWebSocket) else None
        self._lines[shard] = line
        self._silent.discard(shard)

    def disconnected(self, shard: int) -> float:
        """Returns the date of its last sign of life."""
        line = self._lines.pop(shard, None)
        return line.heard_at if line else self._now()

    async def working(self, proved_within: float) -> tuple[Shards, bool]:
        """The shards on which people can play, and whether those are all that are connected."""
        since = self._now() - proved_within
        connected = [*self._lines]
        if connected:
            lines = (self._check_line(shard, since) for shard in connected)
            await asyncio.gather(self._check_api(since), *lines)
        working = () if self.api_down else tuple(sorted(self._lines.keys() - self._silent))
        return self._shards._replace(ids=working), len(working) == len(self._lines)

    async def _check_api(self, since: float) -> None:
        was_down = self.api_down
        self.api_down = not await self._api.has_answered(since)
        if self.api_down and not was_down:
            log.warning("Discord's API does not answer, so the clocks are stopped")
        elif was_down and not self.api_down:
            log.info("Discord's API answers again")

    async def _check_line(self, shard: int, since: float) -> None:
        line = self._lines.get(shard)
        recent = line is None or (line.heard_at >= since and shard not in self._silent)
        if recent or (line and await line.answers()):
            self._silent.discard(shard)
        elif line is self._lines.get(shard) and shard not in self._silent:
            log.warning("shard %d: the gateway is silent, so its clocks are stopped", shard)
            self._silent.add(shard)
