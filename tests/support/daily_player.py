"""A player of the daily deal on the stand-in."""

import asyncio
import time
from random import Random
from typing import Any

from tests.support.match import SEW, Match, is_shed

_PATIENCE = 120
_AGAIN_AFTER = 5.0, 15.0  # seconds, for someone who is told that the bot is busy


class Attempt:
    """One person at the daily deal, who knows only what their private table shows."""

    def __init__(self, member: Any, channel: Any, seed: int, pause: float = 0) -> None:
        self.member, self.channel = member, channel
        self.table: Any = None
        self.clicks: list[Any] = []
        self.shed_starts = 0
        self.waited = 0.0  # for the deal to begin
        self._random, self._pause = Random(seed), pause

    async def open(self) -> None:
        began = time.monotonic()
        while is_shed(asked := await self.member.slash(self.channel, "patchwork daily")):
            self.shed_starts += 1
            await asyncio.sleep(Random(asked.id).uniform(*_AGAIN_AFTER))
        self.waited = time.monotonic() - began
        self.table = await asked.reply("Daily deal of", _PATIENCE)

    async def play(self, taps: int = 1000) -> None:
        for _ in range(taps):
            if not (control := await self._next_control()):
                return
            self.clicks.append(self.member.click(self.table, control))
            if is_shed(await self.clicks[-1]):
                await asyncio.sleep(_AGAIN_AFTER[0])
                continue
            await self.channel.until(lambda c=control: not self.table.control(c), _PATIENCE)
            await asyncio.sleep(self._pause)
        await self._next_control()

    async def _next_control(self) -> str | None:
        def ready() -> bool:
            return "is thinking" not in self.table.text

        await self.channel.until(ready, _PATIENCE)
        if self.table.control("Share"):
            return None
        return str((self.table.control(SEW) or Match.choice(self.table, self._random)).custom_id)
