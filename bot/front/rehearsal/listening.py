"""Waiting for what the gateway reports, and for what the host is asked to do."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.front.rehearsal.verdicts import Report


class Listener:
    def __init__(self, client: discord.Client, report: Report) -> None:
        self._client = client
        self._report = report
        self.host_acted_at = 0.0  # a step's time leaves out the wait for the host

    @contextmanager
    def expecting(self, event: str, check: Callable[[Any], bool]) -> Iterator[asyncio.Future[Any]]:
        """Begin before the request that causes the event, which can outrun Discord's answer."""
        coming = asyncio.ensure_future(self._client.wait_for(event, check=check))
        try:
            yield coming
        finally:
            coming.cancel()

    async def host(
        self, step: str, coming: Awaitable[discord.Interaction], how: str, within: float
    ) -> discord.Interaction | None:
        """Tell the host what to do. Returns None if they don't do it in time."""
        self._report("waiting", step, f"in Discord, {how}, within {within:.0f} seconds.")
        try:
            interaction = await asyncio.wait_for(coming, within)
        except TimeoutError:
            return None
        self.host_acted_at = time.perf_counter()
        return interaction
