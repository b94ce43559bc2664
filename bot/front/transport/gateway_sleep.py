"""The scheduler's way to wait, which a simulated Discord can cut short."""

from contextlib import suppress

import discord

_WAKE = "patchwork_wake"


class GatewaySleep:
    """A `runtime.timer.Sleep`. simcord knows this kind of wait, and lets its own clock end it."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def __call__(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await self._client.wait_for(_WAKE, timeout=seconds)

    def wake(self) -> None:
        self._client.dispatch(_WAKE)
