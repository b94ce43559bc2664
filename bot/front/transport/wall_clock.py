"""The date and time, which a jump of the host's clock doesn't change."""

import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

import aiohttp
import discord

_JUMP = 2.0  # seconds


class WallClock:
    """It follows the host's clock, but a jump only if that brings it closer to Discord's.

    So it catches up after a suspension, or when a wrong clock is put right. Until Discord has
    named a date there is nothing to judge by, and it takes the host's word.
    """

    def __init__(
        self,
        # Both are looked up late, and through discord.py, for simcord's simulated clock.
        host: Callable[[], float] = lambda: discord.utils.utcnow().timestamp(),
        steady: Callable[[], float] = lambda: time.monotonic(),
    ) -> None:
        self._host = host
        self._steady = steady
        self._offset: float | None = None

    def __call__(self) -> float:
        host = self._host()
        if self._offset is None:
            return host
        steady = self._steady()
        if abs(host - steady - self._offset) < _JUMP:
            self._offset = host - steady
        return steady + self._offset

    def hear(self, discords_date: float) -> None:
        host = self._host()
        if self._offset is None or abs(host - discords_date) <= abs(self() - discords_date):
            self._offset = host - self._steady()

    def listener(self) -> aiohttp.TraceConfig:
        """For discord.py's `http_trace`. Each of Discord's answers has a Date header."""

        async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
            in_doubt = self._offset is None or abs(self() - self._host()) >= _JUMP
            if in_doubt and (date := end.response.headers.get("Date")):
                self.hear(parsedate_to_datetime(date).timestamp())

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(answered)
        return trace
